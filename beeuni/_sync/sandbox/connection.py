# Generated from beeuni/_async/sandbox/connection.py by `make generate`. Do not edit.
"""Reads one connection of the event stream, with httpx or with the user's `event_transport`."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from beeuni_client.types import Call

from ..._concurrency.threads import Signal, Work
from ..._core.stream.pacing import Pace
from ..._core.stream.sse import Framer
from ..._error_body import ERROR_CLASSES
from ...errors import ApiError, NetworkError
from ..http.request import Reply
from ..http.sockets import watch_reads
from ..http.transport import EventTransport, Transport


class Frame(Protocol):
    @property
    def data(self) -> str: ...
    @property
    def id(self) -> str | None: ...


class UsersFrame(NamedTuple):
    data: str
    id: str | None


Receiver: TypeAlias = Callable[[Sequence[Frame]], Work[None]]


def read_connection(
    http: Transport, call: Call[str], silence: float, receive: Receiver, may_wait: Callable[[], bool]
) -> None:
    """Pass on the frames until the server ends the stream. Raises if it fails or falls silent.

    `may_wait` says whether the frames may be left in the socket until the pool's next tick.
    """
    if http.event_transport:
        return _read_users_transport(http, http.event_transport, call, receive)
    pool = http.pool()

    def read(reply: Reply) -> None:
        framer, timer, pace = Framer(http.max_event_bytes), reply.timer, Pace(pool.pacer)
        chunks: list[bytes] = []

        def pass_on(read_size: int = 0) -> None:
            frames = framer.feed(b"".join(chunks))
            chunks.clear()
            tick = pace.next_read(read_size, time.monotonic()) if read_size and may_wait() else None
            if frames:
                timer.pause()
                receive(frames)
                if tick:
                    pool.timer.sleep_until(tick)
            # A comment is no sign of life, as a proxy may send those on its own.
            if frames or framer.is_mid_frame:
                timer.restart()
            reply.check()

        is_plain = pool.has_direct_connections and "content-encoding" not in reply.response.headers
        gathers = is_plain and watch_reads(reply.response, chunks, pass_on)
        for chunk in reply.chunks():
            chunks.append(chunk)
            if not gathers:
                pass_on()
        pass_on()

    http.stream(call, read, timeout=http.clock.real_seconds(silence), kind="events")


def _read_users_transport(http: Transport, transport: EventTransport, call: Call[str], receive: Receiver) -> None:
    endpoint, signal = call.kwargs["url"], Signal()
    url, headers = http.base_url + endpoint, http.headers_for(call, http.token())
    http.cancellation.watch(signal.set)
    try:
        for message in transport(url=url, headers=headers, signal=signal):
            if signal.is_set():
                return
            receive([UsersFrame(message["data"], message.get("id"))])
    except Exception as cause:
        status = getattr(cause, "status", None)
        kind, code = (ERROR_CLASSES.get(status, ApiError), str(status)) if status else (NetworkError, None)
        raise kind(
            f"event_transport failed: {cause!r}", status=status, code=code, url=url, endpoint=endpoint
        ) from cause
    finally:
        http.cancellation.unwatch(signal.set)
        signal.set()
