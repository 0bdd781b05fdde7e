"""Primitives for asyncio. `threads` has the blocking twin of each."""

import asyncio
import functools
import inspect
import os
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Generic, ParamSpec, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
P = ParamSpec("P")
Manager = TypeVar("Manager", bound=AbstractAsyncContextManager[Any, None])

MaybeAwaitable: TypeAlias = T | Awaitable[T]
Work: TypeAlias = Coroutine[Any, Any, T]
"""What calling one of the SDK's own async functions gives."""
Place: TypeAlias = asyncio.AbstractEventLoop | None
"""Where work runs, so that another thread can start some there. None means `here()`."""
here = asyncio.get_running_loop
sleep = asyncio.sleep

# The loop holds tasks weakly.
_running: set[asyncio.Task[Any]] = set()


def _spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def _call_on(loop: asyncio.AbstractEventLoop, function: Callable[[], object]) -> None:
    if asyncio._get_running_loop() is loop:
        function()
    else:
        with suppress(RuntimeError):  # a closed loop has nothing left to wake
            loop.call_soon_threadsafe(function)


async def resolve(value: MaybeAwaitable[T], timeout: float | None = None) -> T:
    """Take what a user's callback returned. Raises `TimeoutError` if awaiting it outlasts `timeout`."""
    if not inspect.isawaitable(value):
        return value
    async with asyncio.timeout(timeout):
        return await value


def detach(value: MaybeAwaitable[object], place: Place) -> None:
    """Let what a user's callback returned run on its own."""
    if inspect.isawaitable(value):
        _call_on(place or here(), lambda: _spawn(resolve(value)))


async def offload(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function that blocks, such as on a disk."""
    return await asyncio.to_thread(function, *args, **kwargs)


async def cancel_once(work: Callable[[], Work[T]], discard: Callable[[T], Work[None]] | None = None) -> T:
    """Run `work` so that it sees one cancellation at most: a second one leaks an httpcore connection.

    `discard` is given a result that came too late for the caller.
    """

    async def wind_up() -> None:
        # So does one at the checkpoint between connecting and sending. Wait for real I/O, which anyio tells this way.
        while not task.done() and getattr(task, "_fut_waiter", True) is None:
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        if not task.cancelled() and not task.exception() and discard:
            await discard(task.result())

    task = _spawn(work())
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await finish(wind_up)
        raise


async def finish(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Run clean-up to its end, even if the caller is cancelled meanwhile."""
    return await asyncio.shield(_spawn(work()))


class Signal:
    """A flag that any thread may set, and that tasks wait for."""

    def __init__(self) -> None:
        self._set = False
        self._waiters: set[asyncio.Future[None]] = set()

    def is_set(self) -> bool:
        return self._set

    def set(self) -> None:
        self._set = True
        for waiter in list(self._waiters):
            _call_on(waiter.get_loop(), functools.partial(self._wake, waiter))

    def clear(self) -> None:
        self._set = False

    async def wait(self, timeout: float | None = None) -> bool:
        loop = asyncio.get_running_loop()
        waiter = loop.create_future()
        timer = None if timeout is None else loop.call_later(timeout, self._wake, waiter)
        self._waiters.add(waiter)
        try:
            if not self._set:
                await waiter
        finally:
            self._waiters.discard(waiter)
            if timer:
                timer.cancel()
        return self._set

    @staticmethod
    def _wake(waiter: asyncio.Future[None]) -> None:
        if not waiter.done():
            waiter.set_result(None)


class Semaphore:
    def __init__(self, value: int) -> None:
        self._semaphore = asyncio.Semaphore(value)
        self.release = self._semaphore.release

    async def acquire(self, timeout: float | None = None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                return await self._semaphore.acquire()
        return False


class Worker:
    """Work that runs beside its starter."""

    def __init__(self, work: Callable[[], Coroutine[Any, Any, None]], place: Place = None) -> None:
        self._loop = place or here()
        self._task: asyncio.Task[None] | None = None
        self._cancelled = False
        _call_on(self._loop, functools.partial(self._start, work))

    def cancel(self) -> None:
        """Interrupt the work, from any thread."""
        if not self._cancelled:
            self._cancelled = True
            _call_on(self._loop, lambda: self._task and self._task.cancel())

    async def join(self, timeout: float | None = None) -> None:
        while self._task is None:  # another thread has asked the loop to start it
            await sleep(0)
        await asyncio.wait([self._task], timeout=timeout)

    def _start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._task = _spawn(work())
        if self._cancelled:
            self._task.cancel()


class Closeable(Protocol):
    async def close(self) -> None: ...


Resource = TypeVar("Resource", bound=Closeable)


class Local(Generic[Resource]):
    """One resource for each process and event loop, made on first use and closed with the loop."""

    def __init__(self, make: Callable[[], Resource]) -> None:
        self._make = make
        self._held: dict[tuple[int, object], tuple[Resource, AsyncGenerator[None, None]]] = {}

    async def get(self) -> Resource:
        key = (os.getpid(), asyncio.get_running_loop())
        if key not in self._held:
            resource = self._make()
            self._held[key] = resource, self._hold(self._held, key, resource)
            await anext(self._held[key][1])
        return self._held[key][0]

    def in_process(self) -> list[Resource]:
        return [held[0] for (pid, _), held in list(self._held.items()) if pid == os.getpid()]

    async def close(self) -> None:
        if held := self._held.get((os.getpid(), asyncio.get_running_loop())):
            await held[1].aclose()

    @staticmethod
    async def _hold(held: dict[Any, Any], key: object, resource: Closeable) -> AsyncGenerator[None, None]:
        # A loop closes its async generators before it ends, and that is its only shutdown hook.
        try:
            yield
        finally:
            del held[key]
            await resource.close()


class Done:
    """What a method returns when it has nothing to wait for: awaiting it is optional."""

    def __await__(self) -> Generator[None, None, None]:
        yield from ()


DONE = Done()


class Opening(Coroutine[Any, Any, Manager]):
    """A coroutine whose result is a context manager: use it with `await` or with `async with`."""

    def __init__(self, work: Coroutine[Any, Any, Manager]) -> None:
        self._work = work

    def __await__(self) -> Generator[Any, None, Manager]:
        return self._work.__await__()

    def send(self, value: Any) -> Any:
        return self._work.send(value)

    def throw(self, *error: Any) -> Any:
        return self._work.throw(*error)

    def close(self) -> None:
        self._work.close()

    async def __aenter__(self) -> Manager:
        self._opened = await self._work
        await self._opened.__aenter__()
        return self._opened

    async def __aexit__(self, *error: Any) -> None:
        await self._opened.__aexit__(*error)


def opening(method: Callable[P, Coroutine[Any, Any, Manager]]) -> Callable[P, Opening[Manager]]:
    """Let `async with method()` stand for `async with await method()`."""

    @functools.wraps(method)
    def open_(*args: P.args, **kwargs: P.kwargs) -> Opening[Manager]:
        return Opening(method(*args, **kwargs))

    return open_
