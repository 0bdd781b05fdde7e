import threading

from beeuni import Clock
from beeuni.testing import FastClock
from support.files import eventually


class BeatingClock(FastClock):
    """Moves only when told to, so that a slow machine never misses a heartbeat. Waits on it are short."""

    def __init__(self):
        super().__init__(20)
        self.time = 0.0

    def now(self):
        return self.time

    def pass_with_heartbeats(self, seconds, server, session, events):
        for _ in range(seconds // 4):
            server.faults.emit(session.session_id, {"type": "beeuni.keepalive"})
            next(event for event in events if event.type == "beeuni.keepalive")
            self.time += 4
            threading.Event().wait(0.02)

    def outwait(self, answer, *stream):
        """Keep the stream healthy to the end, since a reconnection would make up for any lost event."""
        eventually(lambda: self.pass_with_heartbeats(4, *stream) or answer.done())
        return answer.result()


class SkippingClock(Clock):
    """Records each pause and jumps over it. For calls that only pause, with no stream open."""

    def __init__(self):
        self.pauses = []

    def now(self):
        return sum(self.pauses)

    def real_seconds(self, seconds):
        self.pauses.append(seconds)
        return 0
