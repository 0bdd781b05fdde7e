"""Ends a request that is blocked, in blocking code. `task_io` does so on asyncio."""

import functools
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

import httpx

from .deadline import socket_timeout

T = TypeVar("T")

_current: ContextVar["Interruptible[Any] | None"] = ContextVar("request", default=None)


class Interruptible(Generic[T]):
    """One request, which ends when `time_left` runs out or when any thread interrupts it.

    Only a shutdown of its socket wakes a blocked thread, and httpx does not say which connection a request takes.
    So the reads and writes of each connection are wrapped as it opens: they tell the request that is using them.
    """

    def __init__(self, time_left: Callable[[], float]) -> None:
        self._time_left = time_left
        self._interrupted = False
        self._owns_connection = True
        self._socket: socket.socket | None = None
        self._lock = threading.RLock()  # so that a connection is never cut once the next request has it

    def interrupt(self) -> None:
        with self._lock, suppress(OSError):
            self._interrupted = True
            if self._socket:
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # a TLS socket's own method drops the TLS first

    def run(self, work: Callable[[], T]) -> T:
        """Return the work's result. Raises `httpx.ReadTimeout` if it is interrupted or out of time."""
        outer = _current.set(self)
        try:
            return work()
        finally:
            self._owns_connection = False
            _current.reset(outer)

    def on_trace(self, step: str, details: dict[str, Any]) -> None:
        if step.endswith((".connect_tcp.complete", ".start_tls.complete")):
            _wrap(details["return_value"])
        elif step.startswith("http2."):
            self._owns_connection = False

    def on_response(self, response: httpx.Response) -> None:
        """Catch up on a connection that the user's own request had opened."""
        if self._owns_connection and (stream := response.extensions.get("network_stream")):
            _wrap(stream)

    def _wait(self, operation: Callable[..., Any], connected: socket.socket, argument: object) -> Any:
        self._socket = connected
        try:
            if not self._interrupted and (left := self._time_left()) > 0:
                result = operation(argument, socket_timeout(left))
                if not self._interrupted:  # or else the shutdown would pass for the end of the body
                    return result
        finally:
            with self._lock:
                self._socket = None
        raise httpx.ReadTimeout("interrupted")


def _wrap(stream: Any) -> None:
    """Takes an `httpcore.NetworkStream`."""
    if not isinstance(stream.read, functools.partial):
        connected = stream.get_extra_info("socket")
        stream.read = functools.partial(_for_current_request, stream.read, connected)
        stream.write = functools.partial(_for_current_request, stream.write, connected)


def _for_current_request(
    operation: Callable[..., Any], connected: socket.socket, *arguments: Any, **options: Any
) -> Any:
    request = _current.get()
    if request and request._owns_connection and arguments:
        return request._wait(operation, connected, arguments[0])
    return operation(*arguments, **options)
