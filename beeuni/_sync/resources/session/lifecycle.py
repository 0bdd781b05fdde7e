# Generated from beeuni/_async/resources/session/lifecycle.py by `make generate`. Do not edit.
"""Reading, starting, stopping and deleting a session."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Self

import beeuni
from beeuni_client import api, models
from beeuni_client.types import UNSET, Unset

from ...._core import boot, checks
from ...._core.deadline import Deadline
from ....errors import ApiError
from ....types import Runtime
from ...sandbox import stopping
from .base import SessionBase

PROXY_CONFIG_TIMEOUT = 2.0


class LifecycleCalls(SessionBase):
    def __enter__(self) -> Self:
        if self._owed_stop:
            self._owed_stop.begin(self._sandbox)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Stop the sandbox if this handle came from `sessions.create()`, which has the rule."""
        if self._owed_stop:
            self._owed_stop.finish(error)

    def get(self) -> models.SessionInfo:
        """Read the session's record, without starting it. Raises `NotFoundError` once it is deleted."""
        return self._http.send(api.get_session(*self._ids))

    def update(
        self,
        *,
        name: str | Unset | None = UNSET,
        labels: Iterable[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> models.SessionInfo:
        """Change what is given, and return the record.

        Args:
            name: A display name. None or `""` clears it.
            labels: Replaces the whole list. At most 20, of up to 64 characters each.
            metadata: Merged by top-level key, and None removes a key. Up to 16,384 characters as JSON.
        """
        body = models.SessionUpdate(
            name=name if isinstance(name, Unset) else checks.optional_text("name", None if name == "" else name),
            labels=None if labels is None else checks.labels(labels),
            metadata=None if metadata is None else checks.metadata(metadata),
        )
        if not body.to_dict():
            raise ValueError("give name, labels or metadata")
        return self._http.send(api.update_session(*self._ids, body=body))

    def start(self, *, wait: checks.Seconds = 0) -> models.StartResult:
        """Provision or resume the sandbox, and report how far it is. A failed boot is a result, not an error.

        Args:
            wait: How long the server may hold the request for the boot to end, 30 s at most.
        """
        wait = min(checks.seconds("wait", wait), boot.LONG_POLL)
        call = api.start_session(*self._ids, body={}, wait_ms=int(wait * 1000) or None)
        with self._http.operation(repeatable=True) as http:
            address = self._sandbox.address(http)
            start = http.send(call, timeout=wait + http.timeout, long=True)
        address.note(start, http)
        return start

    def ensure_ready(
        self,
        *,
        ready_timeout: checks.Seconds = boot.READY_TIMEOUT,
        on_progress: beeuni.BootHandler | None = None,
    ) -> Runtime:
        """Start the sandbox if need be, and wait until it takes prompts. Concurrent callers share one request.

        Args:
            ready_timeout: How long the boot may take, 180 s by default.
            on_progress: Called with each `StartResult` that the server gives.

        Raises:
            RuntimeUnavailableError: The boot failed or took too long. You may call again.
        """
        deadline = Deadline(checks.seconds("ready_timeout", ready_timeout))
        checks.optional_function("on_progress", on_progress)
        with self._http.operation(repeatable=True) as http:
            runtime = (self._sandbox.address(http)).wake(http, deadline.seconds, on_progress)
        if self._proxy_config is None:
            with suppress(ApiError):  # previews have an address without it too
                http = self._http.within(deadline.sooner(Deadline(PROXY_CONFIG_TIMEOUT)))
                self._proxy_config = http.send(api.get_proxy_config())
        return runtime

    def restart(self) -> models.RestartResult:
        """Reboot the same sandbox, which ends its turn and any cooldown. Call `ensure_ready()` to wait for it."""
        self._sandbox.doubt()
        return self._http.send(api.restart_session(*self._ids, body={}))

    def commit(self, message: str | None = None) -> models.CommitResult:
        """Commit everything in the workspace, untracked files too, and push the session's branch.

        A stopped session raises `ApiError` with status 409. On a handle from `create(idempotency_key=...)` it is woken
        instead, since another holder of the key may have stopped it.
        """
        body = models.CommitRequest(message=checks.optional_text("message", message))
        return self._send_awake(api.commit_session(*self._ids, body=body), timeout=self._slow_timeout, long=True)

    def stop(self, *, unless_busy: bool = False) -> bool:
        """Stop the sandbox, which ends its turn, and keep the session. Harmless if it is stopped already.

        It returns once the sandbox is off. One that is booting cannot be stopped, so this waits for the boot first.
        Newer servers hold the prompts that still wait, until the next prompt, `prompts.hold(False)`, or this client's
        `wait` for one of them.

        Args:
            unless_busy: Leave it running, and return False, if a turn is under way or a prompt waits.

        Raises:
            RuntimeUnavailableError: It was still booting after 180 s, or still stopping after 60 s.
        """
        checks.flag("unless_busy", unless_busy)
        with self._http.operation(repeatable=True) as http:
            return stopping.stop(http, self._sandbox, unless_busy=unless_busy)

    def delete(self) -> None:
        """Delete the session and its sandbox for good. To keep the work, call `stop()` instead."""
        with self._http.operation(repeatable=True) as http:
            with (self._sandbox.address(http)).stopping():
                http.send(api.delete_session(*self._ids))
