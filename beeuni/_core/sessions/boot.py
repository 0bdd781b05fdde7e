"""Finding where a session's runtime is, and waiting for it to boot."""

from __future__ import annotations

import math
from typing import NamedTuple

from beeuni_client import models

from ...errors import ApiError, NotFoundError, RuntimeUnavailableError
from ...types import Clock, Runtime
from ..http import retry

READY_TIMEOUT = 180.0
RECOVERY_GRACE = 10.0
LONG_POLL = 30.0
POLL_PAUSE = 1.0
# A new session may be 404 for a moment.
VISIBLE_WITHIN = 10.0
BOOTING = ("queued", "branching", "provisioning")
ASLEEP = ("stopped", "failed", "completed")


class Location(NamedTuple):
    """Where the runtime is. With no field set, it is still on its way."""

    runtime: Runtime | None = None
    asleep: str | None = None
    """The session's status, if someone has stopped it."""
    failure: RuntimeUnavailableError | None = None


class BootPolicy:
    """The retry policy of the wait for a boot: ask once a second, and less often while failures last."""

    def __init__(self, clock: Clock, created_at: float | None) -> None:
        self._clock = clock
        self._hidden_until = -math.inf if created_at is None else created_at + VISIBLE_WITHIN
        self._asked_at = clock.now()
        self._failures = retry.Backoff(clock, math.inf, when=self._may_pass, longest=retry.LONGEST_OUTAGE_PAUSE)
        self.start: models.StartResult | None = None
        """The server's last answer."""
        self.cause: ApiError | None = None
        """The last failure, unless an answer came after it."""

    def __call__(self, error: ApiError) -> float | None:
        if isinstance(error, RuntimeUnavailableError) and error.start and not has_failed(error.start):
            self.start, self.cause = error.start, None
            self._failures.reset()
            pause = POLL_PAUSE
        elif (backoff := self._failures(error)) is None:
            return None
        else:
            pause = POLL_PAUSE if isinstance(error, NotFoundError) else max(backoff, POLL_PAUSE)
            if error.code != "TIMEOUT" or not (self.start or self.cause):  # which would say less than those
                self.cause = error
        now = self._clock.now()
        delay = max(self._asked_at + pause - now, 0)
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
