# Generated from beeuni/_async/sandbox/owner.py by `make generate`. Do not edit.
"""The one owner of a sandbox, and a session handle's way to it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

from beeuni_client.types import Call

from ..._concurrency.deadline import Patience
from ..._concurrency.threads import Work
from ..._core.http import retry
from ..._core.sessions.boot import READY_TIMEOUT
from ..._core.turn.memory import SessionMemory
from ...errors import ApiError
from ...types import Runtime
from ..http.pool import Pool
from ..http.transport import Transport
from .address import Address, is_asleep
from .requests import SharedRequests

if TYPE_CHECKING:
    from .buffer import EventBuffer
    from .stream import SharedStream

T = TypeVar("T")


class Sandbox:
    """Holds what the callers of one session share: its address, its event stream and its polling.

    There is one for each client, event loop, credential and session.
    """

    def __init__(self, pool: Pool, ids: tuple[str, str]) -> None:
        self.requests = SharedRequests()
        self.address = Address(ids, self.requests)
        self._pollers: set[object] = set()
        self._pool = pool
        self._streams: list[SharedStream] = []
        self._lock = threading.Lock()

    @property
    def has_several_pollers(self) -> bool:
        return len(self._pollers) > 1

    def add_poller(self, poller: object) -> None:
        self._pollers.add(poller)

    def remove_poller(self, poller: object) -> None:
        self._pollers.discard(poller)
        if not self.has_several_pollers:
            self.requests.forget()

    def subscribe(self, http: Transport, buffer: EventBuffer, silence: float) -> SharedStream:
        """Have a stream fill `buffer`.

        Two `api_key` functions get a stream each, even if they give one token now: they may not when it reconnects.
        """
        from .stream import SharedStream  # a script that reads no events should not load the parser

        with self._lock:
            for stream in self._streams:
                if stream.add(http, buffer, silence):
                    return stream
            stream = SharedStream(http, self._pool, self, self.address, silence, buffer)
            self._streams = [stream, *(each for each in self._streams if not each.subscribers.is_empty)]
            return stream


class WakeWatcher(Protocol):
    @property
    def is_watching(self) -> bool: ...

    def on_waking(self, sandbox: SandboxRef) -> None: ...


class SandboxRef:
    """Finds the owner for each call of a session handle, since the handle may serve several loops and tokens."""

    def __init__(self, ids: tuple[str, str], created_at: float | None, watcher: WakeWatcher | None = None) -> None:
        self.ids = ids
        self._created_at = created_at
        self._watcher = watcher
        self._latest: Sandbox | None = None
        self._memory = SessionMemory()
        self._shares_memory = False

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def runtime(self) -> Runtime | None:
        """The address that this handle's last call knew."""
        return self._latest.address.runtime if self._latest else None

    def doubt(self) -> None:
        """The runtime may restart, so have the next call wait for it."""
        if self._latest:
            self._latest.address.in_doubt = True

    def memory(self, http: Transport) -> SessionMemory:
        """Return what this client remembers of the session, for this API key.

        If the key comes from a function, it is only this handle's own until `recall` or `owner` has asked for the key.
        """
        if isinstance(http.api_key, str):
            self._share_memory(http, http.api_key)
        return self._memory

    def recall(self, http: Transport) -> SessionMemory:
        """Like `memory`, for a call that may be the handle's first."""
        if not self._shares_memory:
            self._share_memory(http, http.token())
        return self._memory

    def _share_memory(self, http: Transport, token: str) -> None:
        """Only a handle's first token counts: it serves one tenant, so a later one is that tenant's key, renewed."""
        if not self._shares_memory:
            key = token, frozenset(http.headers.items()), self.ids[1].lower()
            self._memory = http.memories.setdefault(key, self._memory)
            self._shares_memory = True

    def owner(self, http: Transport) -> Sandbox:
        pool, token = http.pool(), http.token()
        self._share_memory(http, token)

        def make() -> Sandbox:
            made = Sandbox(pool, self.ids)
            if known := self._latest and self._latest.address:  # a renewed token need not ask for the address again
                made.address.runtime, made.address.in_doubt = known.runtime, known.in_doubt
            made.address.created_at = known.created_at if known else self._created_at
            return made

        self._latest = owner = pool.shared((token, frozenset(http.headers.items()), self.ids), make)
        return owner

    def address(self, http: Transport) -> Address:
        return (self.owner(http)).address

    def ready(self, http: Transport, timeout: float = READY_TIMEOUT) -> Runtime:
        """Return the known runtime, or else wake it."""
        address = self._latest.address if self._latest and self._latest.address.is_sure else self.address(http)
        return address.runtime if address.runtime and address.is_sure else self.wake(http, timeout)

    def wake(self, http: Transport, timeout: float = READY_TIMEOUT) -> Runtime:
        """Ask the server even if the address is known, as the sandbox may have stopped or moved."""
        if self._watcher and self._watcher.is_watching:
            # The reply to a start need not say that it woke the sandbox, and may be lost.
            patient = http.within(Patience(timeout))
            if patient.retry(partial(is_asleep, patient, self.ids), retry.Backoff(http.clock, timeout)):
                self.on_waking()
        return (self.address(http)).wake_for_call(http, timeout)

    def on_waking(self) -> None:
        """The sandbox is off, and the next request may wake it."""
        if self._watcher:
            self._watcher.on_waking(self)

    def call(
        self,
        http: Transport,
        build: Callable[[Runtime], Call[T]],
        *,
        ready_timeout: float = READY_TIMEOUT,
        timeout: float | None = None,
        long: bool = False,
    ) -> T:
        """Send a call to the runtime."""
        with http.operation() as quiet:
            return self.use(
                quiet, lambda runtime: quiet.send(build(runtime), timeout=timeout, long=long), ready_timeout
            )

    def use(self, http: Transport, work: Callable[[Runtime], Work[T]], ready_timeout: float = READY_TIMEOUT) -> T:
        """Do some work on the runtime. If it has moved or is asleep, wake it and do the work again, once."""
        try:
            return work(self.ready(http, ready_timeout))
        except ApiError as error:
            if not retry.missed_runtime(error):  # only then is a repeat safe, as the runtime saw nothing of it
                raise
            retry.log_retry(error, 0)
        return work(self.wake(http, ready_timeout))
