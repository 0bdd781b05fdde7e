"""The public event stream."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Self

from ..._concurrency.tasks import DONE, Done
from ..._core import decode
from ...errors import ApiError
from ...events import Event
from ..http.transport import AsyncTransport
from ..sandbox.address import AsyncLink
from ..sandbox.stream import AsyncFeed


class AsyncEventStream:
    """The events of a session's whole sandbox. Enter it with `with`, then iterate.

    It reconnects by itself and then yields a `stream.gap`. Iterating raises `ApiError` when it gives up.
    """

    def __init__(self, http: AsyncTransport, link: AsyncLink, *, coalesce: bool, silence: float) -> None:
        self._http = http
        self._link = link
        self._coalesce = coalesce
        self._feed = AsyncFeed(http, link, silence=silence)
        self._entered = False
        self._batch: Iterator[Event] = iter(())
        self._next_batch_at = 0.0

    async def __aenter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a stream is entered once; call stream() for another")
        self._entered = True
        try:
            await self._link.ready(self._http)
            await self._feed.open()
            await self._raise_if_failed()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        self._feed.close()
        await self._feed.join()

    def close(self) -> Done:
        """End the stream, from any thread or task. Iteration ends at once. It need not be awaited."""
        self._feed.close()
        return DONE

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        while not self._feed.closed:
            for event in self._batch:
                return event
            if not self._entered:
                raise RuntimeError("enter the stream first: `with session.stream() as events`")
            await self._raise_if_failed()
            self._batch = iter(await self._next_batch())
        raise StopAsyncIteration

    async def _next_batch(self) -> Iterable[Event]:
        if not self._coalesce:
            return await self._feed.take(None)
        # Nothing is awaited after `take`, where a cancellation would lose the events.
        clock = self._http.clock
        await self._http.rest(self._next_batch_at - clock.now())
        events = await self._feed.take(None)
        self._next_batch_at = clock.now() + decode.BATCH_INTERVAL
        return decode.coalesce(events)

    async def _raise_if_failed(self) -> None:
        if self._feed.is_spent and not self._feed.closed and (failure := self._feed.failure):
            self._feed.close()
            if isinstance(failure, ApiError):
                await self._http.report(failure)
            raise failure
