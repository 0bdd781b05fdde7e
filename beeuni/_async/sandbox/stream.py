"""Keeps a sandbox's event stream connected for as long as it has subscribers."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from attrs import evolve

from beeuni_client import api

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import NEVER
from ..._concurrency.tasks import BLOCKS_THREADS, Signal, Worker, sleep
from ..._core.http import failures, retry
from ...errors import ApiError
from ...types import Runtime
from ..http.pool import AsyncPool
from ..http.transport import AsyncTransport
from .address import AsyncAddress
from .buffer import AsyncEventBuffer
from .connection import Frame, read_connection
from .lingering import MOST_LINGERING, AsyncStandIn
from .subscribers import AsyncSubscribers

# The runtime greets a listener a moment before it has subscribed it.
SETTLE_SECONDS = 0.05
GIVE_WAY_SECONDS = 5.0
JOIN_SECONDS = 1.0


class AsyncSharedStream:
    """It belongs to one `api_key`, and runs with the settings and the context variables of its first subscriber."""

    def __init__(
        self,
        http: AsyncTransport,
        pool: AsyncPool,
        owner: object,
        address: AsyncAddress,
        silence: float,
        first: AsyncEventBuffer,
    ) -> None:
        # It may outlive the first subscriber's call, and that subscriber's client from `with_options`.
        self._http = evolve(http, cancellation=Cancellation(http.cancellation.root), deadline=NEVER, on_error=None)
        self._connection: Cancellation | None = None
        self.is_queued = False
        """Whether its request still waits in the client's own queue."""
        self._pool = pool
        self._owner = owner  # which lasts only while it is held, and is where a new handle finds this stream
        self._address = address
        self._silence = silence
        self.subscribers = AsyncSubscribers(first, self._end)
        self._stand_in: AsyncStandIn | None = None
        self._lock = threading.RLock()
        self._retry_now = Signal()
        self._reconnects = retry.Reconnects()
        self._last_id: str | None = None
        self._frames = 0
        """How many this connection has brought."""
        self._gave_way = False
        self._has_woken = False
        with self._lock:  # which holds the new thread back until it can be stopped
            self._worker = Worker(self._read)
            pool.streams.add(self)

    @property
    def is_optional(self) -> bool:
        return self.subscribers.are_optional

    def add(self, http: AsyncTransport, buffer: AsyncEventBuffer, silence: float) -> bool:
        """Return False if the stream has ended, or runs with another `api_key` or another limit on silence."""
        if http.api_key != self._http.api_key or silence != self._silence:
            return False
        with self._lock:
            if not self.subscribers.add(buffer):
                return False
            if not self.subscribers.is_live:
                self._reconnects = retry.Reconnects()
                self._retry_now.set()
            self._stop_lingering()
        return True

    def linger_after(self, leaving: AsyncEventBuffer) -> None:
        """Stay open for a while if this subscriber is the last."""
        with self._lock:
            if self._stand_in is None and len(self._pool.lingering) < MOST_LINGERING:
                stand_in = AsyncStandIn(self.subscribers, self._http.clock, self._pool.lingering, self._address.on_stop)
                self._stand_in = stand_in if stand_in.take_over_from(leaving) else None

    def close(self) -> None:
        self.subscribers.remove_all()

    async def join(self) -> None:
        """Wait until the connection is closed, unless other subscribers keep it."""
        if self.subscribers.is_empty:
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
        if self._connection:
            self._connection.cancel(partial(failures.stream_ended, reason))

    def _end(self) -> None:
        self._http.cancellation.cancel(partial(failures.stream_ended, "it is closed"))
        with self._lock:
            self._worker.cancel()
        self._retry_now.set()

    def _stop_lingering(self) -> None:
        if stand_in := self._stand_in:
            self._stand_in = None
            stand_in.leave()

    async def _read(self) -> None:
        clock = self._http.clock
        try:
            while True:
                began_at = clock.now()
                try:
                    await self._connect()
                except ApiError as error:
                    delay = self._on_failure(error, clock.now() - began_at)
                    if self.subscribers.is_empty:
                        return
                    retry.log_retry(error, delay)
                await self._retry_now.wait(clock.real_seconds(delay))
        except Exception as error:
            self.subscribers.remove_all(error)
        finally:
            self.close()
            self._pool.streams.discard(self)
            self._owner = None

    def _on_failure(self, error: ApiError, lasted: float) -> float:
        """Return the pause before the next connection. Subscribers that need the events get an error that is final."""
        delay = self._reconnects.after(self._frames, lasted)
        if self._reconnects.exhausted or not retry.is_transient(error):
            self.subscribers.fail_those_in_need(error)
        if not self._retry_now.is_set():
            self.subscribers.let_the_optional_go_on()
        return max(delay, GIVE_WAY_SECONDS) if self._gave_way else delay

    async def _connect(self) -> NoReturn:
        """Read one connection to its end, and raise the reason for that."""
        self._retry_now.clear()
        self._frames = 0
        self._gave_way = False
        self._http.cancellation.check()
        if BLOCKS_THREADS and self._pool.users_client and self._pool.users_client.speaks_http2 and self.is_optional:
            raise failures.stream_ended("a thread that waits on an HTTP/2 connection would stall its other requests")
        runtime = self._address.runtime
        follows_a_wake = self._has_woken
        self._has_woken = False
        reason = "the sandbox has no address"
        try:
            if runtime:
                await self._listen_to(runtime)
        except ApiError as error:
            if error.status != 404 and not (self.subscribers.have_newcomer and retry.missed_runtime(error)):
                raise
            reason = error.message
        await self._find_runtime(runtime)
        if (self._has_woken or self._address.runtime != runtime) and not follows_a_wake:
            self._retry_now.set()
        raise failures.stream_ended(reason)

    async def _listen_to(self, runtime: Runtime) -> NoReturn:
        http = evolve(self._http.cancellable(), on_send=self._on_send)
        self._connection = http.cancellation
        self.is_queued = not http.event_transport
        call = api.stream_events(runtime.sandbox_id, last_event_id=self._last_id)
        receive = partial(self._receive, http.cancellation, runtime.runtime_session_id)
        try:
            await read_connection(http, call, self._silence, receive, lambda: self.is_optional)
        finally:
            self.is_queued = False
            with self._lock:
                self.subscribers.on_disconnected()
                self._stop_lingering()
        raise failures.stream_ended("the server closed it")

    def _on_send(self) -> None:
        self.is_queued = False

    async def _find_runtime(self, stale: Runtime | None) -> None:
        self._http.cancellation.check()
        # Only a new subscriber may wake the sandbox: for the others, someone has stopped it on purpose.
        if self.subscribers.have_newcomer:
            await self._address.wake(self._http)
            self._has_woken = True
            return
        found = await self._address.locate(self._http, stale)
        if found.asleep or found.failure:
            raise found.failure or failures.stream_ended(f"the session is {found.asleep}")

    async def _receive(self, connection: Cancellation, conversation_id: str, frames: Sequence[Frame]) -> None:
        data, size = [], 0
        for frame in frames:
            self._last_id = frame.id or self._last_id
            data.append(frame.data)
            size += len(frame.data)
        is_first = not self._frames
        self._frames += len(data)
        if is_first:
            await sleep(self._http.clock.real_seconds(SETTLE_SECONDS))
            self.subscribers.on_connected(data, conversation_id)
        elif not self.subscribers.put(data, size, conversation_id, self._http.clock.now()):
            await self.subscribers.wait_for_room(connection)
