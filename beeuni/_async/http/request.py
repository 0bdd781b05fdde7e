"""Sends one request once, within its limits of time and size."""

from __future__ import annotations

import ssl
from collections.abc import AsyncIterable, AsyncIterator, Callable
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar, cast

import httpx

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import BLOCK, Deadline, RequestTimer, socket_timeout
from ..._concurrency.task_io import InterruptedRequestError, Interruptible
from ..._concurrency.tasks import BLOCKS_THREADS, Work
from ..._core.http import failures
from ..._core.http.redaction import public_url
from ...errors import ApiError
from . import descriptors
from .pool import AsyncPool
from .sockets import AsyncRequestTrace

T = TypeVar("T")

Kind: TypeAlias = Literal["call", "long", "storage", "events"]
"""Only a `call` waits for a slot. `storage` gets none of the user's auth, and `events` a connection of its own."""
AsyncReader: TypeAlias = Callable[["AsyncReply"], Work[T]]

LONGEST_ERROR_BODY = 2**20
# These swell one read a thousandfold at most. Others, or one within another, could fill the memory in one step.
ENCODINGS = ("gzip", "deflate", "identity")


class AsyncReply:
    """A response whose body is still to be read."""

    def __init__(self, response: httpx.Response, timer: RequestTimer, cancellation: Cancellation) -> None:
        self.response = response
        self.timer = timer
        self._cancellation = cancellation

    def chunks(self) -> AsyncIterable[bytes]:
        """Return the body as it arrives. The reader restarts `timer` when it sees progress."""
        response = self.response
        if response.is_stream_consumed:  # by a hook of the user's client
            return response.aiter_bytes()
        if (encoding := response.headers.get("content-encoding")) is None:
            # With nothing to decompress, httpx's layers only cost time for each chunk.
            return cast("httpx.AsyncByteStream", response.stream)
        if encoding.lower() not in ENCODINGS:
            raise ApiError(f"the reply has the encoding {encoding!r}, which was not asked for", code="INVALID_RESPONSE")
        return response.aiter_bytes()

    async def consume(self, take: Callable[[bytes], Work[object]]) -> None:
        """Pass the body on in blocks. The time that `take` needs does not count against the server."""
        block = bytearray()
        self.timer.restart()
        async for chunk in self.chunks():
            self.check()
            block += chunk
            if len(block) >= BLOCK:
                self.timer.pause()
                await take(bytes(block))
                self.timer.restart()
                block.clear()
        self.timer.pause()
        await take(bytes(block))

    async def whole(self, most: float) -> httpx.Response:
        """Return the response with its body in memory. Raises `ApiError` for a success of over `most` bytes."""
        response, chunks, size = self.response, [], 0
        async for chunk in self.chunks():
            self.check()
            chunks.append(chunk)
            if (size + len(chunk)) // BLOCK > size // BLOCK:
                self.timer.restart()
            size += len(chunk)
            if size > LONGEST_ERROR_BODY and not response.is_success:
                break
            if size > most:
                chunks.clear()  # the error's traceback would keep them
                message = f"the reply is over {most} bytes; `max_response_bytes` sets the limit"
                raise ApiError(message, code="RESPONSE_TOO_LARGE", url=public_url(response.url))
        headers = response.headers
        if headers.pop("content-encoding", None):
            headers.pop("content-length", None)
        return httpx.Response(
            response.status_code,
            headers=headers,
            content=b"".join(chunks),
            request=response.request,
            extensions=response.extensions,
        )

    def check(self) -> None:
        """End the request if its time is up. A transport's reads may not be interruptible, so ask after each."""
        if self.timer.left() <= 0 or self._cancellation.is_cancelled:
            raise httpx.ReadTimeout("interrupted")


class AsyncTimedBody(httpx.AsyncByteStream):
    """Gives each block of an upload the whole timeout."""

    def __init__(self, blocks: AsyncIterable[bytes], timer: RequestTimer, cancellation: Cancellation) -> None:
        self._blocks = blocks
        self._timer = timer
        self._cancellation = cancellation

    async def __aiter__(self) -> AsyncIterator[bytes]:
        self._timer.pause()
        async for block in self._blocks:
            self._cancellation.check()
            self._timer.restart(1 + len(block) // (BLOCK + 1))
            yield block
            self._timer.pause()
        self._timer.restart()


async def transmit(
    pool: AsyncPool,
    request: httpx.Request,
    read: AsyncReader[T],
    kind: Kind,
    endpoint: str,
    timeout: float,
    deadline: Deadline,
    cancellation: Cancellation,
) -> T:
    """Return what `read` makes of a successful reply. A redirect is an error, so that the token stays at its origin."""
    seconds = min(timeout, deadline.left)
    timer = RequestTimer(timeout, deadline)
    interruptible = Interruptible[T](timer.left)
    cancellation.watch(interruptible.interrupt)
    try:
        cancellation.check()
        if timer.left() <= 0:
            raise failures.unsent(failures.timed_out(seconds, public_url(request.url), endpoint))
        if not isinstance(request.stream, httpx.ByteStream) or len(request.content) > BLOCK:
            request.stream = AsyncTimedBody(cast("AsyncIterable[bytes]", request.stream), timer, cancellation)
        # A task needs no timeouts from httpx, which would set a timer for each read.
        each_wait = httpx.Timeout(socket_timeout(seconds) if BLOCKS_THREADS or pool.users_client else None)
        trace = AsyncRequestTrace(interruptible, is_sent_once=not pool.users_client)
        request.extensions |= {"timeout": each_wait.as_dict(), "trace": trace.on_step}
        handle = partial(_handle, read, endpoint, trace, timer, cancellation)
        return await interruptible.run(partial(_send, pool, request, kind, handle))
    except (httpx.RequestError, ssl.SSLError) as cause:  # httpcore lets the latter through on asyncio
        cancellation.check()
        is_ours = isinstance(cause, InterruptedRequestError)
        if timer.is_paused and timer.left() > 0 and not is_ours:  # from a request that the user's callback made
            raise
        raise failures.from_exception(cause, request, endpoint, seconds) from cause
    finally:
        cancellation.unwatch(interruptible.interrupt)


async def _send(pool: AsyncPool, request: httpx.Request, kind: Kind, handle: Callable[[httpx.Response], Work[T]]) -> T:
    if users_client := pool.users_client:
        options: dict[str, Any] = {"auth": None} if kind == "storage" else {}
        make_room = partial(pool.make_room, is_urgent=kind != "events") if pool.streams else None
        return await handle(await users_client.send(request, make_room, **options))
    client, reusable = pool.borrow(request.url, fresh=kind == "events"), False
    try:
        result = await handle(await client.send(request, stream=True))
        reusable = kind != "events"
        return result
    except ApiError as error:
        reusable = error.response is not None
        raise
    except httpx.ConnectError as error:
        if not descriptors.have_run_out(error):
            raise
        pool.make_room(is_urgent=kind != "events")
        raise httpx.ConnectError("no file descriptor is left; `ulimit -n` sets the limit") from error
    finally:
        await pool.give_back(request.url, client, reusable=reusable)


async def _handle(
    read: AsyncReader[T],
    endpoint: str,
    trace: AsyncRequestTrace,
    timer: RequestTimer,
    cancellation: Cancellation,
    response: httpx.Response,
) -> T:
    try:
        trace.on_response(response)
        reply = AsyncReply(response, timer, cancellation)
        if not response.is_success:
            raise failures.from_response(await reply.whole(float("inf")), endpoint)
        return await read(reply)
    finally:
        await response.aclose()
