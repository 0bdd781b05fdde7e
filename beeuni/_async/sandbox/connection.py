"""Reads one connection of the event stream, with httpx or with the user's `event_transport`."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from beeuni_client.types import Call

from ..._concurrency.tasks import Signal, Work
from ..._core.stream.pacing import Pace
from ..._core.stream.sse import Framer
from ..._error_body import ERROR_CLASSES
from ...errors import ApiError, NetworkError
from ..http.request import AsyncReply
from ..http.sockets import watch_reads
from ..http.transport import AsyncEventTransport, AsyncTransport


class Frame(Protocol):
    @property
    def data(self) -> str: ...
    @property
    def id(self) -> str | None: ...


class UsersFrame(NamedTuple):
    data: str
    id: str | None


AsyncReceiver: TypeAlias = Callable[[Sequence[Frame]], Work[None]]


async def read_connection(
    http: AsyncTransport, call: Call[str], silence: float, receive: AsyncReceiver, may_wait: Callable[[], bool]
) -> None:
    """Pass on the frames until the server ends the stream. Raises if it fails or falls silent.

    `may_wait` says whether the frames may be left in the socket until the pool's next tick.
    """
    if http.event_transport:
        return await _read_users_transport(http, http.event_transport, call, receive)
    pool = await http.pool()

    async def read(reply: AsyncReply) -> None:
        framer, timer, pace = Framer(http.max_event_bytes), reply.timer, Pace(pool.pacer)
        chunks: list[bytes] = []

        async def pass_on(read_size: int = 0) -> None:
            frames = framer.feed(b"".join(chunks))
            chunks.clear()
            tick = pace.next_read(read_size, time.monotonic()) if read_size and may_wait() else None
            if frames:
                timer.pause()
                await receive(frames)
                if tick:
                    await pool.timer.sleep_until(tick)
            # A comment is no sign of life, as a proxy may send those on its own.
            if frames or framer.is_mid_frame:
                timer.restart()
            reply.check()

        is_plain = pool.has_direct_connections and "content-encoding" not in reply.response.headers
        gathers = is_plain and watch_reads(reply.response, chunks, pass_on)
        async for chunk in reply.chunks():
            chunks.append(chunk)
            if not gathers:
                await pass_on()
        await pass_on()

    await http.stream(call, read, timeout=http.clock.real_seconds(silence), kind="events")


async def _read_users_transport(
    http: AsyncTransport, transport: AsyncEventTransport, call: Call[str], receive: AsyncReceiver
) -> None:
    endpoint, signal = call.kwargs["url"], Signal()
    url, headers = http.base_url + endpoint, http.headers_for(call, await http.token())
    http.cancellation.watch(signal.set)
    try:
        async for message in transport(url=url, headers=headers, signal=signal):
            if signal.is_set():
                return
            await receive([UsersFrame(message["data"], message.get("id"))])
    except Exception as cause:
        status = getattr(cause, "status", None)
        kind, code = (ERROR_CLASSES.get(status, ApiError), str(status)) if status else (NetworkError, None)
        raise kind(
            f"event_transport failed: {cause!r}", status=status, code=code, url=url, endpoint=endpoint
        ) from cause
    finally:
        http.cancellation.unwatch(signal.set)
        signal.set()
