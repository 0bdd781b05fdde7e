"""Keeps a sandbox's stream open for a while after a turn, since another often follows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._concurrency.deadline import Deadline
from ..._concurrency.tasks import Worker
from ...types import Clock
from .buffer import AsyncEventBuffer

if TYPE_CHECKING:
    from collections.abc import Callable

    from .stream import AsyncSharedStream

LINGER_SECONDS = 10.0
MOST_LINGERING = 32


class AsyncStandIn:
    """A subscriber that drops its events. Until it leaves, its `leave` is in each of the sets `enders`."""

    def __init__(self, stream: AsyncSharedStream, clock: Clock, *enders: set[Callable[[], None]]) -> None:
        self.buffer = AsyncEventBuffer(clock, is_optional=True)
        self.buffer.opened.set()  # or else it would count as new, and might wake the sandbox
        self._stream = stream
        self._enders = enders
        self._deadline = Deadline(clock.real_seconds(LINGER_SECONDS))

    def stay(self) -> None:
        for each in self._enders:
            each.add(self.leave)
        Worker(self._drop_events)

    def leave(self) -> None:
        for each in self._enders:
            each.discard(self.leave)
        self._stream.remove(self.buffer)

    async def _drop_events(self) -> None:
        try:
            while not self.buffer.is_ended and not self._deadline.expired:
                await self.buffer.take(self._deadline.left)
                self._stream.on_drained()
        finally:
            self.leave()
