"""The policies that tell the retry loop which failures to try again, and after how long."""

import logging
import random
from collections.abc import Callable
from typing import TypeAlias

from ...errors import ApiError, NetworkError, NotFoundError, RateLimitError, RequestTimeoutError
from ...helpers import is_sandbox_not_ready_error
from ...types import Clock
from . import token_waits

Policy: TypeAlias = Callable[[ApiError], float | None]
"""Is given each failure. Returns the seconds to wait before the next attempt, or None to give up."""

log = logging.getLogger("beeuni")

READ_RETRY_DELAYS = (0.25, 0.5)
LONGEST_RETRY_AFTER = 60.0
USUAL_LONGEST_PAUSE = 4.0
LONGEST_OUTAGE_PAUSE = 24.0
"""Between two attempts of a turn in a long outage. An attempt takes up to three requests."""
# More in a row than this come from a wrong address, such as a login page, and not from the network.
MOST_DAMAGED_REPLIES = 4
SETUP_ERROR = "INVALID_SETUP"
RATE_LIMIT_EXCEEDED = "rate_limit_exceeded"


def log_retry(error: ApiError, delay: float) -> None:
    log.info("retrying %s in %.2f s after %s: %r", error.endpoint, delay, error.code or "an error", error.message)


def is_transient(error: ApiError) -> bool:
    """Whether the same request may succeed later. It does not say that a repeat is safe."""
    if isinstance(error, NetworkError | RequestTimeoutError):
        return error.code != SETUP_ERROR
    status = error.status or 0
    return status in (408, 429) or (status >= 500 and status != 501) or is_damaged(error)


def is_damaged(error: ApiError) -> bool:
    """Whether a successful reply was no JSON at all, as when it is cut short or a proxy sends its own page."""
    return error.code == "INVALID_RESPONSE" and isinstance(error.body, str)


def is_over_address_limit(error: ApiError) -> bool:
    """Whether the limit on all requests from this address refused it. The service's other limits add a `message`."""
    body = error.body if isinstance(error.body, dict) else {}
    return error.status == 429 and body.get("error") == RATE_LIMIT_EXCEEDED and "message" not in body


def may_be_throttled(error: ApiError) -> bool:
    """Whether a limiter may have refused it. By default nginx's answers 503, with a page in place of JSON."""
    return error.status == 429 or (error.status == 503 and isinstance(error.body, str))


def has_moved(error: ApiError) -> bool:
    """Whether the sandbox is no longer at the address that was used."""
    return isinstance(error, NotFoundError) and "sandbox not found" in error.message.lower()


def is_transient_or_moved(error: ApiError) -> bool:
    return is_transient(error) or has_moved(error)


def missed_runtime(error: ApiError) -> bool:
    """Whether the request never reached the runtime, so that even a write may be sent again."""
    return has_moved(error) or (error.status == 503 and is_sandbox_not_ready_error(error))


def may_have_acted(error: ApiError) -> bool:
    """Whether the server may have carried out the request that failed."""
    return error.was_sent and not 300 <= (error.status or 0) < 500


class Fixed:
    """A policy of one more attempt after each of `delays`, for the failures that `when` accepts."""

    def __init__(self, *delays: float, when: Callable[[ApiError], bool]) -> None:
        self._delays = iter(delays)
        self._when = when

    def __call__(self, error: ApiError) -> float | None:
        return next(self._delays, None) if self._when(error) else None


def for_request(method: str) -> Policy:
    """The documented policy of every request: only reads, only on a network error or 502 to 504, and twice at most."""
    return Fixed(*READ_RETRY_DELAYS if method in ("GET", "HEAD") else (), when=_is_lost_on_the_way)


def _is_lost_on_the_way(error: ApiError) -> bool:
    return (isinstance(error, NetworkError) and is_transient(error)) or error.status in (502, 503, 504)


class Backoff:
    """A policy of growing pauses, for the failures that `when` accepts, until `patience` seconds after the first.

    Waits for the rate limit do not count. That has a patience of its own, so its error is not tried again.
    """

    def __init__(
        self,
        clock: Clock,
        patience: float,
        *,
        when: Callable[[ApiError], bool] = is_transient,
        first: float = 0.25,
        longest: float = USUAL_LONGEST_PAUSE,
    ) -> None:
        self._clock = clock
        self._patience = patience
        self._when = when
        self._first = first
        self._longest = longest
        self.reset()

    def reset(self) -> None:
        self._since: float | None = None
        self._step = self._first
        self._damaged = 0

    def __call__(self, error: ApiError) -> float | None:
        self._damaged = self._damaged + 1 if is_damaged(error) else 0
        if not self._when(error) or self._damaged > MOST_DAMAGED_REPLIES or _outlasted_the_limiter(error):
            return None
        now = token_waits.now_without(self._clock)
        if self._since is None:
            self._since = now
        delay = self._step * random.uniform(0.5, 1)
        self._step = min(self._step * 2, self._longest)
        left = self._since + self._patience - now
        delay = min(delay, max(left, USUAL_LONGEST_PAUSE))  # a long pause must not cost the last attempt
        if isinstance(error, RateLimitError) and error.retry_after:
            delay = max(delay, min(error.retry_after, LONGEST_RETRY_AFTER))
        return delay if delay <= left else None


def _outlasted_the_limiter(error: ApiError) -> bool:
    return is_over_address_limit(error) and not error.was_sent


def patiently(clock: Clock, patience: float, method: str) -> Policy:
    """Ride out transient failures of one request, as long as a repeat of it can do no harm."""
    is_idempotent = method in ("GET", "HEAD", "PUT", "DELETE")
    return Backoff(
        clock, patience, when=lambda error: is_transient(error) and (is_idempotent or not may_have_acted(error))
    )


def never(error: ApiError) -> None:
    """The policy of a single attempt."""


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
