"""When a turn next reads the state. Polling follows doubt: a running turn with a healthy stream reads seldom."""

from __future__ import annotations

import math
import zlib

from ...types import Clock

POLL_INTERVAL = 4.0
# While a turn relies on its events, it checks only in case one was lost. Each interval divides the next.
EVENTS_INTERVAL, SILENT_INTERVAL = 12.0, 60.0
LONG_SILENCE = SILENT_INTERVAL - EVENTS_INTERVAL


class Schedule:
    def __init__(self, clock: Clock, session_id: str) -> None:
        self._clock = clock
        self._offset = zlib.crc32(session_id.encode()) / 2**32 * SILENT_INTERVAL
        self._read_at = self._not_before = self._changed_at = self._event_at = self._wrote_at = clock.now()
        self._poll_at = self._read_at + POLL_INTERVAL / 4
        self._is_routine, self._relies_on_events = True, False
        self.healthy_until = -math.inf
        """When the stream will have missed a heartbeat. Minus infinity while it is not connected."""

    @property
    def due_at(self) -> float:
        if not self._relies_on_events or self.healthy_until == -math.inf:
            return self._poll_at
        is_silent = self._read_at - self._event_at >= LONG_SILENCE
        since = max(self._read_at, self._wrote_at + POLL_INTERVAL / 2)
        check_at = self._on_grid(since, SILENT_INTERVAL if is_silent else EVENTS_INTERVAL)
        if self._event_at > self._read_at:  # if the events pause, the next one may have been lost
            check_at = min(check_at, self._on_grid(self._event_at + POLL_INTERVAL / 2, POLL_INTERVAL))
        return min(check_at, max(self._poll_at, self._on_grid(self.healthy_until, POLL_INTERVAL)))

    @property
    def is_stream_healthy(self) -> bool:
        return self._clock.now() < self.healthy_until

    @property
    def is_in_doubt(self) -> bool:
        """Whether the next check has a reason, other than that an event may have been lost."""
        return not (self._relies_on_events and self.is_stream_healthy)

    @property
    def is_backing_off(self) -> bool:
        """Whether the last read failed."""
        return self._not_before > self._read_at

    def after_read(self, seconds: float = POLL_INTERVAL) -> None:
        now = self._read_at = self._not_before = self._clock.now()
        self._is_routine, self._relies_on_events = seconds >= POLL_INTERVAL, False
        self._poll_at = self._on_grid(now, seconds) if seconds >= 1 else now + seconds
        if self.healthy_until == -math.inf:  # with no events, a turn that has just changed is read sooner
            self._poll_at = min(self._poll_at, now + max(now - self._changed_at, 0.25))

    def after_failure(self, seconds: float) -> None:
        self._not_before = self._clock.now() + seconds
        self.at_once()

    def at_once(self) -> None:
        self._poll_at, self._is_routine, self._relies_on_events = self._not_before, False, False

    def within(self, seconds: float) -> None:
        self._poll_at = min(self._poll_at, self._not_before + seconds)
        self._is_routine = self._relies_on_events = False

    def after_reply(self) -> None:
        self._changed_at = self._clock.now()
        self.at_once()

    def after_event(self, *, is_writing: bool) -> None:
        """While the model writes and no subagent runs, nothing waits for us, and a check would only delay the text."""
        self._event_at = self._clock.now()
        if is_writing:
            self._wrote_at = self._event_at

    def rely_on_events(self) -> None:
        """The turn runs, and events will show what it does next. A read that is due for a reason stays due."""
        self._relies_on_events = self._is_routine

    def _on_grid(self, after: float, interval: float) -> float:
        """Return the session's next time for a check. Its waiters then check together, and can share their reads."""
        after += interval / 100  # a timer may fire just before its time
        return after + interval - (after - self._offset) % interval
