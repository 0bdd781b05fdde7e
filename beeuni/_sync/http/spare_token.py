# Generated from beeuni/_async/http/spare_token.py by `make generate`. Do not edit.
"""Lets a check that can wait take only the tokens that other requests leave over."""

from __future__ import annotations

from ..._core.http.priority import Priority
from .limiter import Limiter, Ticket

LONGEST_WAIT = 60.0
"""Between two asks. The queue may move faster than it seemed."""


class SpareToken:
    """Keeps a place in the limiter's queue without waiting there, so that its owner can go on reading events."""

    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._ticket: Ticket | None = None

    def seconds_left(self) -> float:
        """Return 0 if the check may be made now, or else when to ask again."""
        limiter = self._limiter
        if not limiter.is_limited:
            return 0
        self._ticket = self._ticket or limiter.join(Priority.ROUTINE)
        limiter.expire(self._ticket)
        if seconds := limiter.seconds_left(self._ticket):
            return min(seconds, LONGEST_WAIT)
        limiter.hand_over(self._ticket)
        self._ticket = None
        return 0

    def close(self) -> None:
        """Give up the place, or it would take a token ahead of the checks that still have owners."""
        if self._ticket:
            self._limiter.leave(self._ticket)
            self._ticket = None
