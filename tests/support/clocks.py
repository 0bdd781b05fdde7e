from beeuni import Clock


class SkippingClock(Clock):
    """Records each pause and jumps over it. For calls that only pause, with no stream open."""

    def __init__(self):
        self.pauses = []

    def now(self):
        return sum(self.pauses)

    def real_seconds(self, seconds):
        self.pauses.append(seconds)
        return 0
