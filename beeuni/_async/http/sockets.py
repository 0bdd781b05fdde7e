"""All that the SDK knows of httpcore's insides: the steps that it traces, and the sockets of its connections.

None of it is needed. A transport that traces nothing and shows no socket, such as a mock, gets plain httpx.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import httpx

from ..._concurrency.task_io import Interruptible, interruptible
from ..._concurrency.tasks import BLOCKS_THREADS, Signal, Work, finish
from ..._core.stream.pacing import LARGE_READ
from ..._core.stream.sse import whole_chunks

NetworkStream: TypeAlias = Any
"""One of httpcore's, which is loaded late."""


class AsyncRequestTrace:
    """Follows the steps of one request, so that it can be interrupted at any of them with no leak."""

    def __init__(self, request: Interruptible[Any], *, is_sent_once: bool) -> None:
        self._request = request
        self._is_sent_once = is_sent_once
        """A user's client may send it again on another connection, as its auth may."""
        self._opened: NetworkStream = None

    async def on_step(self, step: str, details: dict[str, Any]) -> None:
        has_opened = step.endswith((".connect_tcp.complete", ".start_tls.complete"))
        if has_opened:
            self._opened = details["return_value"]
            _make_interruptible(self._opened)
        elif step.startswith("http2."):
            self._request.share_connection()
        elif step.endswith(".start_tls.failed") and self._opened:
            await finish(self._opened.aclose)
        elif step == "http11.send_request_headers.started":
            self._on_sending(details["request"])
        # httpcore leaks a connection that is cancelled after connecting and before sending.
        self._request.defer(has_opened)

    def on_response(self, response: httpx.Response) -> None:
        """Catch up on a connection that the user's own request had opened."""
        if response.http_version != "HTTP/2" and (stream := response.extensions.get("network_stream")):
            _make_interruptible(stream)

    def _on_sending(self, request: Any) -> None:
        """No later step matters, and to report them costs a twentieth of a small request's time."""
        if self._is_sent_once and request.method != b"CONNECT":  # a tunnel's TLS is still to come
            del request.extensions["trace"]


def _make_interruptible(stream: NetworkStream) -> None:
    """httpx does not say which connection a request takes, so each read and write tells the request that makes it."""
    if BLOCKS_THREADS and not isinstance(stream.read, partial) and (connected := stream.get_extra_info("socket")):
        stream.read = partial(interruptible, stream.read, connected)
        stream.write = partial(interruptible, stream.write, connected)


class AsyncUsersPool:
    """What has been seen of the pool in the user's own client."""

    def __init__(self) -> None:
        self.is_traced = False
        self.can_speak_http1 = True


class AsyncUsersTrace:
    """Follows a request through the user's own client, and keeps a new connection on HTTP/1.1.

    On HTTP/2 httpcore never tells the server that a stream is closed, and one blocked thread stalls all.
    """

    def __init__(self, request: httpx.Request, pool: AsyncUsersPool, on_dial: Callable[[str, int], None]) -> None:
        self.has_connection = Signal()
        self._next: Callable[[str, dict[str, Any]], Work[None]] = request.extensions["trace"]
        self._pool = pool
        self._on_dial = on_dial
        self._has_dialled = False
        self._has_written = False
        self._agreed_on_http1 = False

    @property
    def proves_unsent(self) -> bool:
        return self._has_dialled and not self._has_written

    async def on_step(self, step: str, details: dict[str, Any]) -> None:
        self._pool.is_traced = True
        self.has_connection.set()
        await self._next(step, details)
        if ".connect_" in step:
            self._has_dialled = True
        if step.endswith(".send_request_headers.started") and details["request"].method != b"CONNECT":
            self._has_written = True
        if step == "connection.connect_tcp.started":
            self._on_dial(details["host"], details["port"])
        if self._pool.can_speak_http1:
            self._ask_for_http1(step, details)

    def _ask_for_http1(self, step: str, details: dict[str, Any]) -> None:
        if step.endswith(".start_tls.started"):
            details["ssl_context"].set_alpn_protocols(["http/1.1"])
        elif step.endswith(".start_tls.complete"):
            tls = details["return_value"].get_extra_info("ssl_object")
            self._agreed_on_http1 = tls.selected_alpn_protocol() != "h2"
        elif step == "http2.send_connection_init.started" and self._agreed_on_http1:
            import httpcore

            self._pool.can_speak_http1 = False  # the client was made with `http1=False`
            raise httpcore.ConnectionNotAvailable  # its pool then connects anew


def watch_reads(response: httpx.Response, chunks: list[bytes], prepare: Callable[[int], Work[None]]) -> bool:
    """Call `prepare` before each read of the response's socket, which no other request may ever use.

    The caller adds the body to `chunks`, and `prepare` takes it from there. It is given the size of the last read.
    Returns False, and does nothing, if the response has no socket.

    A read of whole HTTP chunks goes straight into `chunks`, since httpx takes longer to pass on a chunk than the SDK
    takes to use it. Its parser, h11, misses nothing if it stands between two chunks. It does if it has just turned a
    read of whole chunks into exactly their bodies.
    """
    stream = response.extensions.get("network_stream")
    if not (stream and stream.get_extra_info("socket")):
        return False
    read: Callable[[int, float | None], Work[bytes]] = stream.read
    tls = _tls_of(stream)
    is_chunked = "transfer-encoding" in response.headers
    data = b""
    bodies: list[bytes] | None = None

    async def read_for_httpx(max_bytes: int, timeout: float | None = None) -> bytes:
        nonlocal data, bodies
        while True:
            is_between_chunks = chunks == bodies
            await prepare(len(data))
            data = await read(max_bytes, timeout)
            if tls and data:
                data += _further_records(tls)
            bodies = whole_chunks(data) if is_chunked else None
            if not (bodies and is_between_chunks):
                return data
            chunks.extend(bodies)

    stream.read = read_for_httpx
    return True


def _tls_of(stream: NetworkStream) -> Any:
    """Return its `ssl.SSLSocket` or `ssl.SSLObject`, if it has one."""
    tls = stream.get_extra_info("ssl_object")
    return stream.get_extra_info("socket") if tls and BLOCKS_THREADS else tls


def _further_records(tls: Any) -> bytearray:
    """A read of TLS gives one record, and each delta has its own. Take the others that are here, with no wait."""
    data = bytearray()
    with suppress(OSError):  # there is no more for now, or else the next read fails too
        if BLOCKS_THREADS:
            tls.setblocking(False)  # httpcore sets a timeout before each of its own reads
        while len(data) < LARGE_READ and (record := tls.read(LARGE_READ)):
            data += record
    return data
