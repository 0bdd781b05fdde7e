"""Does one piece of work for each of many items, a few at a time, on threads or tasks."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ..._concurrency.tasks import MaybeAwaitable, Wakeup, Work, Worker, insist, resolve
from ...errors import ClientClosedError
from ..http.transport import AsyncTransport
from ..sandbox.owed import finish_owed

T = TypeVar("T")
R = TypeVar("R")


class AsyncParallel(Generic[T, R]):
    """`work` is given a transport whose calls end, as on `close()`, if the caller is interrupted."""

    def __init__(
        self, http: AsyncTransport, work: Callable[[AsyncTransport, T], Work[R]], items: Iterable[T], concurrency: int
    ) -> None:
        self._http = http.cancellable()
        self._work = work
        self._waiting = deque(items)
        self._concurrency = concurrency
        self._workers: list[Worker] = []
        self._results: deque[R] = deque()
        self._failure: BaseException | None = None
        self._news = Wakeup()

    async def run(self, on_result: Callable[[R], MaybeAwaitable[object]]) -> None:
        """Hand over each result as it comes, in the caller's own thread or task. An error on either side ends all."""
        count = len(self._waiting)
        try:
            for _ in range(min(self._concurrency, count)):
                self._workers.append(Worker(self._serve))
            for _ in range(count):
                await resolve(on_result(await self._next_result()))
        except BaseException:
            await insist(self._interrupt)
            raise

    async def _next_result(self) -> R:
        while True:
            self._news.clear()
            if self._results:
                return self._results.popleft()
            if self._failure:
                raise self._failure
            await self._news.wait()

    async def _serve(self) -> None:
        try:
            while True:
                try:
                    item = self._waiting.popleft()
                except IndexError:
                    return
                self._http.cancellation.check()
                self._results.append(await self._work(self._http, item))
                self._news.set()
        except BaseException as error:  # such as `sys.exit()` in a thread, which the caller must hear of
            self._waiting.clear()
            self._failure = self._failure or error
            self._news.set()

    async def _interrupt(self) -> None:
        self._http.cancellation.cancel(_interrupted)
        for worker in self._workers:
            worker.cancel()
        await finish_owed(self._http)  # a thread may be deep in the user's own code, and far from leaving its block
        for worker in self._workers:
            await worker.join()


def _interrupted() -> ClientClosedError:
    return ClientClosedError("the call that this work belongs to was interrupted")
