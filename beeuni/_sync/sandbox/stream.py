# Generated from beeuni/_async/sandbox/stream.py by `make generate`. Do not edit.
"""Reads the event stream beside its consumer, and reconnects."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing

from beeuni_client import api, models

from ..._concurrency.threads import Signal, Worker, sleep
from ..._core import lifecycle, retry
from ..._core.decode import read_event
from ...errors import ApiError
from ...events import Event
from ..http.pool import Listener
from ..http.transport import Transport
from .address import Link
from .connection import Connection, DataFrame, Frame

SILENCE_TIMEOUT = 60.0
# The runtime greets a listener a moment before it has subscribed it.
SETTLE_SECONDS = 0.05
# Past this the reader stops, and the socket's flow control holds the server back.
MOST_BUFFERED_CHARACTERS = 2**18
JOIN_SECONDS = 1.0


class Feed:
    """With `tireless` it never gives up, for a consumer that can do without it."""

    def __init__(
        self,
        http: Transport,
        link: Link,
        *,
        silence: float = SILENCE_TIMEOUT,
        tireless: bool = False,
    ) -> None:
        self._http = http.within()
        self._link = link
        self._silence = silence
        self._tireless = tireless
        self.closed = False
        self.failure: Exception | None = None
        # The data of each frame. Building many events in one loop is faster than each between two reads.
        self._unread: deque[str] = deque()
        self._put_characters = self._taken_characters = 0
        self._opened, self._arrived, self._drained, self._retry_now = Signal(), Signal(), Signal(), Signal()
        self._heard_at: float | None = None
        self._last_id: str | None = None
        self._frames = 0
        self._connection: Connection | None = None
        self._worker: Worker | None = None
        self._listeners: set[Listener] = set()

    def open(self, timeout: float | None = None) -> None:
        """Start reading, and wait until no event can be missed. If that takes too long, a gap comes first."""
        self._listeners = (self._http.pools()).listeners
        self._listeners.add(self)
        self._worker = Worker(self._read)
        if not self._opened.wait(timeout) or self._heard_at is None:
            self._heard_at = self._http.clock.now()

    def take(self, timeout: float | None) -> Iterator[Event]:
        """Return all events that have arrived, waiting up to `timeout` for the first. Each is built as it is read."""
        self._arrived.clear()
        if not self._unread and not self.closed and not self.failure and timeout != 0:
            self._arrived.wait(timeout)
        taken = [self._unread.popleft() for _ in range(len(self._unread))]
        self._taken_characters += sum(map(len, taken))
        self._drained.set()
        return filter(None, map(read_event, taken))

    @property
    def is_spent(self) -> bool:
        return self.closed or (self.failure is not None and not self._unread)

    def wake(self) -> None:
        self._unread.append("")
        self._arrived.set()

    def close(self) -> None:
        self.closed = True
        self._listeners.discard(self)
        self.on_host_signal(drop=True)
        if self._worker:
            self._worker.cancel()
        for signal in (self._opened, self._arrived, self._drained):
            signal.set()

    def join(self) -> None:
        if self._worker:
            self._worker.join(JOIN_SECONDS)

    def on_host_signal(self, *, drop: bool) -> None:
        self._retry_now.set()
        if drop and (connection := self._connection):
            connection.drop()

    def _read(self) -> None:
        clock, reconnects = self._http.clock, retry.Reconnects()
        try:
            while not self.closed:
                self._retry_now.clear()
                began, self._frames = clock.now(), 0
                error = self._try_connection()
                if self.closed:
                    return
                delay = reconnects.after(self._frames, clock.now() - began)
                if not self._tireless and (reconnects.exhausted or not retry.is_transient(error)):
                    raise error
                retry.log_retry(error, delay)
                if self._tireless:
                    self._opened.set()
                self._retry_now.wait(clock.real_seconds(delay))
        except Exception as error:
            self.failure = error
        finally:
            self._listeners.discard(self)
            self._opened.set()
            self._arrived.set()

    def _try_connection(self) -> ApiError:
        """Read one connection to its end, and return the reason for that."""
        runtime = self._link.runtime
        try:
            if runtime is None:
                return retry.stream_ended("the sandbox is stopped")
            call = api.stream_events(runtime.sandbox_id, last_event_id=self._last_id)
            self._connection = Connection(self._http, call, self._silence)
            if not self.closed:
                with closing(self._connection.batches()) as batches:
                    for frames in batches:
                        if self._frames:
                            self._put(frames)
                        else:
                            self._greet(frames)
                        self._frames += len(frames)
                        while self._is_full():
                            self._drained.clear()
                            if self._is_full():
                                self._drained.wait()
        except ApiError as error:
            # Only the first connection may wake the sandbox: after that, someone stopped it on purpose.
            if error.status == 404 or (self._heard_at is None and retry.missed_runtime(error)):
                return self._resolve_again(error)
            return error
        return retry.stream_ended("the server closed it")

    def _resolve_again(self, error: ApiError) -> ApiError:
        stale = self._link.runtime
        try:
            if self._heard_at is not None:
                session = self._http.send(api.get_session(*self._link.ids))
                if session.status in lifecycle.ASLEEP:
                    return retry.stream_ended(f"the session is {session.status}")
            runtime = self._link.wake(self._http)
        except ApiError as wake_error:
            return wake_error
        if runtime != stale or self._heard_at is None:
            self._retry_now.set()
        return retry.stream_ended(error.message)

    def _greet(self, frames: Sequence[Frame]) -> None:
        """Take a connection's first frames, after a gap if there was one."""
        sleep(self._http.clock.real_seconds(SETTLE_SECONDS))
        if self._heard_at is not None:
            gap = models.StreamGapEvent(properties=models.Gap(seconds=self._http.clock.now() - self._heard_at))
            self._put([DataFrame(json.dumps(gap.to_dict()), None)])
        self._put(frames)
        self._opened.set()

    def _put(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self._last_id = frame.id or self._last_id
            self._put_characters += len(frame.data)
            self._unread.append(frame.data)
        self._heard_at = self._http.clock.now()
        # `take` clears the signal before it looks at the queue, so it cannot miss these.
        if not self._arrived.is_set():
            self._arrived.set()

    def _is_full(self) -> bool:
        return self._put_characters - self._taken_characters > MOST_BUFFERED_CHARACTERS and not self.closed
