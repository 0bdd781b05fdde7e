"""Hands the frames of one event stream to each of its subscribers."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.tasks import Signal
from ..._core.stream.catch_up import CatchUp
from ...errors import ApiError
from .buffer import FULL_CHARACTERS, AsyncEventBuffer


class AsyncSubscribers:
    """The buffers that a stream fills. When the last has left, `on_empty` is called, and no other can join."""

    def __init__(self, first: AsyncEventBuffer, on_empty: Callable[[], None]) -> None:
        self._buffers: tuple[AsyncEventBuffer, ...] = (first,)
        self._on_empty = on_empty
        self._greeting: list[str] | None = None
        """What a newcomer is given first. None while there is no connection."""
        self._catch_up = CatchUp()
        self._drained = Signal()
        self._lock = threading.RLock()

    @property
    def is_empty(self) -> bool:
        return not self._buffers

    @property
    def is_live(self) -> bool:
        return self._greeting is not None

    @property
    def is_mid_text(self) -> bool:
        return bool(self._catch_up.frames)

    @property
    def are_optional(self) -> bool:
        return all(buffer.is_optional for buffer in self._buffers)

    @property
    def have_newcomer(self) -> bool:
        return not all(buffer.opened.is_set() for buffer in self._buffers)

    def add(self, buffer: AsyncEventBuffer) -> bool:
        """Return False if it is too late to join."""
        with self._lock:
            if not self._buffers:
                return False
            self._buffers += (buffer,)
            if self._greeting is not None:
                is_joining = buffer.catches_up and not buffer.opened.is_set()
                buffer.begin(self._greeting + self._catch_up.frames if is_joining else self._greeting)
        self._drained.set()
        return True

    def add_beside_last(self, last: AsyncEventBuffer, buffer: AsyncEventBuffer) -> bool:
        """Add `buffer` only if `last` is the one subscriber of a live stream."""
        with self._lock:
            return self._buffers == (last,) and self.is_live and self.add(buffer)

    def remove(self, *buffers: AsyncEventBuffer, failure: Exception | None = None) -> None:
        with self._lock:
            self._buffers = tuple(buffer for buffer in self._buffers if buffer not in buffers)
        for buffer in buffers:  # each raises an error of its own, and may add to it
            buffer.end(copy.copy(failure) if isinstance(failure, ApiError) and buffer is not buffers[0] else failure)
        if self.is_empty:
            self._on_empty()
        self._drained.set()

    def remove_all(self, failure: Exception | None = None) -> None:
        self.remove(*self._buffers, failure=failure)

    def fail_those_in_need(self, failure: ApiError) -> None:
        """Give the error to the subscribers that cannot do without events."""
        self.remove(*(buffer for buffer in self._buffers if not buffer.is_optional), failure=failure)

    def let_the_optional_go_on(self) -> None:
        """End the wait for a first connection of those that can do without it."""
        for buffer in self._buffers:
            if buffer.is_optional:
                buffer.opened.set()

    def on_connected(self, frames: list[str], conversation_id: str) -> None:
        with self._lock:
            self._catch_up.add(frames, 0, conversation_id)
            self._greeting = [frame for frame in frames[:1] if '"server.connected"' in frame]
            for buffer in self._buffers:
                buffer.begin(frames)

    def on_disconnected(self) -> None:
        with self._lock:
            was_live = self.is_live
            self._greeting = None
            self._catch_up.clear()
        for buffer in self._buffers:
            if was_live and buffer.is_optional:
                buffer.wake()  # so that the turn polls

    def put(self, frames: list[str], size: int, conversation_id: str, now: float) -> bool:
        """Give everyone the frames. Return whether anyone has room for more."""
        with self._lock:  # so that a newcomer gets these frames once
            self._catch_up.add(frames, size, conversation_id)
            buffers = self._buffers
        has_room = False
        for buffer in buffers:
            buffer.put(frames, size, now)
            has_room = has_room or buffer.size <= FULL_CHARACTERS
        return has_room

    def on_drained(self) -> None:
        if not self._drained.is_set():
            self._drained.set()

    async def wait_for_room(self, connection: Cancellation) -> None:
        """Wait until someone has read their frames, or the connection is dropped."""
        connection.watch(self._drained.set)
        try:
            while True:
                self._drained.clear()
                if connection.is_cancelled or any(buffer.size <= FULL_CHARACTERS for buffer in self._buffers):
                    return
                await self._drained.wait()
        finally:
            connection.unwatch(self._drained.set)
