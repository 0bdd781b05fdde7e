# Generated from beeuni/_async/http/pool.py by `make generate`. Do not edit.
"""The connections of one client in one process and event loop, and what its calls share there."""

from __future__ import annotations

import functools
import os
import ssl
import threading
import time
import weakref
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import httpx

from ..._concurrency.threads import SharedTimer
from ..._core.http import failures, proxies
from ..._core.stream.pacing import Pacer
from . import descriptors
from .slots import Slots
from .users_client import NoCookies, UsersClient

T = TypeVar("T")

# httpx uses no connection again that has been idle for longer.
IDLE_SECONDS = 5.0
MOST_IDLE = 32


class OpenStream(Protocol):
    """What the pool needs of an event stream."""

    @property
    def is_optional(self) -> bool: ...
    def give_up_connection(self) -> bool: ...
    def reconnect(self, *, drop: bool) -> None: ...
    def close(self) -> None: ...
    def join(self) -> None: ...


@functools.cache
def ssl_context(*certificate_settings: str | None) -> ssl.SSLContext:
    """Loading certificates takes most of a client's start-up, so do it once for each setting."""
    return httpx.create_ssl_context()


class IdleClient(NamedTuple):
    client: httpx.Client
    origin: tuple[str, bytes]
    since: float


class Pool:
    """Lends each request an httpx client with one connection, or else the user's own client.

    In one large httpx pool every request would cost time for each open stream.
    """

    def __init__(self, http_client: httpx.Client | None) -> None:
        self.slots = Slots()
        self.pacer, self.timer = Pacer(), SharedTimer()
        self.streams: set[OpenStream] = set()
        self.lingering: set[Callable[[], None]] = set()
        """Each ends a stream that is open only in case another turn follows."""
        self.users_client = UsersClient(http_client) if http_client else None
        self._idle: list[IdleClient] = []
        """Oldest first."""
        self._clients: weakref.WeakSet[httpx.Client] = weakref.WeakSet()
        """Those that are lent, too."""
        self._shared: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self._lock = threading.RLock()
        self._closed = False

    @functools.cached_property
    def has_direct_connections(self) -> bool:
        """Whether the connections are the SDK's own, with no second layer of TLS to a proxy."""
        try:
            return not self.users_client and all(url.scheme != "https" for url in proxies.from_environment().values())
        except ValueError:  # `borrow` reports a malformed proxy, where a request would use it
            return False

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the one object for `key`, which lasts for as long as anyone holds it."""
        with self._lock:
            return cast("T", self._shared.get(key) or self._shared.setdefault(key, make()))

    def borrow(self, url: httpx.URL, *, fresh: bool) -> httpx.Client:
        """With `fresh`, leave the open connections to other calls."""
        with self._lock:
            for idle in () if fresh else reversed(self._idle):
                if idle.origin == (url.scheme, url.netloc):
                    self._idle.remove(idle)
                    return idle.client
            # Other threads wait for this. They would load the certificates too, or take the last descriptors.
            descriptors.prepare_for(len(self._clients))
            client = _new_client(url)
            self._clients.add(client)
            return client

    def give_back(self, url: httpx.URL, client: httpx.Client, *, reusable: bool) -> None:
        """Keep the client for the next request if it is `reusable`. Close those that have been idle for too long."""
        now = time.monotonic()
        with self._lock:
            if reusable and not self._closed:
                self._idle.append(IdleClient(client, (url.scheme, url.netloc), now))
                unwanted = []
            else:
                unwanted = [client]
            while self._idle and (len(self._idle) > MOST_IDLE or now - self._idle[0].since > IDLE_SECONDS):
                unwanted.append(self._idle.pop(0).client)
            self._clients.difference_update(unwanted)
        for each in unwanted:
            each.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        streams = list(self.streams)
        for stream in streams:
            stream.close()
        for stream in streams:
            stream.join()
        for each in idle:
            each.client.close()

    def make_room(self, *, is_urgent: bool) -> None:
        """Free a connection when they are short. Streams that linger go first, then those of turns, which can poll."""
        for end in (lingering := self.lingering.copy()):
            end()
        if is_urgent and not lingering:
            any(stream.give_up_connection() for stream in sorted(self.streams.copy(), key=_is_needed))


def _new_client(url: httpx.URL) -> httpx.Client:
    try:
        verify = ssl_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
    except OSError as cause:
        raise failures.bad_setup(f"SSL_CERT_FILE or SSL_CERT_DIR cannot be loaded: {cause}") from cause
    try:
        uses_proxies = not proxies.is_loopback(url.host) and bool(proxies.from_environment())
        return httpx.Client(verify=verify, cookies=NoCookies(), trust_env=uses_proxies)
    except (ValueError, ImportError, httpx.InvalidURL) as cause:
        raise failures.bad_setup(f"the proxy variables, such as NO_PROXY, cannot be used: {cause}") from None


def _is_needed(stream: OpenStream) -> bool:
    return not stream.is_optional
