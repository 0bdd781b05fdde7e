"""Lets the functions in `beeuni_client.api` run on a client's transport."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import Any, Self, cast

import httpx

from beeuni_client.types import Call

from ..._concurrency.tasks import Signal, Worker, finish
from ..._core import checks
from ..._core.http import failures
from ..._core.http.raw import BorrowingClient
from ..._core.http.redaction import redacting_links
from ...errors import ApiError
from ...types import RawFrame
from ..http.request import AsyncReply
from ..http.transport import AsyncTransport


class AsyncRawSender:
    """Stands in for an httpx client, of which generated functions use only `request`."""

    def __init__(self, http: AsyncTransport) -> None:
        self._http = http

    async def request(self, **kwargs: Any) -> httpx.Response:
        call = Call("raw", kwargs, lambda response: response, authenticated=True)
        async with self._http.operation() as http:
            with redacting_links(kwargs["url"]):
                return await http.exchange(call, long=True)


class AsyncRawStream:
    """One reply of server-sent events. Enter it with `with`, which sends the request, then iterate over its frames.

    Iteration ends with the reply. It never reconnects: a drop raises `NetworkError`.
    """

    def __init__(self, http: AsyncTransport, call: Call[Any], silence: float) -> None:
        self._reporter, self._http = http, http.cancellable()
        self._call = call
        self._silence = silence
        self._frames: deque[RawFrame] = deque()
        self._failure: Exception | None = None
        self._has_ended = False
        self._worker: Worker | None = None
        self._arrived, self._wanted = Signal(), Signal()

    async def __aenter__(self) -> Self:
        if self._worker:
            raise RuntimeError("a stream is entered once; call stream() for another")
        self._worker = Worker(self._run)
        try:
            await self._arrived.wait()
            await self._raise_failure()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        self._http.cancellation.cancel(partial(failures.stream_ended, "it is closed"))
        if worker := self._worker:
            worker.cancel()
            await finish(partial(worker.join, 1.0))

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> RawFrame:
        if not self._worker:
            raise RuntimeError("enter the stream first: `with client.raw.stream(call) as frames`")
        while True:
            self._arrived.clear()
            has_ended = self._has_ended  # read first, as the last frames come before it is set
            if self._frames:
                return self._frames.popleft()
            if has_ended:
                await self._raise_failure()
                raise StopAsyncIteration
            self._wanted.set()
            await self._arrived.wait()

    async def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if isinstance(failure, ApiError):
            await self._reporter.report(failure)
        if failure:
            raise failure

    async def _run(self) -> None:
        self._http.cancellation.watch(self._wanted.set)
        try:
            with redacting_links(self._call.kwargs["url"]):
                await self._http.stream(self._call, self._read, timeout=self._silence, kind="events")
        except Exception as error:
            self._failure = error
        finally:
            self._http.cancellation.unwatch(self._wanted.set)
            self._has_ended = True
            self._arrived.set()

    async def _read(self, reply: AsyncReply) -> None:
        from ..._core.stream.sse import Framer

        if not (kind := reply.response.headers.get("content-type", "")).lower().startswith("text/event-stream"):
            raise ApiError(f"{self._call.operation} answered with {kind!r}, not with events", code="INVALID_RESPONSE")
        framer = Framer(self._http.max_event_bytes)
        await self._hand_over(reply)
        async for chunk in reply.chunks():
            self._frames += [RawFrame(frame.data, frame.event, frame.id) for frame in framer.feed(chunk)]
            if self._frames:
                await self._hand_over(reply)
            reply.check()
            reply.timer.restart()

    async def _hand_over(self, reply: AsyncReply) -> None:
        """Read no more until the caller asks, so that the socket's flow control holds the server back."""
        reply.timer.pause()
        self._wanted.clear()
        self._http.cancellation.check()
        self._arrived.set()
        await self._wanted.wait()
        reply.timer.restart()


class AsyncRawClient(BorrowingClient):
    """What `client.raw` is. Pass it as `client=` to any function in `beeuni_client.api`."""

    def __init__(self, http: AsyncTransport) -> None:
        super().__init__(base_url=http.base_url, token="", raise_on_unexpected_status=True)
        self.set_async_httpx_client(cast("httpx.AsyncClient", AsyncRawSender(http)))
        self._http = http

    def stream(self, call: Call[Any], *, silence_timeout: checks.Seconds = 60) -> AsyncRawStream:
        """Read an endpoint that answers with server-sent events, as they come.

        Args:
            call: What the `call` function of the endpoint's module returns.
            silence_timeout: How long the server may send nothing, before `RequestTimeoutError`.
        """
        if not isinstance(call, Call):
            raise checks.wrong_type("call", "what an endpoint's `call` function returns", call)
        return AsyncRawStream(self._http, call, checks.seconds("silence_timeout", silence_timeout))
