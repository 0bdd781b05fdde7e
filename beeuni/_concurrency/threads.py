"""Primitives for blocking code. `tasks` has the asyncio twin of each, and says what it is for."""

import contextvars
import math
import os
import queue
import sys
import threading
import time
import weakref
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Generic, ParamSpec, Protocol, TypeAlias, TypeVar

from .deadline import Deadline

T = TypeVar("T")
P = ParamSpec("P")

MaybeAwaitable: TypeAlias = Annotated[T, "never an awaitable"]
Work: TypeAlias = Annotated[T, "the result itself"]
Place: TypeAlias = contextvars.Context
BLOCKS_THREADS = True
here = contextvars.copy_context
sleep = time.sleep
Done: TypeAlias = None
DONE = None
# On Windows, Ctrl-C does not end a wait for a lock. It is raised only when the wait is over.
LONGEST_WAIT = 0.1 if sys.platform == "win32" else None


def resolve(value: T, timeout: float | None = None) -> T:
    if isinstance(value, Coroutine):
        value.close()
        raise TypeError(f"{value!r} is async; use AsyncBeeuni, or pass a plain function")
    return value


def detach(value: object, place: Place | None) -> None:
    resolve(value)


def offload(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return function(*args, **kwargs)


def finish(work: Callable[[], T]) -> T:
    return work()


def insist(work: Callable[[], object]) -> None:
    if _interrupts_in(sys.exception()) < 2:
        try:
            work()
        except (KeyboardInterrupt, SystemExit):
            insist(work)
            raise


def _interrupts_in(error: BaseException | None) -> int:
    """Count the Ctrl-Cs that are being handled. Each is the context of whatever is raised meanwhile."""
    return 0 if error is None else isinstance(error, KeyboardInterrupt) + _interrupts_in(error.__context__)


def opening(method: T) -> T:
    return method


def _in_slices(wait: Callable[[float | None], bool], timeout: float | None) -> bool:
    """Wait until `wait` succeeds or the time is up, in a way that Ctrl-C can end."""
    if LONGEST_WAIT is None or threading.current_thread() is not threading.main_thread():
        return wait(timeout)
    deadline = Deadline(math.inf if timeout is None else timeout)
    while not wait(deadline.cap(LONGEST_WAIT)):
        if deadline.expired:
            return False
    return True


class Signal(threading.Event):
    def wait(self, timeout: float | None = None) -> bool:
        return _in_slices(super().wait, timeout)


class Semaphore:
    def __init__(self, value: int) -> None:
        self._semaphore = threading.Semaphore(value)
        self.release = self._semaphore.release

    def acquire(self, timeout: float | None = None) -> bool:
        return _in_slices(partial(self._semaphore.acquire, True), timeout)


class Wakeup:
    """A `threading.Event` takes several times as long to wake its waiter."""

    def __init__(self) -> None:
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()

    def set(self) -> None:
        if self._wakes.empty():
            self._wakes.put(None)

    def clear(self) -> None:
        while not self._wakes.empty():
            self._take(0)

    def wait(self, timeout: float | None = None) -> None:
        _in_slices(self._take, timeout)

    def _take(self, timeout: float | None) -> bool:
        try:
            self._wakes.get(timeout=timeout)
        except queue.Empty:
            return False
        return True


class SharedTimer:
    def sleep_until(self, moment: float) -> None:
        sleep(max(moment - time.monotonic(), 0))


class Worker:
    def __init__(self, work: Callable[[], object], place: Place | None = None) -> None:
        context, starting, is_wanted = here() if place is None else place.copy(), threading.Lock(), False

        def run() -> None:
            with starting:
                if not is_wanted:  # Ctrl-C came as it started, so nobody holds this worker and could stop it
                    return
            context.run(work)

        self._thread = threading.Thread(target=run, name="beeuni", daemon=True)
        with starting:
            self._thread.start()
            is_wanted = True

    def cancel(self) -> None:
        """A thread cannot be interrupted: its owner sets a flag and wakes it."""

    def join(self, timeout: float | None = None) -> None:
        if self._thread is not threading.current_thread():
            _in_slices(self._has_ended_within, timeout)

    def _has_ended_within(self, timeout: float | None) -> bool:
        self._thread.join(timeout)
        return not self._thread.is_alive()


class Closeable(Protocol):
    def close(self) -> None: ...


Resource = TypeVar("Resource", bound=Closeable)


class Local(Generic[Resource]):
    """One resource for each process. A forked child leaves its parent's alone."""

    def __init__(self, make: Callable[[], Resource]) -> None:
        self._make = make
        self._held: dict[int, Resource] = {}
        weakref.finalize(self, self._release, self._held)

    def get(self) -> Resource:
        # No lock, as a fork could inherit it locked. The loser of a race has opened nothing yet.
        return self._held.get(os.getpid()) or self._held.setdefault(os.getpid(), self._make())

    def in_process(self) -> list[Resource]:
        return [resource for pid, resource in list(self._held.items()) if pid == os.getpid()]

    def close(self) -> None:
        self._release(self._held)

    @staticmethod
    def _release(held: dict[int, Resource]) -> None:
        if resource := held.pop(os.getpid(), None):
            resource.close()
