"""One connection of the event stream."""

from __future__ import annotations

import socket
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, cast

import httpx
from attrs import evolve

from beeuni_client.types import Call

from ..._concurrency.tasks import Signal
from ..._core import failures
from ..._core.sse import Framer
from ..._error_body import ERROR_CLASSES
from ...errors import ApiError, NetworkError
from ..http.transport import AsyncEventTransport, AsyncTransport


class Frame(Protocol):
    @property
    def data(self) -> str: ...
    @property
    def id(self) -> str | None: ...


class DataFrame(NamedTuple):
    data: str
    id: str | None


class AsyncConnection:
    def __init__(self, http: AsyncTransport, call: Call[str], silence: float) -> None:
        self._http = http
        self._call = call
        self._silence = silence
        self._dropped = Signal()
        self._socket: socket.socket | None = None

    def batches(self) -> AsyncGenerator[Sequence[Frame]]:
        """Yield the frames of each chunk. Raises `ApiError` if the connection fails or falls silent."""
        transport = self._http.event_transport
        return self._from_users_transport(transport) if transport else self.over_http()

    def drop(self) -> None:
        """End the connection, from any thread. Closing the response would not wake a blocked reader."""
        self._dropped.set()
        if connected := self._socket:
            with suppress(OSError):
                connected.shutdown(socket.SHUT_RDWR)

    async def over_http(self) -> AsyncGenerator[Sequence[Frame]]:
        http, endpoint = self._http, self._call.kwargs["url"]
        framer, silence = Framer(http.max_event_bytes), http.clock.real_seconds(self._silence)
        call = evolve(self._call, kwargs={**self._call.kwargs, "extensions": {"trace": self._on_trace}})
        response = await http.exchange(call, timeout=silence, stream=True)
        try:
            # Other requests may share an HTTP/2 socket.
            network = response.extensions.get("network_stream") if response.http_version == "HTTP/1.1" else None
            self._socket = network.get_extra_info("socket") if network else None
            if self._dropped.is_set():
                return
            heard_at = http.clock.now()
            # With nothing to decompress, httpx's decoding layers only cost time for each chunk.
            encoded = "content-encoding" in response.headers
            async for chunk in response.aiter_bytes() if encoded else cast("httpx.AsyncByteStream", response.stream):
                if frames := framer.feed(chunk):
                    yield frames
                if frames or framer.is_mid_frame:
                    heard_at = http.clock.now()
                elif http.clock.now() - heard_at > self._silence:
                    raise httpx.ReadTimeout("only comments arrive")
                if self._dropped.is_set():
                    return
        except httpx.RequestError as cause:
            raise failures.from_exception(cause, response.request, endpoint) from cause
        finally:
            self._socket = None
            await response.aclose()

    async def _on_trace(self, step: str, details: dict[str, Any]) -> None:
        """Learn the socket before the headers come, so that a server that sends none can be dropped too."""
        if step.endswith((".connect_tcp.complete", ".start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
            if self._dropped.is_set():
                self.drop()

    async def _from_users_transport(self, transport: AsyncEventTransport) -> AsyncGenerator[Sequence[Frame]]:
        endpoint = self._call.kwargs["url"]
        url, headers = (
            self._http.base_url + endpoint,
            self._http.headers(self._call, await self._http.token()),
        )
        try:
            async for message in transport(url=url, headers=headers, signal=self._dropped):
                if self._dropped.is_set():
                    return
                yield [DataFrame(message["data"], message.get("id"))]
        except Exception as cause:
            status = getattr(cause, "status", None)
            kind = ERROR_CLASSES.get(status, ApiError) if status else NetworkError
            code = str(status) if status else None
            raise kind(
                f"event_transport failed: {cause!r}", status=status, code=code, url=url, endpoint=endpoint
            ) from cause
        finally:
            self._dropped.set()
