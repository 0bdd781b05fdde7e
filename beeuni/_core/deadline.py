"""One monotonic deadline for all the reads, retries and pauses of a call."""

import math
import time


class Deadline:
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
        return self if self._at <= other._at else other


NEVER = Deadline()
