"""Lets a check that can wait take only the tokens that other requests leave over."""

from __future__ import annotations

from ..._core.http.priority import Priority
from .limiter import AsyncLimiter, Ticket

LONGEST_WAIT = 60.0
"""Between two asks. The queue may move faster than it seemed."""


class AsyncSpareToken:
    """Keeps a place in the limiter's queue without waiting there, so that its owner can go on reading events."""

    def __init__(self) -> None:
        self._ticket: Ticket | None = None

    def seconds_left(self, limiter: AsyncLimiter) -> float:
        """Return 0 if the check may be made now, or else when to ask again."""
        if not limiter.is_limited:
            return 0
        self._ticket = self._ticket or limiter.join(Priority.ROUTINE)
        limiter.expire(self._ticket)
        if seconds := limiter.seconds_left(self._ticket):
            return min(seconds, LONGEST_WAIT)
        limiter.hand_over(self._ticket)
        self._ticket = None
        return 0

    def give_up(self, limiter: AsyncLimiter) -> None:
        if self._ticket:
            limiter.leave(self._ticket)
            self._ticket = None
