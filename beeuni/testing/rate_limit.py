"""The limit that a newer server puts on all requests from one address."""

import math
import threading

from ..types import Clock


class RateLimit:
    """A bucket of tokens. Each request to the API takes one, and gets 429 if there is none.

    A request that is refused is not run, meets no fault, and is not in `server.received()`.
    """

    def __init__(self, per_minute: int | None) -> None:
        self._lock = threading.Lock()
        self.set(per_minute)

    def set(self, per_minute: int | None, *, clock: Clock | None = None) -> None:
        """Start again with a full bucket, and with the counts at 0.

        Args:
            per_minute: The bucket's size, and how many tokens come back in a minute. The service has 300. None
                lifts the limit.
            clock: Times the bucket. If the client has a `FastClock`, pass that.
        """
        if per_minute is not None and (type(per_minute) is not int or per_minute < 1):
            raise ValueError(f"a rate limit is a whole number of requests a minute, from 1, not {per_minute!r}")
        with self._lock:
            self._size = per_minute
            self._clock = clock or Clock()
            self._tokens = float(per_minute or 0)
            self._counted_at = self._clock.now()
            self.admitted = 0
            """How many requests were let through."""
            self.refused = 0
            """How many got 429."""

    def spend(self, tokens: int) -> None:
        """Take up to this many tokens, as another process on the address would."""
        with self._lock:
            self._refill()
            self._tokens = max(self._tokens - tokens, 0)

    def charge(self) -> tuple[bool, dict[str, int]]:
        """Take one request's token. Return whether there was one, and the headers of the reply."""
        with self._lock:
            if self._size is None:
                self.admitted += 1
                return True, {}
            self._refill()
            is_admitted = self._tokens >= 1
            self._tokens -= is_admitted
            self.admitted += is_admitted
            self.refused += not is_admitted
            seconds_per_token = 60 / self._size
            headers = {
                "X-RateLimit-Limit": self._size,
                "X-RateLimit-Remaining": math.floor(self._tokens),
                "X-RateLimit-Reset": math.ceil((self._size - self._tokens) * seconds_per_token),
            }
            if not is_admitted:
                headers["Retry-After"] = math.ceil((1 - self._tokens) * seconds_per_token)
            return is_admitted, headers

    def _refill(self) -> None:
        now, size = self._clock.now(), self._size or 0
        self._tokens = min(self._tokens + (now - self._counted_at) * size / 60, size)
        self._counted_at = now
