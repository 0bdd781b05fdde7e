"""Time limits: one for a whole call, and one for each of its requests."""

import math
import time


class Deadline:
    """The moment by which all the requests, retries and pauses of a call must end."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.seconds = seconds
        self._at = time.monotonic() + seconds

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

    def sooner(self, other: "Deadline") -> "Deadline":
        return self if self._at < other._at or other is NEVER else other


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
