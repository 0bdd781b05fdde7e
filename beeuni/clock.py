"""The time that the SDK's own waits run on."""

import time


class Clock:
    """Times the SDK's pauses, polls, backoffs and grace periods. Tests may pass a faster one.

    The timeouts that you set always run on real time.
    """

    def now(self) -> float:
        """Return seconds since an arbitrary start. Never goes back."""
        return time.monotonic()

    def real_seconds(self, seconds: float) -> float:
        """Return how long a wait of `seconds` on this clock really takes."""
        return seconds
