"""One call of `project.map`: a session for each task, a few at a time."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Self, TypeVar

from attrs import frozen

from ..._concurrency.tasks import BLOCKS_THREADS, MaybeAwaitable, Work, resolve
from ..._core import checks
from ..._core.http import retry
from ..._core.jobs.tasks import Task
from ..._core.sessions.creation import checked_options
from ..._core.turn.terms import Terms
from ...budgets import Budget
from ...jobs import Outcome, SessionOptions
from ..http.transport import AsyncTransport
from ..resources.parallel import AsyncParallel
from ..resources.session import AsyncSession
from ..resources.sessions import AsyncSessions
from .session import AsyncTaskSession
from .slots import AsyncSlots

T = TypeVar("T")
R = TypeVar("R")

MOST_AT_ONCE = 10_000


@frozen
class AsyncMapOptions(Generic[T, R]):
    work: Callable[[AsyncSession, T], Work[R]]
    concurrency: int
    budget: Budget | None
    session_options: SessionOptions | Callable[[T], SessionOptions]
    on_outcome: Callable[[Outcome[T, R]], MaybeAwaitable[object]] | None

    @classmethod
    def check(
        cls,
        work: Callable[[AsyncSession, T], Work[R]],
        concurrency: int,
        max_cost: float | Budget | None,
        session_options: SessionOptions | Callable[[T], SessionOptions] | None,
        on_outcome: Callable[[Outcome[T, R]], MaybeAwaitable[object]] | None,
    ) -> Self:
        """Takes the arguments of `Project.map`, and raises for one that is wrong."""
        _check_suits_client("work", checks.function("work", work))
        _check_suits_client("on_outcome", checks.optional_function("on_outcome", on_outcome))
        Terms.check(None, max_cost)
        budget = Budget(max_cost) if isinstance(max_cost, int | float) else max_cost
        if not callable(session_options):
            session_options = _checked_for_map(session_options, budget)
        return cls(work, checks.count("concurrency", concurrency, MOST_AT_ONCE), budget, session_options, on_outcome)

    def for_session(self, task: T) -> SessionOptions:
        given = self.session_options
        return _checked_for_map(given(task), self.budget) if callable(given) else given.copy()


def _check_suits_client(name: str, function: object) -> None:
    if BLOCKS_THREADS and any(map(inspect.iscoroutinefunction, (function, type(function).__call__))):
        raise TypeError(f"{name} is async, and this client blocks; use the asyncio client, or pass a plain function")


def _checked_for_map(given: SessionOptions | None, budget: Budget | None) -> SessionOptions:
    options = checked_options(given)
    if budget and options.get("initial_prompt"):
        raise ValueError("max_cost cannot cover an initial_prompt, which no call waits for; send it from `work`")
    return options


class AsyncMap(Generic[T, R]):
    def __init__(
        self, http: AsyncTransport, project_id: str, tasks: list[Task[T]], options: AsyncMapOptions[T, R]
    ) -> None:
        self._http = http
        self._project_id = project_id
        self._tasks = tasks
        self._options = options
        self._slots = AsyncSlots(min(options.concurrency, len(tasks)), http.clock)
        self._outcomes: dict[int, Outcome[T, R]] = {}

    async def run(self) -> list[Outcome[T, R]]:
        await AsyncParallel(self._http, self._do, await self._find_unfinished(), self._options.concurrency).run(
            lambda result: self._report(*result)
        )
        return [self._outcomes[task.index] for task in self._tasks]

    async def _find_unfinished(self) -> list[Task[T]]:
        return self._tasks

    async def _report(self, task: Task[T], outcome: Outcome[T, R]) -> None:
        self._outcomes[task.index] = outcome
        if self._options.on_outcome:
            try:
                await resolve(self._options.on_outcome(outcome))
            except Exception:  # to raise it would lose every outcome, and end the turns under way
                retry.log.exception("on_outcome raised")

    async def _do(self, http: AsyncTransport, task: Task[T]) -> tuple[Task[T], Outcome[T, R]]:
        session = None
        try:
            async with self._slots.held():
                session = await self._open(http, task)
                async with session:
                    return task, await self._work_in(session, task)
        except Exception as error:
            http.cancellation.check()  # then it is the map that has ended, and not the task
            if session is None:
                return task, Outcome(task.value, error=error)
            return task, Outcome(task.value, error=error, session_id=session.session_id, usage=session._usage)

    async def _open(self, http: AsyncTransport, task: Task[T]) -> AsyncTaskSession:
        return await self._create(http, self._options.for_session(task.value), None)

    async def _work_in(self, session: AsyncTaskSession, task: Task[T]) -> Outcome[T, R]:
        # A plain function that returns a coroutine shows only now.
        value: Any = await resolve(await self._options.work(session, task.value))
        return Outcome(task.value, value, session_id=session.session_id, usage=session._usage)

    async def _create(self, http: AsyncTransport, options: SessionOptions, key: str | None) -> AsyncTaskSession:
        create = partial(AsyncSessions(http, self._project_id).create, **options, idempotency_key=key)

        async def attempt() -> AsyncSession:
            self._check_unspent()
            return await create()

        made = await self._slots.create(attempt)
        budget = self._options.budget
        return AsyncTaskSession(http, self._project_id, made.info, budget, created=made._created, has_key=bool(key))

    def _check_unspent(self) -> None:
        Terms(max_cost=self._options.budget).check_unspent()
