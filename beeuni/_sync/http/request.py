# Generated from beeuni/_async/http/request.py by `make generate`. Do not edit.
"""Sends one request once, within its limits of time and size."""

from __future__ import annotations

import ssl
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar, cast

import httpx

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import BLOCK, Deadline, RequestTimer, socket_timeout
from ..._concurrency.thread_io import InterruptedRequestError, Interruptible
from ..._concurrency.threads import BLOCKS_THREADS, Work
from ..._core.http import failures
from ..._core.http.redaction import public_url
from ...errors import ApiError
from . import descriptors
from .pool import Pool
from .sockets import RequestTrace

T = TypeVar("T")

Kind: TypeAlias = Literal["call", "long", "storage", "events"]
"""Only a `call` waits for a slot. `storage` gets none of the user's auth, and `events` a connection of its own."""
Reader: TypeAlias = Callable[["Reply"], Work[T]]

LONGEST_ERROR_BODY = 2**20
# These swell one read a thousandfold at most. Others, or one within another, could fill the memory in one step.
ENCODINGS = ("gzip", "deflate", "identity")


class Reply:
    """A response whose body is still to be read."""

    def __init__(self, response: httpx.Response, timer: RequestTimer, cancellation: Cancellation) -> None:
        self.response = response
        self.timer = timer
        self._cancellation = cancellation

    def chunks(self) -> Iterable[bytes]:
        """Return the body as it arrives. The reader restarts `timer` when it sees progress."""
        response = self.response
        if response.is_stream_consumed:  # by a hook of the user's client
            return response.iter_bytes()
        if (encoding := response.headers.get("content-encoding")) is None:
            # With nothing to decompress, httpx's layers only cost time for each chunk.
            return cast("httpx.SyncByteStream", response.stream)
        if encoding.lower() not in ENCODINGS:
            raise ApiError(f"the reply has the encoding {encoding!r}, which was not asked for", code="INVALID_RESPONSE")
        return response.iter_bytes()

    def consume(self, take: Callable[[bytes], Work[object]]) -> None:
        """Pass the body on in blocks. The time that `take` needs does not count against the server."""
        block = bytearray()
        self.timer.restart()
        for chunk in self.chunks():
            self.check()
            block += chunk
            if len(block) >= BLOCK:
                self.timer.pause()
                take(bytes(block))
                self.timer.restart()
                block.clear()
        self.timer.pause()
        take(bytes(block))

    def whole(self, most: float) -> httpx.Response:
        """Return the response with its body in memory. Raises `ApiError` for a success of over `most` bytes."""
        response, chunks, size = self.response, [], 0
        for chunk in self.chunks():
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


class TimedBody(httpx.SyncByteStream):
    """Gives each block of an upload the whole timeout."""

    def __init__(self, blocks: Iterable[bytes], timer: RequestTimer, cancellation: Cancellation) -> None:
        self._blocks = blocks
        self._timer = timer
        self._cancellation = cancellation

    def __iter__(self) -> Iterator[bytes]:
        self._timer.pause()
        for block in self._blocks:
            self._cancellation.check()
            self._timer.restart(1 + len(block) // (BLOCK + 1))
            yield block
            self._timer.pause()
        self._timer.restart()


def transmit(
    pool: Pool,
    request: httpx.Request,
    read: Reader[T],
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
            request.stream = TimedBody(cast("Iterable[bytes]", request.stream), timer, cancellation)
        # A task needs no timeouts from httpx, which would set a timer for each read.
        each_wait = httpx.Timeout(socket_timeout(seconds) if BLOCKS_THREADS or pool.users_client else None)
        trace = RequestTrace(interruptible, is_sent_once=not pool.users_client)
        request.extensions |= {"timeout": each_wait.as_dict(), "trace": trace.on_step}
        handle = partial(_handle, read, endpoint, trace, timer, cancellation)
        return interruptible.run(partial(_send, pool, request, kind, handle))
    except (httpx.RequestError, ssl.SSLError) as cause:  # httpcore lets the latter through on asyncio
        cancellation.check()
        is_ours = isinstance(cause, InterruptedRequestError)
        if timer.is_paused and timer.left() > 0 and not is_ours:  # from a request that the user's callback made
            raise
        raise failures.from_exception(cause, request, endpoint, seconds) from cause
    finally:
        cancellation.unwatch(interruptible.interrupt)


def _send(pool: Pool, request: httpx.Request, kind: Kind, handle: Callable[[httpx.Response], Work[T]]) -> T:
    if users_client := pool.users_client:
        options: dict[str, Any] = {"auth": None} if kind == "storage" else {}
        make_room = partial(pool.make_room, is_urgent=kind != "events") if pool.streams else None
        return handle(users_client.send(request, make_room, **options))
    client, reusable = pool.borrow(request.url, fresh=kind == "events"), False
    try:
        result = handle(client.send(request, stream=True))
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
        pool.give_back(request.url, client, reusable=reusable)


def _handle(
    read: Reader[T],
    endpoint: str,
    trace: RequestTrace,
    timer: RequestTimer,
    cancellation: Cancellation,
    response: httpx.Response,
) -> T:
    try:
        trace.on_response(response)
        reply = Reply(response, timer, cancellation)
        if not response.is_success:
            raise failures.from_response(reply.whole(float("inf")), endpoint)
        return read(reply)
    finally:
        response.close()
