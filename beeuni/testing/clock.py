"""A clock for tests that would otherwise sit through the SDK's backoffs and grace periods."""

import time

from ..types import Clock


class FastClock(Clock):
    """Runs `speed` times as fast as real time. Pass it as a client's `clock`."""

    def __init__(self, speed: float = 10) -> None:
        self.speed = speed

    def now(self) -> float:
        return time.monotonic() * self.speed

    def real_seconds(self, seconds: float) -> float:
        return seconds / self.speed
