"""The connections of one client in one process and event loop."""

from __future__ import annotations

import functools
import os
import ssl
from typing import Protocol

import httpx
from attrs import Factory, define

from beeuni_client import models

from ..._concurrency.tasks import Semaphore, Signal
from ...errors import ApiError

# Each request costs time for every connection and every waiter in its pool, so calls queue outside it.
CALLS_AT_ONCE = 16


class Listener(Protocol):
    def close(self) -> object: ...
    def on_host_signal(self, *, drop: bool) -> None: ...
    async def join(self) -> None: ...


@define
class SharedStart:
    """A `/start` request in flight, for every caller that wants the same session."""

    done: Signal = Factory(Signal)
    outcome: models.StartResult | ApiError | None = None


@functools.cache
def ssl_context(*certificate_settings: str | None) -> ssl.SSLContext:
    """Loading certificates takes most of a client's start-up, so do it once for each setting."""
    return httpx.create_ssl_context()


class AsyncPools:
    """Short calls get a small pool. Streams, long polls and transfers get an uncapped one, and starve nothing."""

    def __init__(self, http_client: httpx.AsyncClient | None) -> None:
        self._users_client = http_client
        self._clients: dict[tuple[bool, bool], httpx.AsyncClient] = {}
        self.slots = Semaphore(CALLS_AT_ONCE)
        # httpcore gives one idle connection to a whole burst of requests, which then lose it one at a time.
        # So a long call that finds no slot takes a fresh connection.
        self.long_slots = Semaphore(CALLS_AT_ONCE)
        self.starts: dict[tuple[str, str], SharedStart] = {}
        self.listeners: set[Listener] = set()

    def client(self, *, long: bool, fresh: bool = False) -> httpx.AsyncClient:
        """A `fresh` connection is never a reused one, whose socket httpx would not show before the reply."""
        if client := self._users_client or self._clients.get((long, fresh)):
            return client
        verify = ssl_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0 if fresh else CALLS_AT_ONCE)
        return self._clients.setdefault((long, fresh), httpx.AsyncClient(verify=verify, limits=limits))

    async def close(self) -> None:
        listeners = list(self.listeners)
        for listener in listeners:
            listener.close()
        for listener in listeners:
            await listener.join()
        for client in self._clients.values():
            await client.aclose()
