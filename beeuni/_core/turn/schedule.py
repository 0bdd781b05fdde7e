"""When a turn is next checked. Polling follows doubt: a running turn with a healthy stream is read seldom."""

from __future__ import annotations

import math
import zlib

from .decide import CheckAgain
from .timing import EVENTS_INTERVAL, FIRST_POLL, IN_DOUBT, POLL_INTERVAL, QUEUED_INTERVAL, SILENT_INTERVAL

LONG_SILENCE = SILENT_INTERVAL - EVENTS_INTERVAL


class Schedule:
    def __init__(self, session_id: str, now: float) -> None:
        self._offset = zlib.crc32(session_id.encode()) / 2**32 * SILENT_INTERVAL
        self._read_at = self._not_before = self._changed_at = self._event_at = self._wrote_at = now
        self._poll_at = now + IN_DOUBT
        self._is_routine = True
        """Whether the check at `_poll_at` has no reason but that time has passed."""
        self._relies_on_events = self._is_queued = False
        self._put_off_until = now
        self._is_first = True
        self._healthy_until: float | None = None
        """When the stream will have missed a heartbeat. None while it is not connected."""

    @property
    def due_at(self) -> float:
        if not self._relies_on_events or self._healthy_until is None:
            return self._poll_at
        check_at = self._on_grid(self._read_at, QUEUED_INTERVAL) if self._is_queued else self._routine_check_at()
        check_at = max(check_at, self._put_off_until)
        return min(check_at, max(self._poll_at, self._on_grid(self._healthy_until, POLL_INTERVAL)))

    def is_stream_healthy(self, now: float) -> bool:
        return now < (-math.inf if self._healthy_until is None else self._healthy_until)

    def is_routine(self, now: float) -> bool:
        """Whether the next check is made only in case an event was lost."""
        return self._relies_on_events and self.is_stream_healthy(now)

    def can_wait(self, now: float) -> bool:
        """Whether the next check may be put off. The first may too, as events will show the prompt's arrival."""
        is_unprompted_first = self._is_first and self._is_routine and self.is_stream_healthy(now)
        return is_unprompted_first or self.is_routine(now)

    def after_check(self, plan: CheckAgain, now: float) -> None:
        self._read_at = self._not_before = self._put_off_until = now
        self._is_routine = plan.after >= POLL_INTERVAL
        self._relies_on_events = plan.relies_on_events and self._is_routine
        self._is_queued = plan.is_queued
        self._is_first = False
        self._poll_at = self._on_grid(now, plan.after) if plan.after >= IN_DOUBT else now + plan.after
        if self._healthy_until is None:
            self._poll_at = min(self._poll_at, now + max(now - self._changed_at, FIRST_POLL))

    def put_off(self, until: float) -> None:
        """Rely on events until then. One that calls for a check, or a stream that fails, still brings it forward."""
        self._put_off_until = until
        self._relies_on_events = True

    def after_failure(self, delay: float, now: float) -> None:
        self._not_before = now + delay
        self.at_once()

    def at_once(self) -> None:
        """Check as soon as the pause after a failure allows."""
        self._poll_at = self._not_before
        self._is_routine = self._relies_on_events = False

    def after_reply(self, now: float) -> None:
        self._changed_at = now

    def after_event(self, now: float, *, is_progress: bool, is_writing: bool) -> None:
        """While the model writes and no subagent runs, nothing waits for us, and a check would only delay the text."""
        self._event_at = now
        if is_writing:
            self._wrote_at = now
        if is_progress:  # the turn runs, but a check that is due for a reason stays due
            self._is_queued = False
            self._relies_on_events = self._is_routine

    def on_stream(self, healthy_until: float | None) -> None:
        self._healthy_until = healthy_until

    def _routine_check_at(self) -> float:
        is_silent = self._read_at - self._event_at >= LONG_SILENCE
        since = max(self._read_at, self._wrote_at + POLL_INTERVAL / 2)
        check_at = self._on_grid(since, SILENT_INTERVAL if is_silent else EVENTS_INTERVAL)
        if self._event_at > self._read_at:  # if the events pause, the next one may have been lost
            return min(check_at, self._on_grid(self._event_at + POLL_INTERVAL / 2, POLL_INTERVAL))
        return check_at

    def _on_grid(self, after: float, interval: float) -> float:
        """Return the session's next time for a check. Its waiters then check together, and can share their reads."""
        after += interval / 100  # a timer may fire just before its time
        return after + interval - (after - self._offset) % interval
