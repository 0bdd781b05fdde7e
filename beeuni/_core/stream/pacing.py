"""When a stream next reads its socket.

A model sends about 50 deltas a second, and waking for one costs far more than parsing it. So while many streams are
busy, their deltas gather in the sockets, and all are read together on a shared tick.
"""

TICK_SECONDS = 0.085
BUSY_STREAMS_FOR_A_TICK = 8
# A read that is this long shows a backlog.
LARGE_READ = 2**14


class Pacer:
    """Threads share it with no lock: a race can only miscount the busy streams of one tick."""

    def __init__(self) -> None:
        self._tick = 0
        self._busy: set[object] = set()
        self._were_many = False

    def next_read(self, stream: object, last_read_at: float, now: float) -> float | None:
        """Return when a stream that has just read should read again, or None for at once."""
        if now - last_read_at > 2 * TICK_SECONDS:  # a heartbeat, or the first event after a silence
            return None
        if (tick := int(now / TICK_SECONDS)) != self._tick:
            self._were_many = tick == self._tick + 1 and len(self._busy) >= BUSY_STREAMS_FOR_A_TICK
            self._tick, self._busy = tick, set()
        self._busy.add(stream)
        return (tick + 1) * TICK_SECONDS if self._were_many else None


class Pace:
    """One stream's part in that. A stream with a backlog never waits."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._read_at = 0.0
        self._backlog_at = 0.0

    def next_read(self, size: int, now: float) -> float | None:
        """Return when to read again after a read of this size, or None for at once."""
        last_read_at = self._read_at
        self._read_at = now
        if size >= LARGE_READ:
            self._backlog_at = now
        # One short read does not end a backlog: it may have emptied only a buffer above the socket, such as TLS's.
        if now - self._backlog_at < TICK_SECONDS:
            return None
        return self._pacer.next_read(self, last_read_at, now)
