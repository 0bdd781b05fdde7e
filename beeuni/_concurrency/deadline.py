"""Time limits: one for a whole call, and one for each of its requests."""

from __future__ import annotations

import math
import time


class Deadline:
    """The moment by which all the requests, retries and pauses of a call must end."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._seconds = seconds
        self._at = time.monotonic() + seconds

    @property
    def seconds(self) -> float:
        """The time that was given, for an error's message."""
        return self._seconds

    @property
    def left(self) -> float:
        return max(0.0, self._at - time.monotonic())

    @property
    def expired(self) -> bool:
        return self.left == 0

    def cap(self, seconds: float = math.inf) -> float | None:
        """Return a timeout of at most `seconds` that ends by the deadline, or None if both are endless."""
        shortest = min(seconds, self.left)
        return None if shortest == math.inf else shortest

    def sooner(self, other: Deadline) -> Deadline:
        if self is NEVER or other is NEVER:
            return other if self is NEVER else self
        if self.firm is self and other.firm is other:
            return self if self._at < other._at else other
        return _Sooner(self, other)

    @property
    def firm(self) -> Deadline:
        """The part of this limit that runs on while a request waits for the rate limit."""
        return self

    def excuse(self, seconds: float) -> None:
        """Take note of such a wait."""


class Patience(Deadline):
    """How long the server gets for something, such as a boot. A wait for the rate limit does not count against it."""

    @property
    def firm(self) -> Deadline:
        return NEVER

    def excuse(self, seconds: float) -> None:
        self._at += seconds


class _Sooner(Deadline):
    """Two limits, of which either may turn out to end first."""

    def __init__(self, *limits: Deadline) -> None:
        self._limits = limits

    @property
    def seconds(self) -> float:
        return min(self._limits, key=lambda limit: limit.left).seconds

    @property
    def left(self) -> float:
        return min(limit.left for limit in self._limits)

    @property
    def firm(self) -> Deadline:
        first, second = self._limits
        return first.firm.sooner(second.firm)

    def excuse(self, seconds: float) -> None:
        for limit in self._limits:
            limit.excuse(seconds)


NEVER = Deadline()
BLOCK = 256 * 1024
"""How much of a large body must move to earn a request its time again."""


def socket_timeout(seconds: float) -> float:
    """A socket reads zero as "do not block", and refuses a timeout that its clock cannot hold."""
    return min(max(seconds, 0.001), 1_000_000)


class RequestTimer:
    """The time that one request has left.

    httpx times each read alone, so a reply that trickles in would never time out. This starts again only after real
    progress, which lets a large body take as long as it needs.
    """

    def __init__(self, seconds: float, deadline: Deadline) -> None:
        self.seconds = seconds
        self._deadline = deadline
        self.restart()

    @property
    def is_paused(self) -> bool:
        return self._ends_at is None

    def left(self) -> float:
        return min(self.seconds if self._ends_at is None else self._ends_at - time.monotonic(), self._deadline.left)

    def restart(self, blocks: int = 1) -> None:
        self._ends_at: float | None = time.monotonic() + self.seconds * blocks

    def pause(self) -> None:
        """Stop counting until `restart`, while the wait is for the user's code or disk and not for the server."""
        self._ends_at = None
