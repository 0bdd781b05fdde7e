# Generated from beeuni/_async/workspace/commands.py by `make generate`. Do not edit.
"""Runs commands in a session's sandbox: the user's, and those behind diffs and whole folders."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.threads import finish
from ..._core.http import failures, retry
from ..._core.workspace import job
from ...errors import ApiError, BeeuniError, ExecError
from ...types import ExecResult, Runtime
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..transfer.uploader import for_clean_up
from .setup import wait_for_setup


class Commands:
    def __init__(self, http: Transport, sandbox: SandboxRef) -> None:
        self._http = http
        self._sandbox = sandbox

    def run(self, command: job.Job) -> ExecResult:
        """Run a job to its end. If this call ends first, so does the job."""
        wait_for_setup(self._http, self._sandbox)
        try:
            while (result := command.read(self._ask(command), time.monotonic())) is None:
                pass
        except ExecError:
            raise
        except BaseException as error:
            if isinstance(error, BeeuniError) and command.may_have_started:
                error.retryable = False  # the request that failed may be safe to repeat, but a new job is not
            finish(partial(self.clean_up, command.cancel_request))
            if isinstance(error, ApiError) and failures.lacks_route(error):
                raise failures.unsupported("this deployment cannot run commands in a sandbox") from error
            raise
        return result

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
