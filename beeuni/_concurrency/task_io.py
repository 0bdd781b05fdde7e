"""Ends a request that is blocked, on asyncio. `thread_io` does so for blocking code."""

import asyncio
import functools
import math
import socket
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import anyio
import httpx

from .tasks import Work, call_on, finish, spawn

T = TypeVar("T")

# asyncio allocates 256 KiB for each read of a socket. Until a larger block has been freed once, glibc maps and unmaps
# every one of them, which costs three times the read itself.
bytes(2**19)


class InterruptedRequestError(httpx.ReadTimeout):
    """A task's interruption takes effect a moment late, when its reader may have paused the timer."""


class Interruptible(Generic[T]):
    """One request, which ends when `time_left` runs out, when any thread interrupts it, or with its caller.

    Each of those cancels one anyio scope. httpcore shields its clean-up from that, and not from `Task.cancel()`, so
    the request has a task of its own, which the caller's cancellation never reaches directly.
    """

    _result: T
    _error: Exception | None = None

    def __init__(self, time_left: Callable[[], float]) -> None:
        self._time_left = time_left
        self._loop = asyncio.get_running_loop()
        self._scope, self._shield = anyio.CancelScope(), anyio.CancelScope()
        self._timer: asyncio.TimerHandle | None = None

    def interrupt(self) -> None:
        call_on(self._loop, self._scope.cancel)

    async def run(self, work: Callable[[], Work[T]]) -> T:
        """Return the work's result. Raises `httpx.ReadTimeout` if it is interrupted or out of time."""
        task = spawn(self._run_in_scope(work))
        self._check_time()
        try:
            await asyncio.shield(task)
        except asyncio.CancelledError:
            self._scope.cancel()
            await finish(functools.partial(asyncio.wait, [task]))
            raise
        finally:
            if self._timer:
                self._timer.cancel()
        if self._error:
            raise self._error
        return self._result

    def defer(self, is_deferred: bool) -> None:
        """Hold an interruption back, or let it through again."""
        if self._shield.shield != is_deferred:
            self._shield.shield = is_deferred

    def share_connection(self) -> None:
        """Other requests use this one's connection too. That only matters in blocking code."""

    async def _run_in_scope(self, work: Callable[[], Work[T]]) -> None:
        try:
            with self._scope, self._shield:
                self._result = await work()
                return
            raise InterruptedRequestError("interrupted")
        except Exception as error:
            self._error = error

    def _check_time(self) -> None:
        if (left := self._time_left()) <= 0:
            self._scope.cancel()
        elif left < math.inf:
            self._timer = self._loop.call_later(left, self._check_time)


def interruptible(operation: Callable[..., Any], connected: socket.socket, *arguments: Any, **options: Any) -> Any:
    """Make a read or a write of a socket. A task can be cancelled in any of them."""
    return operation(*arguments, **options)
