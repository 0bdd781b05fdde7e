"""The public event stream."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Self

from ..._concurrency.tasks import DONE, Done, sleep
from ..._core.stream import decode
from ...errors import ApiError
from ...events import Event
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from ..sandbox.subscription import AsyncSubscription


class AsyncEventStream:
    """The events of a session's whole sandbox. Enter it with `with`, then iterate.

    It reconnects by itself and then yields a `stream.gap`. Iterating raises `ApiError` when it gives up.

    A gap says that events may have been missed. Nothing is replayed, so read `messages()` and `pending()` again. A gap
    also follows `silence_timeout`, and comes to a reader that is 8 million characters behind the others. Reading pauses
    once about 256,000 characters wait for every reader. Streams share a connection if they have the same
    `silence_timeout`.

    It reconnects 0.25 s after a connection that worked, and wakes no stopped sandbox for that. Otherwise the pause
    doubles from 1 s to 30 s, with jitter, and `client.notify_host_signal("online")` cuts it short. It gives up after 8
    failures in a row, or one refusal such as a 403.

    `event.type` narrows `event.properties` for a type checker. A type that this version lacks is an `UnknownEvent`; to
    compare its type under mypy, write `str(event.type)`. A known type in an impossible shape comes as
    `stream.unreadable`. Where deltas were merged, `coalesced` holds the originals.
    """

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef, *, coalesce: bool, silence: float) -> None:
        self._http = http
        self._sandbox = sandbox
        self._coalesce = coalesce
        self._events = AsyncSubscription(http, sandbox, silence=silence)
        self._entered = False
        self._batch: Iterator[Event] = iter(())
        self._next_batch_at = 0.0

    async def __aenter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a stream is entered once; call stream() for another")
        self._entered = True
        await self._http.visit.__aenter__()
        try:
            async with self._http.operation() as http:
                await self._sandbox.ready(http)
                await self._events.open()
        except BaseException as error:
            await self.__aexit__(type(error), error, None)
            raise
        return self

    async def __aexit__(self, *error: Any) -> None:
        try:
            await self._events.wait_closed()
        finally:
            await self._http.visit.__aexit__(*error)

    def close(self) -> Done:
        """End the stream, from any thread or task. Iteration ends at once. It need not be awaited."""
        self._events.close()
        return DONE

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        while not self._events.is_closed:
            for event in self._batch:
                return event
            if not self._entered:
                raise RuntimeError("enter the stream first: `with session.stream() as events`")
            try:
                self._batch = iter(await (self._next_batch() if self._coalesce else self._events.take(None)))
            except Exception as error:
                self._events.close()
                if isinstance(error, ApiError):
                    await self._http.report(error)
                raise
        raise StopAsyncIteration

    def __repr__(self) -> str:
        return f"{type(self).__name__}(session_id={self._sandbox.ids[1]!r}, closed={self._events.is_closed})"

    async def _next_batch(self) -> Iterable[Event]:
        # Nothing is awaited after `take`, where a cancellation would lose the events.
        clock = self._http.clock
        await sleep(clock.real_seconds(max(self._next_batch_at - clock.now(), 0)))
        events = await self._events.take(None)
        self._next_batch_at = clock.now() + decode.BATCH_INTERVAL
        return decode.coalesce(events)
