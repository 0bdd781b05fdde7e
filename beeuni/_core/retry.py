"""Which failures are tried again, and after how long."""

import logging
import random

from ..errors import ApiError, NetworkError, NotFoundError, RateLimitError, RequestTimeoutError
from ..helpers import is_sandbox_not_ready_error
from ..types import Clock

log = logging.getLogger("beeuni")

READ_RETRY_DELAYS = (0.25, 0.5)
LONGEST_RETRY_AFTER = 60.0


def transport_delay(method: str, error: ApiError, retries: int) -> float | None:
    """The documented policy: only reads, only on a network error or 502 to 504, and twice at most."""
    eligible = isinstance(error, NetworkError) or error.status in (502, 503, 504)
    if eligible and method in ("GET", "HEAD") and retries < len(READ_RETRY_DELAYS):
        return READ_RETRY_DELAYS[retries]
    return None


def is_transient(error: ApiError) -> bool:
    """Whether the same request may succeed later. Only a layer that makes a repeat safe may act on this."""
    if isinstance(error, NetworkError | RequestTimeoutError):
        return True
    return error.status is not None and (error.status in (408, 429) or (error.status >= 500 and error.status != 501))


def has_moved(error: ApiError) -> bool:
    """Whether the sandbox is no longer at the address that was used."""
    return isinstance(error, NotFoundError) and "sandbox not found" in error.message.lower()


def missed_runtime(error: ApiError) -> bool:
    """Whether the request never reached the runtime, so that even a write may be sent again."""
    return has_moved(error) or (error.status == 503 and is_sandbox_not_ready_error(error))


def log_retry(error: ApiError, delay: float) -> None:
    log.info("retrying %s in %.2f s after %s: %r", error.endpoint, delay, error.code or "an error", error.message)


class Backoff:
    """Growing pauses between the failures of one piece of work, for `patience` seconds from the first."""

    def __init__(self, clock: Clock, patience: float, *, first: float = 0.25, longest: float = 4.0) -> None:
        self._clock = clock
        self._patience = patience
        self._first = first
        self._longest = longest
        self.reset()

    def reset(self) -> None:
        self._since: float | None = None
        self._step = self._first

    def after(self, error: ApiError) -> float:
        """Return the pause before the next try, or raise `error` once patience has run out."""
        now = self._clock.now()
        if self._since is None:
            self._since = now
        delay = self._step * random.uniform(0.5, 1)
        self._step = min(self._step * 2, self._longest)
        if isinstance(error, RateLimitError) and error.retry_after:
            delay = max(delay, min(error.retry_after, LONGEST_RETRY_AFTER))
        if now + delay > self._since + self._patience:
            raise error
        log_retry(error, delay)
        return delay


class Reconnects:
    """When an event stream reconnects, and when it gives up."""

    MOST_FAILURES = 8
    LONGEST_DELAY = 30.0
    # A server that keeps cutting working streams short gets the growing delay too.
    SHORT_LIFE, MOST_SHORT_LIVES = 10.0, 4

    def __init__(self) -> None:
        self._delay = 0.5
        self._failures = 0
        self._short_lives = 0

    def after(self, frames: int, lasted: float) -> float:
        """Return the pause after a connection that gave `frames` frames. The first is only a greeting."""
        worked = frames > 1
        self._failures = self._failures + 1 if not frames or (not worked and lasted < 2) else 0
        self._short_lives = self._short_lives + 1 if lasted < self.SHORT_LIFE else 0
        if worked and self._short_lives <= self.MOST_SHORT_LIVES:
            self._delay = 0.5
            return 0.25 * random.uniform(1, 1.5)
        self._delay = min(self._delay * 2, self.LONGEST_DELAY)
        return self._delay * random.uniform(1, 1.5)

    @property
    def exhausted(self) -> bool:
        return self._failures >= self.MOST_FAILURES


def stream_ended(reason: str) -> ApiError:
    return NetworkError(f"the event stream ended: {reason}", endpoint="the event stream")
