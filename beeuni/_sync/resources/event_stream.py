# Generated from beeuni/_async/resources/event_stream.py by `make generate`. Do not edit.
"""The public event stream."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Self

from ..._concurrency.threads import DONE, Done
from ..._core import decode
from ...errors import ApiError
from ...events import Event
from ..http.transport import Transport
from ..sandbox.address import Link
from ..sandbox.stream import Feed


class EventStream:
    """The events of a session's whole sandbox. Enter it with `with`, then iterate.

    It reconnects by itself and then yields a `stream.gap`. Iterating raises `ApiError` when it gives up.
    """

    def __init__(self, http: Transport, link: Link, *, coalesce: bool, silence: float) -> None:
        self._http = http
        self._link = link
        self._coalesce = coalesce
        self._feed = Feed(http, link, silence=silence)
        self._entered = False
        self._batch: Iterator[Event] = iter(())
        self._next_batch_at = 0.0

    def __enter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a stream is entered once; call stream() for another")
        self._entered = True
        try:
            self._link.ready(self._http)
            self._feed.open()
            self._raise_if_failed()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._feed.close()
        self._feed.join()

    def close(self) -> Done:
        """End the stream, from any thread or task. Iteration ends at once. It need not be awaited."""
        self._feed.close()
        return DONE

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        while not self._feed.closed:
            for event in self._batch:
                return event
            if not self._entered:
                raise RuntimeError("enter the stream first: `with session.stream() as events`")
            self._raise_if_failed()
            self._batch = iter(self._next_batch())
        raise StopIteration

    def _next_batch(self) -> Iterable[Event]:
        if not self._coalesce:
            return self._feed.take(None)
        # Nothing is awaited after `take`, where a cancellation would lose the events.
        clock = self._http.clock
        self._http.rest(self._next_batch_at - clock.now())
        events = self._feed.take(None)
        self._next_batch_at = clock.now() + decode.BATCH_INTERVAL
        return decode.coalesce(events)

    def _raise_if_failed(self) -> None:
        if self._feed.is_spent and not self._feed.closed and (failure := self._feed.failure):
            self._feed.close()
            if isinstance(failure, ApiError):
                self._http.report(failure)
            raise failure
