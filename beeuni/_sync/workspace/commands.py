# Generated from beeuni/_async/workspace/commands.py by `make generate`. Do not edit.
"""Runs commands in a session's sandbox: the user's, and those behind diffs and whole folders."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.threads import MaybeAwaitable, resolve
from ..._core.http import failures, retry
from ..._core.workspace import job
from ...errors import ApiError, BeeuniError, ExecError
from ...types import ExecResult, OutputChunk, Runtime
from ..http.transport import Transport
from ..sandbox.owed import Owed
from ..sandbox.owner import SandboxRef
from ..transfer.uploader import for_clean_up
from .setup import wait_for_setup

OutputHandler: TypeAlias = Callable[[OutputChunk], MaybeAwaitable[object]]
"""Is given a command's output as it comes."""


class OwedCancel(Owed):
    """Ends a job whose caller no longer waits for it."""

    ends_a_turn = True  # a running command keeps its sandbox up, as a turn does

    def __init__(self, http: Transport, sandbox: SandboxRef, command: job.Job) -> None:
        super().__init__(http)
        self._sandbox = sandbox
        self._command = command
        self._owe()

    def _pay(self, http: Transport) -> None:
        runtime = self._sandbox.runtime
        if runtime is None or not self._command.may_have_started:
            return
        try:
            http.send(self._command.cancel_request(runtime.sandbox_id), long=True)
        except ApiError as error:
            if not retry.missed_runtime(error):  # no command outlives its runtime
                raise

    def _describe(self, failure: Exception | None) -> str:
        cause = f": {failure}" if failure else ""
        return f"a command in session {self._sandbox.ids[1]} could not be ended, and may run until its timeout{cause}"


class Commands:
    def __init__(self, http: Transport, sandbox: SandboxRef) -> None:
        self._http = http
        self._sandbox = sandbox

    def run(self, command: job.Job, on_output: OutputHandler | None = None) -> ExecResult:
        """Run a job to its end. If this call ends first, or the client is closed, so does the job."""
        wait_for_setup(self._http, self._sandbox)
        cancel = OwedCancel(self._http, self._sandbox, command)
        try:
            while True:
                report = self._next_report(command, cancel)
                if on_output:
                    for chunk in report.chunks:
                        resolve(on_output(chunk))
                if report.is_last:
                    return command.result_of(report)
        except BaseException as error:
            if isinstance(error, BeeuniError) and command.may_have_started:
                error.retryable = False  # the request that failed may be safe to repeat, but a new job is not
            cancel.finish(error)
            raise

    def _next_report(self, command: job.Job, cancel: OwedCancel) -> job.Report:
        """Release `cancel` as soon as there is no job to end."""
        try:
            report = command.read(self._ask(command), time.monotonic())
        except ExecError:  # the sandbox has stopped
            cancel.release()
            raise
        except ApiError as error:
            if not failures.lacks_route(error):
                raise
            cancel.release()
            raise failures.unsupported("this deployment cannot run commands in a sandbox") from error
        if report.is_last:
            cancel.release()
        return report

    def _ask(self, command: job.Job) -> models.ExecReply:
        http, attempts = self._http, 0

        def send(runtime: Runtime) -> models.ExecReply:
            try:
                with command.sending():
                    call = command.next_request(runtime.sandbox_id)
                    return http.send(call, timeout=job.HOLD_SECONDS + http.timeout, long=True)
            except ApiError as error:
                if command.may_have_started and retry.missed_runtime(error):
                    self._require_awake()
                raise

        def attempt() -> models.ExecReply:
            nonlocal attempts
            attempts += 1
            if attempts > 1:
                self._require_awake()
            return self._sandbox.use(http, send)

        return http.retry(attempt, retry.Backoff(http.clock, job.PATIENCE))

    def _require_awake(self) -> None:
        """A failure may mean that the sandbox has stopped, and a repeat would wake it again."""
        if (self._http.send(api.get_session(*self._sandbox.ids))).status in job.ASLEEP:
            raise job.stopped()

    def clean_up(self, build: Callable[[str], Call[Any]]) -> None:
        """It wakes no sandbox. If it fails too, the first failure is the one to report."""
        if runtime := self._sandbox.runtime:
            http = for_clean_up(self._http)
            with suppress(BeeuniError):
                http.retry(partial(http.send, build(runtime.sandbox_id)), retry.for_request("GET"))
