"""Ends a request that is blocked, in blocking code. `task_io` does so on asyncio."""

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


class InterruptedRequestError(httpx.ReadTimeout):
    """Tells an interruption from the timeout of a request that the user's callback made."""


class Interruptible(Generic[T]):
    """One request, which ends when `time_left` runs out or when any thread interrupts it.

    Only a shutdown of its socket wakes a blocked thread, so its reads and writes go through `interruptible`.
    """

    def __init__(self, time_left: Callable[[], float]) -> None:
        self._time_left = time_left
        self._interrupted = False
        self._owns_connection = True
        self._socket: socket.socket | None = None
        self._lock = threading.RLock()  # so that a connection is never cut once the next request has it

    def interrupt(self) -> None:
        with self._lock, suppress(OSError, ValueError):  # it is closed already
            self._interrupted = True
            if self._socket:
                _shut_down(self._socket)

    def run(self, work: Callable[[], T]) -> T:
        """Return the work's result. Raises `httpx.ReadTimeout` if it is interrupted or out of time."""
        outer = _current.set(self)
        try:
            return work()
        finally:
            self._owns_connection = False
            _current.reset(outer)

    def defer(self, is_deferred: bool) -> None:
        """A thread is interrupted only in a read or a write, so there is nothing to hold back."""

    def share_connection(self) -> None:
        """Other requests use this one's connection too, so it must not be cut."""
        self._owns_connection = False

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
        raise InterruptedRequestError("interrupted")


def _shut_down(connected: socket.socket) -> None:
    """Go by the descriptor: a TLS socket's own method drops the TLS first, and eventlet's has no other."""
    plain = socket.SocketType(fileno=connected.fileno())
    try:
        plain.shutdown(socket.SHUT_RDWR)
    finally:
        plain.detach()


def interruptible(operation: Callable[..., Any], connected: socket.socket, *arguments: Any, **options: Any) -> Any:
    """Make a read or a write of a socket, which ends if the request that this thread is making does."""
    request = _current.get()
    if request and request._owns_connection and arguments:
        return request._wait(operation, connected, arguments[0])
    return operation(*arguments, **options)
