# Generated from beeuni/_async/jobs/map.py by `make generate`. Do not edit.
"""One call of `project.map`: a session for each task, a few at a time."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Self, TypeVar

from attrs import frozen

from ..._concurrency.threads import BLOCKS_THREADS, MaybeAwaitable, Work, resolve
from ..._core import checks
from ..._core.http import retry
from ..._core.jobs.tasks import Task
from ..._core.sessions.creation import checked_options
from ..._core.turn.terms import Terms
from ...budgets import Budget
from ...jobs import Outcome, SessionOptions
from ..http.transport import Transport
from ..resources.parallel import Parallel
from ..resources.session import Session
from ..resources.sessions import Sessions
from .session import TaskSession
from .slots import Slots

T = TypeVar("T")
R = TypeVar("R")

MOST_AT_ONCE = 10_000


@frozen
class MapOptions(Generic[T, R]):
    work: Callable[[Session, T], Work[R]]
    concurrency: int
    budget: Budget | None
    session_options: SessionOptions | Callable[[T], SessionOptions]
    on_outcome: Callable[[Outcome[T, R]], MaybeAwaitable[object]] | None

    @classmethod
    def check(
        cls,
        work: Callable[[Session, T], Work[R]],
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


class Map(Generic[T, R]):
    def __init__(self, http: Transport, project_id: str, tasks: list[Task[T]], options: MapOptions[T, R]) -> None:
        self._http = http
        self._project_id = project_id
        self._tasks = tasks
        self._options = options
        self._slots = Slots(min(options.concurrency, len(tasks)), http.clock)
        self._outcomes: dict[int, Outcome[T, R]] = {}

    def run(self) -> list[Outcome[T, R]]:
        Parallel(self._http, self._do, self._find_unfinished(), self._options.concurrency).run(
            lambda result: self._report(*result)
        )
        return [self._outcomes[task.index] for task in self._tasks]

    def _find_unfinished(self) -> list[Task[T]]:
        return self._tasks

    def _report(self, task: Task[T], outcome: Outcome[T, R]) -> None:
        self._outcomes[task.index] = outcome
        if self._options.on_outcome:
            try:
                resolve(self._options.on_outcome(outcome))
            except Exception:  # to raise it would lose every outcome, and end the turns under way
                retry.log.exception("on_outcome raised")

    def _do(self, http: Transport, task: Task[T]) -> tuple[Task[T], Outcome[T, R]]:
        session = None
        try:
            with self._slots.held():
                session = self._open(http, task)
                with session:
                    return task, self._work_in(session, task)
        except Exception as error:
            http.cancellation.check()  # then it is the map that has ended, and not the task
            if session is None:
                return task, Outcome(task.value, error=error)
            return task, Outcome(task.value, error=error, session_id=session.session_id, usage=session._usage)

    def _open(self, http: Transport, task: Task[T]) -> TaskSession:
        return self._create(http, self._options.for_session(task.value), None)

    def _work_in(self, session: TaskSession, task: Task[T]) -> Outcome[T, R]:
        # A plain function that returns a coroutine shows only now.
        value: Any = resolve(self._options.work(session, task.value))
        return Outcome(task.value, value, session_id=session.session_id, usage=session._usage)

    def _create(self, http: Transport, options: SessionOptions, key: str | None) -> TaskSession:
        create = partial(Sessions(http, self._project_id).create, **options, idempotency_key=key)

        def attempt() -> Session:
            self._check_unspent()
            return create()

        made = self._slots.create(attempt)
        budget = self._options.budget
        return TaskSession(http, self._project_id, made.info, budget, created=made._created, has_key=bool(key))

    def _check_unspent(self) -> None:
        Terms(max_cost=self._options.budget).check_unspent()
