"""Primitives for asyncio. `threads` has the blocking twin of each."""

import asyncio
import contextvars
import functools
import inspect
import os
import sys
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Generic, ParamSpec, Protocol, TypeAlias, TypeVar

import anyio

T = TypeVar("T")
P = ParamSpec("P")
Manager = TypeVar("Manager", bound=AbstractAsyncContextManager[Any, None])

MaybeAwaitable: TypeAlias = T | Awaitable[T]
Work: TypeAlias = Coroutine[Any, Any, T]
"""What calling one of the SDK's own async functions gives."""
Place: TypeAlias = tuple[asyncio.AbstractEventLoop, contextvars.Context]
"""A caller's loop and context variables, so that another thread can start work as if it were that caller."""
BLOCKS_THREADS = False
sleep = asyncio.sleep

# The loop holds tasks weakly.
_running: set[asyncio.Task[Any]] = set()


def _running_loop() -> asyncio.AbstractEventLoop:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        raise RuntimeError("AsyncBeeuni runs only on asyncio; on trio, use the blocking Beeuni in a thread") from None


def here() -> Place:
    return _running_loop(), contextvars.copy_context()


def spawn(work: Coroutine[Any, Any, T], context: contextvars.Context | None = None) -> asyncio.Task[T]:
    task = asyncio.create_task(work, context=context and context.copy())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def call_on(loop: asyncio.AbstractEventLoop, function: Callable[..., object], *arguments: object) -> None:
    """Call a function on the loop's thread, at once if this is that thread."""
    try:
        running = asyncio.get_running_loop()
    except RuntimeError:
        running = None
    if running is loop:
        function(*arguments)
    else:
        with suppress(RuntimeError):  # a closed loop has nothing left to wake
            loop.call_soon_threadsafe(function, *arguments)


async def resolve(value: MaybeAwaitable[T], timeout: float | None = None) -> T:
    """Take what a user's callback returned. Raises `TimeoutError` if awaiting it outlasts `timeout`."""
    if not inspect.isawaitable(value):
        return value
    async with asyncio.timeout(timeout):
        return await value


def detach(value: MaybeAwaitable[object], place: Place | None) -> None:
    """Let what a user's callback returned run on its own."""
    if inspect.isawaitable(value):
        Worker(lambda: resolve(value), place)


async def offload(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function that blocks, such as on a disk."""
    return await asyncio.to_thread(function, *args, **kwargs)


async def finish(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Run clean-up to its end, even if the caller is cancelled.

    The scope holds off anyio, which would cancel every await. After `Task.cancel()` the work goes on alone.
    """
    with anyio.CancelScope(shield=True):
        result = await asyncio.shield(spawn(work()))
    return result


async def insist(work: Callable[[], Work[object]]) -> None:
    """Run clean-up that is safe to repeat to its end, and only then let a cancellation or a Ctrl-C through.

    Unlike `finish`, this outlasts `asyncio.run`, which cancels every task as it ends. A second Ctrl-C drops the work.
    """
    caller, cancelled = asyncio.current_task(_running_loop()), None

    async def attempt() -> None:
        # A new task sees the exception that is ending `asyncio.run`. That turns the first Ctrl-C into a cancellation,
        # and raises the second as it is.
        ending = sys.exception()
        is_raw = isinstance(ending, KeyboardInterrupt) and not isinstance(ending.__context__, asyncio.CancelledError)
        if not (is_raw and caller and caller.cancelling() > 1):
            await work()

    task = spawn(attempt())
    with anyio.CancelScope(shield=True):
        while not task.done():
            try:
                await asyncio.wait([task])
            except asyncio.CancelledError as error:
                cancelled = error
            if task.cancelled() and task.cancelling():
                task = spawn(attempt())
    task.result()
    if cancelled:
        raise cancelled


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
            call_on(waiter.get_loop(), self._wake, waiter)

    def clear(self) -> None:
        self._set = False

    async def wait(self, timeout: float | None = None) -> bool:
        loop = _running_loop()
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


Wakeup = Signal
"""A signal that is cleared before each wait, and need wake only one waiter."""


class SharedTimer:
    """Lets all who sleep until the same moment wake on one timer."""

    def __init__(self) -> None:
        self._moment, self._reached = 0.0, asyncio.Event()

    async def sleep_until(self, moment: float) -> None:
        if moment != self._moment:
            self._moment, self._reached = moment, asyncio.Event()
            asyncio.get_running_loop().call_later(moment - time.monotonic(), self._reached.set)
        await self._reached.wait()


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

    def __init__(self, work: Callable[[], Work[object]], place: Place | None = None) -> None:
        self._loop, self._context = place or here()
        self._task: asyncio.Task[object] | None = None
        self._cancelled = False
        call_on(self._loop, self._start, work)

    def cancel(self) -> None:
        """Interrupt the work, from any thread."""
        if not self._cancelled:
            self._cancelled = True
            call_on(self._loop, lambda: self._task and self._task.cancel())

    async def join(self, timeout: float | None = None) -> None:
        while self._task is None:  # another thread has asked the loop to start it
            await sleep(0)
        await asyncio.wait([self._task], timeout=timeout)

    def _start(self, work: Callable[[], Work[object]]) -> None:
        self._task = spawn(work(), self._context)
        if self._cancelled:
            self._task.cancel()


class Closeable(Protocol):
    async def close(self) -> None: ...


Resource = TypeVar("Resource", bound=Closeable)


class Local(Generic[Resource]):
    """One resource for each process and event loop, made on first use and closed with the loop."""

    def __init__(self, make: Callable[[], Resource]) -> None:
        self._make = make
        self._held: dict[tuple[int, asyncio.AbstractEventLoop], tuple[Resource, AsyncGenerator[None, None]]] = {}

    async def get(self) -> Resource:
        key = (os.getpid(), _running_loop())
        if key not in self._held:
            self._forget_closed_loops()
            resource = self._make()
            self._held[key] = resource, self._hold(self._held, key, resource)
            await anext(self._held[key][1])
        return self._held[key][0]

    def in_process(self) -> list[Resource]:
        return [held[0] for (pid, _), held in list(self._held.items()) if pid == os.getpid()]

    async def close(self) -> None:
        self._forget_closed_loops()
        if held := self._held.get((os.getpid(), asyncio.get_running_loop())):
            await held[1].aclose()

    def _forget_closed_loops(self) -> None:
        """Let go of what belongs to loops that were closed by hand, which runs no shutdown hook."""
        for process, loop in list(self._held):
            if process == os.getpid() and loop.is_closed():
                self._held.pop((process, loop), None)

    @staticmethod
    async def _hold(held: dict[Any, Any], key: object, resource: Closeable) -> AsyncGenerator[None, None]:
        # A loop closes its async generators before it ends, and that is its only shutdown hook.
        try:
            yield
        finally:
            held.pop(key, None)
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

    # So that mocks and frameworks await it. Python 3.11 has no public way to say that.
    if sys.version_info >= (3, 12):
        inspect.markcoroutinefunction(open_)
    else:
        vars(open_)["_is_coroutine"] = vars(asyncio.coroutines)["_is_coroutine"]
    return open_
