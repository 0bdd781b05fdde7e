"""Runs commands in a session's sandbox: the user's, and those behind diffs and whole folders."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.tasks import MaybeAwaitable, resolve
from ..._core.http import failures, retry
from ..._core.workspace import job
from ...errors import ApiError, BeeuniError, ExecError
from ...types import ExecResult, OutputChunk, Runtime
from ..http.transport import AsyncTransport
from ..sandbox.owed import AsyncOwed
from ..sandbox.owner import AsyncSandboxRef
from ..transfer.uploader import for_clean_up
from .setup import wait_for_setup

AsyncOutputHandler: TypeAlias = Callable[[OutputChunk], MaybeAwaitable[object]]
"""Is given a command's output as it comes."""


class AsyncOwedCancel(AsyncOwed):
    """Ends a job whose caller no longer waits for it."""

    ends_a_turn = True  # a running command keeps its sandbox up, as a turn does

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef, command: job.Job) -> None:
        super().__init__(http)
        self._sandbox = sandbox
        self._command = command
        self._owe()

    async def _pay(self, http: AsyncTransport) -> None:
        runtime = self._sandbox.runtime
        if runtime is None or not self._command.may_have_started:
            return
        try:
            await http.send(self._command.cancel_request(runtime.sandbox_id), long=True)
        except ApiError as error:
            if not retry.missed_runtime(error):  # no command outlives its runtime
                raise

    def _describe(self, failure: Exception | None) -> str:
        cause = f": {failure}" if failure else ""
        return f"a command in session {self._sandbox.ids[1]} could not be ended, and may run until its timeout{cause}"


class AsyncCommands:
    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef) -> None:
        self._http = http
        self._sandbox = sandbox

    async def run(self, command: job.Job, on_output: AsyncOutputHandler | None = None) -> ExecResult:
        """Run a job to its end. If this call ends first, or the client is closed, so does the job."""
        await wait_for_setup(self._http, self._sandbox)
        cancel = AsyncOwedCancel(self._http, self._sandbox, command)
        try:
            while True:
                report = await self._next_report(command, cancel)
                if on_output:
                    for chunk in report.chunks:
                        await resolve(on_output(chunk))
                if report.is_last:
                    return command.result_of(report)
        except BaseException as error:
            if isinstance(error, BeeuniError) and command.may_have_started:
                error.retryable = False  # the request that failed may be safe to repeat, but a new job is not
            await cancel.finish(error)
            raise

    async def _next_report(self, command: job.Job, cancel: AsyncOwedCancel) -> job.Report:
        """Release `cancel` as soon as there is no job to end."""
        try:
            report = command.read(await self._ask(command), time.monotonic())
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

    async def _ask(self, command: job.Job) -> models.ExecReply:
        http, attempts = self._http, 0

        async def send(runtime: Runtime) -> models.ExecReply:
            try:
                with command.sending():
                    call = command.next_request(runtime.sandbox_id)
                    return await http.send(call, timeout=job.HOLD_SECONDS + http.timeout, long=True)
            except ApiError as error:
                if command.may_have_started and retry.missed_runtime(error):
                    await self._require_awake()
                raise

        async def attempt() -> models.ExecReply:
            nonlocal attempts
            attempts += 1
            if attempts > 1:
                await self._require_awake()
            return await self._sandbox.use(http, send)

        return await http.retry(attempt, retry.Backoff(http.clock, job.PATIENCE))

    async def _require_awake(self) -> None:
        """A failure may mean that the sandbox has stopped, and a repeat would wake it again."""
        if (await self._http.send(api.get_session(*self._sandbox.ids))).status in job.ASLEEP:
            raise job.stopped()

    async def clean_up(self, build: Callable[[str], Call[Any]]) -> None:
        """It wakes no sandbox. If it fails too, the first failure is the one to report."""
        if runtime := self._sandbox.runtime:
            http = for_clean_up(self._http)
            with suppress(BeeuniError):
                await http.retry(partial(http.send, build(runtime.sandbox_id)), retry.for_request("GET"))
