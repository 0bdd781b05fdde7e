"""Runs the application on uvicorn, in a thread with its own event loop."""

from __future__ import annotations

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..rate_limit import RateLimit
from ..traffic import Exchange
from .app import App
from .limiting import Limiting
from .platform import Platform
from .routes import ROUTES
from .store import store_of

T = TypeVar("T")

KEEP_ALIVE_SECONDS = 120
TURNS_TO_REGISTER = 4


class Host:
    def __init__(
        self, platform: Platform, port: int, on_exchange: Callable[[Exchange], object] | None, rate_limit: RateLimit
    ) -> None:
        self.platform = platform
        self._rate_limit = rate_limit
        self.operations = sorted(route.operation for route in ROUTES)
        self._app = App(platform, on_exchange)
        self.log = self._app.log
        self._port = port
        self._started: Future[None] = Future()
        self._stopping: Future[None] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="beeuni-server", daemon=True)

    @property
    def origin(self) -> str:
        if not self._started.done():
            raise RuntimeError("the server is not running: use it as `with LocalServer() as server`")
        return f"http://127.0.0.1:{self._port}"

    def start(self) -> None:
        self._thread.start()
        try:
            self._started.result()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if not self._stopping.done():
            self._stopping.set_result(None)
        self._thread.join()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine on the server's loop, from another thread, and wait for it."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function on the server's thread, which alone may change the server's state."""

        async def work() -> T:
            return function(*arguments)

        return function(*arguments) if threading.current_thread() is self._thread else self.run(work())

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            # Storage is an origin of its own, as it is for the service.
            with _listening(self._port) as api, _listening(0) as storage, closing(store_of(self.platform)) as store:
                self._port, self._app.storage_port = api.getsockname()[1], storage.getsockname()[1]
                store.origin = f"http://127.0.0.1:{self._app.storage_port}"
                await self.platform.open()
                try:
                    await self._serve_on(api, storage)
                finally:
                    await self.platform.close()
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)

    async def _serve_on(self, *listeners: socket.socket) -> None:
        connections = self._app.connections

        class Protocol(H11Protocol):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                self.logger = QUIET
                self.access_log = False  # a storage URL holds its signature
                self.peer = transport.get_extra_info("peername")
                connections[self.peer] = transport

            def connection_lost(self, error: Exception | None) -> None:
                connections.pop(self.peer, None)
                super().connection_lost(error)

        config = uvicorn.Config(
            Limiting(self._app, self._rate_limit),
            interface="asgi3",
            http=Protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        config.load()
        # uvicorn's own loop polls ten times a second, which would slow every test's start and end.
        state = uvicorn.server.ServerState()
        servers = [
            await self._loop.create_server(lambda: Protocol(config, state, {}), sock=listener, backlog=4096)
            for listener in listeners
        ]
        self._started.set_result(None)
        await asyncio.wrap_future(self._stopping)
        # asyncio leaks a connection that it accepted just before its server closed, so those register first.
        for listener in listeners:
            with suppress(NotImplementedError):  # Windows' loop has no readers
                self._loop.remove_reader(listener)
        for _ in range(TURNS_TO_REGISTER):
            await asyncio.sleep(0)
        for server in servers:
            server.close()
        for connection in list(connections.values()):
            connection.abort()
        for task in state.tasks:
            task.cancel()
        await asyncio.gather(*state.tasks, return_exceptions=True)


@contextmanager
def _listening(port: int) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("127.0.0.1", port))
        listener.listen(4096)
        yield listener


# Faults end replies on purpose, which uvicorn would log as errors. Crashes still show.
QUIET = logging.getLogger("beeuni.testing.http")
QUIET.addFilter(lambda record: record.exc_info is not None)
