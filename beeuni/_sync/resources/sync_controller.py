# Generated from beeuni/_async/resources/sync_controller.py by `make generate`. Do not edit.
"""A view of a conversation that stays current by polling."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Self, TypeAlias

from attrs import evolve

from ..._concurrency.threads import MaybeAwaitable, Semaphore, Signal, Work, Worker, finish, resolve
from ..._core import checks
from ..._core.http import retry
from ...errors import ApiError, BeeuniError
from ...helpers import is_sandbox_not_ready_error
from ...transcript import SyncSnapshot
from ...types import Runtime
from ..http.spare_token import SpareToken
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .history import Window

SyncListener: TypeAlias = Callable[[SyncSnapshot], MaybeAwaitable[object]]
"""Is given each new state of a sync controller."""

BUSY_POLL, IDLE_POLL = 2.0, 10.0
LONGEST_RETRY = 15.0
GONE = (404, 410)


class SyncController:
    """Keeps a conversation's messages and status current without a stream. Get one from `session.sync_controller()`.

    Within its `with` block it polls: every 2 s during a turn, every 10 s otherwise, and 1 to 15 s after a failure.
    It stays with the sandbox that it first reached. A 404 or 410 keeps the messages, and stops the polling until a
    `reconcile()` succeeds. Under a rate limit it polls only as often as other requests leave room for.
    """

    def __init__(self, http: Transport, sandbox: SandboxRef, child: str | None) -> None:
        self._http = http
        self._sandbox = sandbox
        self._child = child
        self._window: Window | None = None
        self._snapshot = SyncSnapshot()
        self._listeners: dict[object, SyncListener] = {}
        self._reading = Semaphore(1)
        self._closed = Signal()
        self._poller: Worker | None = None

    def get_snapshot(self) -> SyncSnapshot:
        """Return what is known now. Makes no request."""
        return self._snapshot

    def subscribe(self, listener: SyncListener) -> Callable[[], object]:
        """Call `listener` with each new snapshot, and return a function that ends that. Its errors are logged."""
        key = object()
        self._listeners[key] = checks.function("listener", listener)
        return lambda: self._listeners.pop(key, None)

    def reconcile(self) -> SyncSnapshot:
        """Read the status and the newest messages now: 10 at first, and later all that are new. Raises `ApiError`."""
        with self._http.operation() as http:
            return self._read(http, Window.refresh)

    def load_older(self) -> SyncSnapshot:
        """Add the 100 messages before those that are loaded, if there are any. Raises `ApiError`."""
        with self._http.operation() as http:
            return self._read(http, Window.extend)

    def close(self) -> None:
        """Stop polling. The last snapshot stays readable."""
        self._closed.set()
        self._listeners.clear()
        if self._poller:
            self._poller.cancel()

    def __enter__(self) -> Self:
        if self._poller or self._closed.is_set():
            raise RuntimeError("a sync controller is entered once; call sync_controller() for another")
        self.reconcile()
        self._poller = Worker(self._poll)
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
        if self._poller:
            finish(partial(self._poller.join, 1))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(session_id={self._sandbox.ids[1]!r}, freshness={self._snapshot.freshness!r})"

    def _read(self, http: Transport, work: Callable[[Window, Transport], Work[None]]) -> SyncSnapshot:
        def first_read(runtime: Runtime) -> Window:
            window = Window(runtime, self._child)
            work(window, http)
            return window

        failure = None
        self._reading.acquire()
        before = after = self._snapshot
        try:
            if window := self._window:
                work(window, http)
            else:  # only the first read may wake the sandbox, or look for it elsewhere
                self._window = window = self._sandbox.use(http, first_read)
            after = evolve(before, messages=tuple(window.messages), has_older=not window.cursors.exhausted)
            if work is Window.refresh:
                after = evolve(after, status=window.status, freshness="fresh", error=None)
        except ApiError as error:
            failure = error
            after = evolve(before, freshness="loading" if is_sandbox_not_ready_error(error) else "error", error=error)
        finally:
            self._snapshot = after  # before the next read may begin, or an older snapshot could replace a newer
            self._reading.release()
        if after != before:
            self._notify()
        if failure:
            raise failure
        return after

    def _notify(self) -> None:
        for listener in list(self._listeners.values()):
            try:
                resolve(listener(self._snapshot))
            except Exception:
                retry.log.exception("a listener of the sync controller raised")

    def _poll(self) -> None:
        backoff = put_off = 0.0
        spare_token = SpareToken(self._http.limiter)
        with closing(spare_token), suppress(BeeuniError):  # the client was closed
            while not self._http.cancellation.is_cancelled:
                status = self._snapshot.status
                pause = put_off or backoff or (BUSY_POLL if status and status.type != "idle" else IDLE_POLL)
                if self._closed.wait(self._http.clock.real_seconds(pause)):
                    return
                if self._snapshot.error and self._snapshot.error.status in GONE:
                    continue
                if put_off := spare_token.seconds_left():
                    continue
                try:
                    self._read(self._http.within(), Window.refresh)
                    backoff = 0
                except ApiError:
                    backoff = min(backoff * 2 or 1, LONGEST_RETRY)
