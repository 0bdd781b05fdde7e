# Generated from beeuni/_async/sandbox/lingering.py by `make generate`. Do not edit.
"""Keeps a sandbox's stream open for a while after a turn, since another often follows."""

from __future__ import annotations

from collections.abc import Callable

from ..._concurrency.deadline import Deadline
from ..._concurrency.threads import Worker
from ...types import Clock
from .buffer import EventBuffer
from .subscribers import Subscribers

LINGER_SECONDS = 10.0
MOST_LINGERING = 32


class StandIn:
    """A subscriber that drops its events. Until it leaves, its `leave` is in each of the sets `enders`."""

    def __init__(self, subscribers: Subscribers, clock: Clock, *enders: set[Callable[[], None]]) -> None:
        self._buffer = EventBuffer(clock, is_optional=True)
        self._subscribers = subscribers
        self._enders = enders
        self._deadline = Deadline(clock.real_seconds(LINGER_SECONDS))

    def take_over_from(self, leaving: EventBuffer) -> bool:
        """Subscribe, unless the stream is down or has other subscribers than `leaving`."""
        if not self._subscribers.add_beside_last(leaving, self._buffer):
            return False
        for each in self._enders:
            each.add(self.leave)
        Worker(self._drop_events)
        return True

    def leave(self) -> None:
        for each in self._enders:
            each.discard(self.leave)
        self._subscribers.remove(self._buffer)

    def _drop_events(self) -> None:
        try:
            while not self._buffer.is_ended and not self._deadline.expired:
                self._buffer.take(self._deadline.left)
                self._subscribers.on_drained()
        finally:
            self.leave()
