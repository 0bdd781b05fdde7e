"""When a turn next reads the state."""

from __future__ import annotations

import zlib

from ...types import Clock

POLL_INTERVAL = 4.0
LONGEST_UNCHECKED = 12.0
"""While the turn's own events flow, polls are put off for this long at most."""


class Schedule:
    def __init__(self, clock: Clock, session_id: str) -> None:
        self._clock = clock
        self._offset = zlib.crc32(session_id.encode()) / 2**32 * LONGEST_UNCHECKED
        self._read_at = self._not_before = self._changed_at = clock.now()
        self._is_routine = True
        self.due_at = self._read_at + POLL_INTERVAL / 4
        self.has_stream = True
        """Whether events can arrive. Without them, a turn that has just changed is read sooner."""

    @property
    def is_backing_off(self) -> bool:
        """Whether the last read failed."""
        return self._not_before > self._read_at

    def after_read(self, seconds: float = POLL_INTERVAL) -> None:
        self._read_at = self._not_before = self._clock.now()
        self._is_routine = seconds >= POLL_INTERVAL
        self.due_at = self._on_grid(self._read_at, seconds) if seconds >= 1 else self._read_at + seconds
        if not self.has_stream:
            self.due_at = min(self.due_at, self._read_at + max(self._read_at - self._changed_at, 0.25))

    def after_failure(self, seconds: float) -> None:
        self.due_at = self._not_before = self._clock.now() + seconds
        self._is_routine = False

    def at_once(self) -> None:
        self.due_at, self._is_routine = self._not_before, False

    def after_reply(self) -> None:
        self._changed_at = self._clock.now()
        self.at_once()

    def put_off(self) -> None:
        """The turn's own events flow, so a routine read can wait. One that is due for a reason cannot."""
        if self._is_routine:
            self.due_at = min(
                self._on_grid(self._clock.now() + POLL_INTERVAL / 2, POLL_INTERVAL),
                self._on_grid(self._read_at, LONGEST_UNCHECKED),
            )

    def _on_grid(self, after: float, interval: float) -> float:
        """Return the session's next time for a check. Its waiters then check together, and can share their reads."""
        after += interval / 100  # a timer may fire just before its time
        return after + interval - (after - self._offset) % interval
