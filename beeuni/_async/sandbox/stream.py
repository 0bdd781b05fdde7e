"""A sandbox's one event stream. It reconnects, and fills the buffer of each subscriber."""

from __future__ import annotations

import copy
import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from attrs import evolve

from beeuni_client import api

from ..._concurrency.deadline import NEVER
from ..._concurrency.tasks import BLOCKS_THREADS, Signal, Worker, sleep
from ..._core.http import failures, retry
from ..._core.stream.catch_up import CatchUp
from ...errors import ApiError, AuthError
from ..http.pool import AsyncPool
from ..http.transport import AsyncTransport
from .buffer import FULL_CHARACTERS, AsyncEventBuffer
from .connection import Frame, read_connection
from .lingering import MOST_LINGERING, AsyncStandIn

if TYPE_CHECKING:
    from .owner import AsyncSandbox

# The runtime greets a listener a moment before it has subscribed it.
SETTLE_SECONDS = 0.05
GIVE_WAY_SECONDS = 5.0
JOIN_SECONDS = 1.0


class AsyncSharedStream:
    """It runs with the settings and the context of its first subscriber, and ends with its last."""

    def __init__(
        self,
        http: AsyncTransport,
        pool: AsyncPool,
        owner: AsyncSandbox,
        token: str,
        silence: float,
        first: AsyncEventBuffer,
    ) -> None:
        self._ask_for_token = http.token
        self._http = evolve(http.cancellable(), api_key=self._token, deadline=NEVER, on_error=None)
        self._connection = self._http
        self._pool = pool
        self._owner: AsyncSandbox | None = owner  # so that a new handle finds this stream
        self._address = owner.address
        self._shared_token: str | None = token
        self._silence = silence
        self._first = first
        self._buffers: tuple[AsyncEventBuffer, ...] = (first,)
        self._stand_in: AsyncStandIn | None = None
        self._lock = threading.RLock()
        self._drained, self._retry_now = Signal(), Signal()
        self._reconnects = retry.Reconnects()
        self._greeting: list[str] | None = None
        self.catch_up = CatchUp()
        self._last_id: str | None = None
        self._frames, self._connected_at, self._gave_way = 0, 0.0, False
        self._has_woken = False
        with self._lock:  # which holds the new thread back until it can be stopped
            self._worker = Worker(self._read)
            pool.streams.add(self)

    @property
    def is_live(self) -> bool:
        return self._greeting is not None

    @property
    def is_optional(self) -> bool:
        return all(buffer.is_optional for buffer in self._buffers)

    def add(self, buffer: AsyncEventBuffer) -> bool:
        """Returns False if the stream has ended, or is no longer shared."""
        with self._lock:
            if not self._buffers or not self._shared_token:
                return False
            self._buffers += (buffer,)
            if self._greeting is None:
                self._reconnects = retry.Reconnects()
                self._retry_now.set()
            else:
                is_joining = buffer.catches_up and not buffer.opened.is_set()
                buffer.begin(self._greeting + self.catch_up.frames if is_joining else self._greeting)
            self._stop_lingering()
        self._drained.set()
        return True

    def remove(self, *buffers: AsyncEventBuffer, failure: Exception | None = None) -> None:
        with self._lock:
            self._buffers = tuple(buffer for buffer in self._buffers if buffer not in buffers)
            is_unused = not self._buffers
        for buffer in buffers:  # each raises an error of its own, and may add to it
            buffer.end(copy.copy(failure) if isinstance(failure, ApiError) and buffer is not buffers[0] else failure)
        if is_unused:
            self._http.cancellation.cancel(partial(failures.stream_ended, "it is closed"))
            self._worker.cancel()
            self._retry_now.set()
        self._drained.set()

    def linger_after(self, leaving: AsyncEventBuffer) -> None:
        """Stay open for a while if this subscriber is the last."""
        with self._lock:
            if self._buffers == (leaving,) and self.is_live and len(self._pool.lingering) < MOST_LINGERING:
                self._stand_in = AsyncStandIn(self, self._http.clock, self._pool.lingering, self._address.on_stop)
                self._buffers += (self._stand_in.buffer,)
                self._stand_in.stay()

    def _stop_lingering(self) -> None:
        stand_in, self._stand_in = self._stand_in, None
        if stand_in:
            stand_in.leave()

    def on_drained(self) -> None:
        if not self._drained.is_set():
            self._drained.set()

    def close(self) -> None:
        self.remove(*self._buffers)

    async def join(self) -> None:
        """Wait until the connection is closed, unless other subscribers keep it."""
        if not self._buffers:
            await self._worker.join(JOIN_SECONDS)
            self._pool.streams.discard(self)

    def reconnect(self, *, drop: bool) -> None:
        self._retry_now.set()
        if drop:
            self._drop("it was renewed")

    def give_up_connection(self) -> bool:
        if self._gave_way or not self._frames:
            return False
        self._gave_way = True
        self._drop("other requests need its connection")
        return True

    def _drop(self, reason: str) -> None:
        if (connection := self._connection) is not self._http:
            connection.cancellation.cancel(partial(failures.stream_ended, reason))
            self._drained.set()

    async def _token(self) -> str:
        if self._first not in self._buffers:  # its function may no longer work
            self._send_others_away()
            raise failures.stream_ended("its first subscriber has left")
        if (token := await self._ask_for_token()) != self._shared_token:
            self._send_others_away()
        return token

    def _send_others_away(self) -> None:
        """The first subscriber's token no longer speaks for the others, so each must subscribe again with its own."""
        with self._lock:
            self._shared_token = None
        self.remove(*(buffer for buffer in self._buffers if buffer is not self._first))

    async def _read(self) -> None:
        try:
            while True:
                try:
                    await self._connect()
                except ApiError as error:
                    if (delay := self._pause_after(error)) is None:
                        raise
                    retry.log_retry(error, delay)
                await self._retry_now.wait(self._http.clock.real_seconds(delay))
        except Exception as error:
            self.remove(*self._buffers, failure=error)
        finally:
            self.close()
            self._pool.streams.discard(self)
            self._owner = None

    def _pause_after(self, error: ApiError) -> float | None:
        """Return the pause before the next connection. Subscribers that need the events get an error that is final."""
        delay = self._reconnects.after(self._frames, self._http.clock.now() - self._connected_at)
        if error.status == 401 or isinstance(error, AuthError):
            self._send_others_away()
        if self._reconnects.exhausted or not retry.is_transient(error):
            self.remove(*(buffer for buffer in self._buffers if not buffer.is_optional), failure=error)
        for buffer in self._buffers:
            if buffer.is_optional and not self._retry_now.is_set():
                buffer.opened.set()
        if not self._buffers:
            return None
        return max(delay, GIVE_WAY_SECONDS) if self._gave_way else delay

    async def _connect(self) -> NoReturn:
        """Read one connection to its end, and raise the reason for that."""
        self._retry_now.clear()
        self._frames, self._connected_at, self._gave_way = 0, self._http.clock.now(), False
        self._connection, runtime = self._http.cancellable(), self._address.runtime
        self._http.cancellation.check()
        if BLOCKS_THREADS and self._pool.users_client and self._pool.users_client.speaks_http2 and self.is_optional:
            raise failures.stream_ended("a thread that waits on an HTTP/2 connection would stall its other requests")
        reason, has_woken, self._has_woken = "the sandbox has no address", self._has_woken, False
        try:
            if runtime:
                call = api.stream_events(runtime.sandbox_id, last_event_id=self._last_id)
                await read_connection(self._connection, call, self._silence, self._receive, lambda: self.is_optional)
                raise failures.stream_ended("the server closed it")
        except ApiError as error:
            if error.status != 404 and not (self._has_newcomer() and retry.missed_runtime(error)):
                raise
            reason = error.message
        finally:
            self._on_disconnected()
        self._http.cancellation.check()
        # Only a new subscriber may wake the sandbox: for the others, someone has stopped it on purpose.
        if self._has_newcomer():
            await self._address.wake(self._http)
            self._has_woken = True
        elif (found := await self._address.locate(self._http, runtime)).asleep or found.failure:
            raise found.failure or failures.stream_ended(f"the session is {found.asleep}")
        if (self._has_woken or self._address.runtime != runtime) and not has_woken:
            self._retry_now.set()
        raise failures.stream_ended(reason)

    def _on_disconnected(self) -> None:
        with self._lock:
            was_live, self._greeting = self.is_live, None
            self.catch_up.clear()
            self._stop_lingering()
        for buffer in self._buffers:
            if was_live and buffer.is_optional:
                buffer.wake()  # so that the turn polls

    def _has_newcomer(self) -> bool:
        return not all(buffer.opened.is_set() for buffer in self._buffers)

    async def _receive(self, frames: Sequence[Frame]) -> None:
        data, size, now = [], 0, self._http.clock.now()
        for frame in frames:
            self._last_id = frame.id or self._last_id
            data.append(frame.data)
            size += len(frame.data)
        is_first, self._frames = not self._frames, self._frames + len(data)
        if is_first:
            await self._greet(data)
            return
        with self._lock:  # so that a newcomer gets these frames once
            self._keep(data, size)
            has_room, buffers = False, self._buffers
        for buffer in buffers:
            buffer.put(data, size, now)
            has_room = has_room or buffer.size <= FULL_CHARACTERS
        if not has_room:
            await self._wait_for_room()

    async def _greet(self, data: list[str]) -> None:
        await sleep(self._http.clock.real_seconds(SETTLE_SECONDS))
        with self._lock:
            self._keep(data, 0)
            self._greeting = [frame for frame in data[:1] if '"server.connected"' in frame]
            for buffer in self._buffers:
                buffer.begin(data)

    def _keep(self, data: list[str], size: int) -> None:
        runtime = self._address.runtime
        self.catch_up.add(data, size, runtime.runtime_session_id if runtime else None)

    async def _wait_for_room(self) -> None:
        while True:
            self._drained.clear()
            if self._connection.cancellation.is_cancelled or any(
                each.size <= FULL_CHARACTERS for each in self._buffers
            ):
                return
            await self._drained.wait()
