"""Streams a file as a request's body: to the API, in a form or bare, and to storage."""

from __future__ import annotations

import io
import logging
import secrets
import socket
import weakref
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, TypeVar

import httpx
from attrs import Factory, evolve, frozen

from beeuni_client.types import Call, File

from ..._concurrency.tasks import Signal, cancel_once, offload
from ..._core import failures
from ..._core.transfer import queue, upload
from ..._disk.source import BLOCK, Source
from ...errors import ApiError
from ..http.transport import AsyncTransport
from .progress import AsyncProgress

T = TypeVar("T")

_signed_urls: weakref.WeakValueDictionary[int, httpx.URL] = weakref.WeakValueDictionary()


def _hide_signature(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        signed = ((value, _signed_urls.get(id(value))) for value in record.args)
        record.args = tuple(failures.public_url(url) if url else value for value, url in signed)
    return True


# httpx logs each request's whole URL.
logging.getLogger("httpx").addFilter(_hide_signature)


class AsyncStop(Signal):
    """Ends an upload, from any thread. It cuts the connection to storage, as nothing else wakes a blocked writer."""

    _opened: socket.socket | None = None
    _socket: socket.socket | None = None

    def set(self) -> None:
        super().set()
        self._cut()

    async def trace(self, event: str, details: dict[str, Any]) -> None:
        """httpcore shows a socket only as it opens, so none is left for reuse. A shared HTTP/2 one is spared."""
        if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            self._opened = details["return_value"].get_extra_info("socket")
        elif event == "http11.send_request_body.started":
            self._socket = self._opened
        elif event == "http11.response_closed.started":
            # `Connection: close` would do this too, but turns an early refusal into a reset.
            self._cut()
            self._opened = self._socket = None

    def _cut(self) -> None:
        if connected := self._socket:
            with suppress(OSError):
                connected.shutdown(socket.SHUT_RDWR)


@frozen
class AsyncBody:
    """The bytes of a file from `start` to `end`, between `head` and `tail`. It can be sent any number of times."""

    http: AsyncTransport
    source: Source
    start: int
    end: int
    progress: AsyncProgress
    stop: AsyncStop = Factory(AsyncStop)
    head: bytes = b""
    tail: bytes = b""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        if self.head:
            yield self.head
        for start in range(self.start, self.end, BLOCK):
            self.require_wanted()
            end = min(start + BLOCK, self.end)
            yield await offload(self.source.read, start, end)
            await self.progress.report(end, self.source.size)
        if self.tail:
            yield self.tail

    def require_wanted(self) -> None:
        if self.stop.is_set():
            raise queue.aborted(self.source.name)
        if self.http.deadline.expired:
            raise failures.timed_out(self.http.deadline.seconds)

    async def send(self, build: Callable[[File], Call[T]]) -> T:
        """Send the call that `build` makes, with these bytes as its file."""
        call = self._fill(build)
        try:
            return await self.http.send(call, long=True)
        except ApiError as error:
            # The transport resends only bodies that it holds in memory.
            if error.status != 401 or not error.response:
                raise
            if error.response.request.headers["Authorization"] == f"Bearer {await self.http.token()}":
                raise
        return await self.http.send(call, long=True)

    async def put(self, url: str, headers: dict[str, str]) -> None:
        """Send to storage, which gets neither the token nor the auth, headers or cookies of the user's client."""
        client = (await self.http.pools()).client(long=True)
        timeout = httpx.Timeout(self.http.deadline.cap(self.http.timeout))
        try:
            request = httpx.Request(
                "PUT",
                url,
                headers=headers,
                content=self,
                extensions={"timeout": timeout.as_dict(), "trace": self.stop.trace},
            )
        except (httpx.InvalidURL, TypeError, ValueError):
            raise ApiError("the server gave a malformed target for the upload", code="INVALID_RESPONSE") from None
        del request.headers["Transfer-Encoding"]
        request.headers["Content-Length"] = str(self.end - self.start)
        _signed_urls[id(request.url)] = request.url
        try:
            await cancel_once(lambda: self.http.transmit(client, request, "storage", auth=None))
        except ApiError as error:
            if error.endpoint == "storage":
                upload.read_storage_error(error, url)
            raise

    def _fill(self, build: Callable[[File], Call[T]]) -> Call[T]:
        # httpx would read a form's file on the event loop, so it renders only what goes around the file.
        marker = secrets.token_hex(16).encode()
        call = build(File(io.BytesIO(marker), self.source.name, self.source.mime))
        options, headers, body = dict(call.kwargs), dict(call.kwargs.get("headers", {})), self
        if fields := options.pop("files", None):
            form = httpx.Request("POST", "/", files=fields)
            head, _, tail = form.read().partition(marker)
            body, headers["Content-Type"] = evolve(self, head=head, tail=tail), form.headers["Content-Type"]
        headers["Content-Length"] = str(len(body.head) + self.end - self.start + len(body.tail))
        return evolve(call, kwargs=options | {"headers": headers, "content": body})
