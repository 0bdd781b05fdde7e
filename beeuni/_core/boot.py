"""Finding where a session's runtime is, and waiting for it to boot."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from beeuni_client import api, models

from ..errors import ApiError, NotFoundError, RuntimeUnavailableError
from ..types import Clock, Runtime
from . import retry
from .steps import Steps, send

READY_TIMEOUT = 180.0
RECOVERY_GRACE = 10.0
LONG_POLL = 30.0
POLL_PAUSE = 1.0
# A new session may be 404 for a moment.
VISIBLE_WITHIN = 10.0
ASLEEP = ("stopped", "failed", "completed")


class Locate(NamedTuple):
    """The step that has the sandbox's owner look for a runtime that did not answer. Its result is a `Location`."""

    stale: Runtime


class Location(NamedTuple):
    """Where the runtime is. With no field set, it is still on its way."""

    runtime: Runtime | None = None
    asleep: str | None = None
    """The session's status, if someone has stopped it."""
    failure: RuntimeUnavailableError | None = None


def locate(project_id: str, session_id: str, base_url: str, was_stopped: Callable[[], bool] = bool) -> Steps[Location]:
    """Follow a sandbox that has moved, but never wake one that someone stopped: it would be billed.

    `was_stopped` tells of a stop by this client, which the record may be too old to show.
    """
    session = yield from send(api.get_session(project_id, session_id))
    if session.status in ASLEEP:
        return Location(asleep=session.status)
    if was_stopped():
        return Location()
    start = yield from send(api.start_session(project_id, session_id, body={}))
    if has_failed(start):
        return Location(failure=unavailable(session_id, start, "lost its runtime"))
    return Location(ready_runtime(start, base_url))


class BootPolicy:
    """The retry policy of the wait for a boot: ask once a second, through any transient failure."""

    def __init__(self, clock: Clock, created_at: float | None) -> None:
        self._clock = clock
        self._hidden_until = -math.inf if created_at is None else created_at + VISIBLE_WITHIN
        self._asked_at = clock.now()
        self._failures = retry.Backoff(clock, math.inf, when=self._may_pass)
        self.start: models.StartResult | None = None
        """The server's last answer."""
        self.cause: ApiError | None = None
        """The last failure, unless an answer came after it."""

    def __call__(self, error: ApiError) -> float | None:
        if isinstance(error, RuntimeUnavailableError) and error.start and not has_failed(error.start):
            self.start, self.cause = error.start, None
        elif self._failures(error) is None:
            return None
        elif error.code != "TIMEOUT" or not (self.start or self.cause):  # which would say less than those
            self.cause = error
        now = self._clock.now()
        delay = max(self._asked_at + POLL_PAUSE - now, 0)
        self._asked_at = now + delay
        return delay

    def _may_pass(self, error: ApiError) -> bool:
        return retry.is_transient(error) or (isinstance(error, NotFoundError) and self._asked_at < self._hidden_until)


def ready_runtime(start: models.StartResult, base_url: str) -> Runtime | None:
    root = start.runtime_session_id or start.opencode_session_id
    sandbox_id = start.sandbox.external_id if start.sandbox else None
    if start.stage != "ready" or not root or not sandbox_id:
        return None
    return Runtime(root, f"{base_url}/p/{sandbox_id}/8000", sandbox_id, start.capabilities)


def has_failed(start: models.StartResult) -> bool:
    return start.stage == "failed" or (start.stage != "ready" and not start.retriable)


def unavailable(session_id: str, start: models.StartResult | None, problem: str) -> RuntimeUnavailableError:
    cause = start and ((start.failure and start.failure.message) or start.reason or f"it is {start.stage}")
    message = f"session {session_id} {problem}" + (f": {cause}" if cause else "")
    error = RuntimeUnavailableError(message, code="RUNTIME_UNAVAILABLE")
    error.session_id, error.start, error.retryable = session_id, start, start is None or bool(start.retriable)
    return error
