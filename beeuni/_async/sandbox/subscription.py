"""One reader's share of a sandbox's event stream."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..._concurrency.deadline import NEVER, Deadline
from ..._concurrency.tasks import finish
from ..._core.stream.decode import read_events, read_joined
from ...events import Event
from ..http.transport import AsyncTransport
from .buffer import AsyncEventBuffer
from .owner import AsyncSandboxRef
from .stream import AsyncSharedStream

SILENCE_TIMEOUT = 60.0


class AsyncSubscription:
    """With `is_optional` it never fails for the network's sake, for a reader that can do without events."""

    def __init__(
        self,
        http: AsyncTransport,
        sandbox: AsyncSandboxRef,
        *,
        silence: float = SILENCE_TIMEOUT,
        is_optional: bool = False,
        catches_up: bool = False,
    ) -> None:
        self._http = http.within()
        self._sandbox = sandbox
        self._silence = silence
        self._buffer = AsyncEventBuffer(http.clock, is_optional=is_optional)
        self._buffer.catches_up = catches_up
        self._stream: AsyncSharedStream | None = None
        self.is_closed = False

    @property
    def is_live(self) -> bool:
        """Whether the stream is connected now."""
        return self._stream is not None and self._stream.subscribers.is_live

    @property
    def heard_at(self) -> float:
        """When the newest event arrived."""
        return self._buffer.heard_at

    async def subscribe(self) -> None:
        """Have the stream connect, without waiting for that."""
        if self._stream is None:
            await self._subscribe()

    async def open(self, timeout: float = math.inf, deadline: Deadline = NEVER) -> None:
        """Subscribe, and wait until no event can be missed. If that takes over `timeout`, a gap comes first.

        The time starts again while the stream's request waits for the rate limit, until the caller's `deadline`.
        """
        await self.subscribe()
        was_queued = False
        while not await self._buffer.opened.wait(deadline.cap(timeout)):
            is_queued = self._stream is not None and self._stream.is_queued
            if deadline.expired or not (is_queued or was_queued):
                break
            was_queued = is_queued
        self._buffer.opened.set()
        self._raise_if_failed()

    async def take(self, timeout: float | None) -> Iterator[Event]:
        """Return all events that have arrived, waiting up to `timeout` for the first. Each is built as it is read.

        After the last of them, this raises the error that the stream gave up with.
        """
        return read_events(await self._take_frames(timeout))

    async def take_joined(self, timeout: float | None) -> list[Event]:
        """Like `take`, for a reader that needs only the text of adjacent deltas."""
        return read_joined(await self._take_frames(timeout))

    async def _take_frames(self, timeout: float | None) -> list[str]:
        if self._has_lost_its_stream():
            await self._subscribe()
        self._raise_if_failed()
        frames = await self._buffer.take(timeout)
        if self._stream:
            self._stream.subscribers.on_drained()
        return frames

    def wake(self) -> None:
        """End the wait in `take`, from any thread."""
        self._buffer.wake()

    def want_deltas(self, wanted: bool) -> None:
        """Say whether each delta should end the wait in `take`. None is lost either way."""
        self._buffer.wants_deltas = wanted

    def close(self, *, linger: bool = False) -> None:
        """Unsubscribe, from any thread. With `linger`, the stream stays open a while for the next turn."""
        if linger and self._stream and not self.is_closed:
            self._stream.linger_after(self._buffer)
        self.is_closed = True
        self._http.cancellation.unwatch(self.close)
        if self._stream:
            self._stream.subscribers.remove(self._buffer)

    async def wait_closed(self) -> None:
        """Unsubscribe, and wait for the connection to close if this was its last subscriber."""
        # A turn that is left in the middle of a text may be rejoined at once, as when a relay's client reconnects.
        self.close(linger=self._buffer.is_optional and bool(self._stream and self._stream.subscribers.is_mid_text))
        if self._stream:
            await finish(self._stream.join)

    def _has_lost_its_stream(self) -> bool:
        """Whether the stream has ended for no fault of its own, as it does with the event loop that it ran on."""
        return self._buffer.is_ended and not (self._buffer.failure or self._buffer.has_frames or self.is_closed)

    def _raise_if_failed(self) -> None:
        if self._buffer.failure and not self._buffer.has_frames and not self.is_closed:
            raise self._buffer.failure

    async def _subscribe(self) -> None:
        owner = await self._sandbox.owner(self._http)
        self._buffer.is_ended = False
        self._stream = owner.subscribe(self._http, self._buffer, self._silence)
        self._http.cancellation.watch(self.close)
        if self.is_closed:
            self.close()
