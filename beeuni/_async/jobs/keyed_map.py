"""A map with a key, which takes up what earlier calls with that key have left."""

from __future__ import annotations

import json
from functools import partial
from typing import Any, TypeVar

from beeuni_client import api, models

from ..._core import checks
from ..._core.http import retry
from ..._core.http.priority import Priority
from ..._core.jobs import record as records
from ..._core.jobs.record import MapKey, Record
from ..._core.jobs.tasks import Task
from ...errors import ApiError, NotFoundError
from ...jobs import Outcome, SessionOptions
from ..http.transport import AsyncTransport
from ..resources import sweep
from ..resources.sessions import AsyncSessions
from ..resources.stopping import AsyncOwedStop
from ..turn.usage import read_session_cost
from .map import AsyncMap, AsyncMapOptions
from .session import AsyncTaskSession

T = TypeVar("T")
R = TypeVar("R")

PATIENCE = 30.0
"""For how long the reads and writes of the record ride out an outage."""


class AsyncKeyedMap(AsyncMap[T, R]):
    def __init__(
        self, http: AsyncTransport, project_id: str, tasks: list[Task[T]], options: AsyncMapOptions[T, R], key: MapKey
    ) -> None:
        super().__init__(http, project_id, tasks, options)
        self._key = key
        self._latest: dict[str, Record] = {}
        self._stops: dict[str, AsyncOwedStop] = {}
        """By session id, for the tasks under way and the sandboxes that were left running."""
        if not callable(options.session_options):
            self._with_record(options.session_options, records.digest(""), 1)  # raises if there is no room for it

    async def run(self) -> list[Outcome[T, R]]:
        try:
            return await super().run()
        finally:
            if left := [session_id for session_id, stop in self._stops.copy().items() if stop.left_it_running]:
                retry.log.warning(
                    "turns or commands go on, with no budget, in the sessions %s. Run the map again to join them,"
                    " or end them with sessions.stop_all(labels=[%r], unless_busy=False)",
                    ", ".join(left),
                    self._key.label,
                )

    # Before the first task

    async def _find_unfinished(self) -> list[Task[T]]:
        sessions = AsyncSessions(self._http.with_patience(PATIENCE), self._project_id)
        earlier = [record async for info in sessions.list(labels=[self._key.label]) if (record := self._key.read(info))]
        self._latest = records.latest(earlier)
        await self._stop_leftovers(earlier)
        resumed, fresh = list[Task[T]](), list[Task[T]]()
        for task in self._tasks:
            record = self._latest.get(records.digest(task.name))
            if stored := _stored_outcome(task, record):
                await self._report(task, stored)
            else:
                (resumed if record and record.state != "failed" else fresh).append(task)
        await self._charge(earlier, must_be_exact=bool(resumed or fresh))
        return resumed + fresh  # the first may have turns that run with no budget

    async def _stop_leftovers(self, earlier: list[Record]) -> None:
        """A crash may have come between a task's record and its stop."""
        awake = [each.info.session_id for each in earlier if each.state != "open" and each.is_awake]
        try:
            await sweep.stop_each(self._http.with_patience(PATIENCE), self._project_id, awake, unless_busy=True)
        except ApiError as error:
            retry.log.warning("the sandbox of a finished task may still be running: %s", error)

    async def _charge(self, earlier: list[Record], *, must_be_exact: bool) -> None:
        if (budget := self._options.budget) is None:
            return
        for record in earlier:
            session_id = record.info.session_id
            budget.charge(record.usage.cost, session_id=session_id)
            if must_be_exact and not record.knows_its_cost:
                async with self._http.with_patience(PATIENCE).operation(repeatable=True) as http:
                    budget.charge(await read_session_cost(http, (self._project_id, session_id)), session_id=session_id)

    # One task

    async def _do(self, http: AsyncTransport, task: Task[T]) -> tuple[Task[T], Outcome[T, R]]:
        _, outcome = await super()._do(http, task)
        if outcome.session_id in self._stops and not self._stops[outcome.session_id].left_it_running:
            del self._stops[outcome.session_id]
        return task, outcome

    async def _open(self, http: AsyncTransport, task: Task[T]) -> AsyncTaskSession:
        name = records.digest(task.name)
        record = self._latest.get(name)
        if record and record.state != "failed":
            budget = self._options.budget
            return AsyncTaskSession(http, self._project_id, record.info, budget, created=False, has_key=True)
        options = self._options.for_session(task.value)
        attempt = record.attempt + 1 if record else 1
        while True:
            try:
                key = self._key.session_key(name, attempt)
                return await self._create(http, self._with_record(options, name, attempt), key)
            except ApiError as error:
                if error.code != "IDEMPOTENCY_KEY_SESSION_DELETED":
                    raise
                attempt += 1

    def _with_record(self, options: SessionOptions, name: str, attempt: int) -> SessionOptions:
        labels = checks.labels([*(options.get("labels") or ()), self._key.label])
        metadata = checks.metadata({**(options.get("metadata") or {}), **records.begun(name, attempt)})
        return {**options, "labels": labels, "metadata": metadata}

    async def _work_in(self, session: AsyncTaskSession, task: Task[T]) -> Outcome[T, R]:
        self._stops[session.session_id] = session._stop
        record = self._key.read(session.info)
        if record and (stored := _stored_outcome(task, record)):  # another map has finished it since the list was read
            await self._charge([record], must_be_exact=False)
            return stored
        try:
            if record and record.answered:
                session._recall_answered(record.answered)
            else:
                self._check_unspent()
            outcome = await super()._work_in(session, task)
        except Exception as error:
            if self._options.budget and self._options.budget.is_spent:
                session._stop.make_unconditional()  # an earlier attempt's turn may be running still
            if not records.ends_the_attempt(error):
                raise
            # Another map's stop may be what made it fail, and that comes after its value is stored.
            if stored := _stored_outcome(task, await self._end(session, records.failed(session._usage))):
                return stored
            raise
        await self._end(session, records.done(outcome.usage, outcome.value, session._answered))
        return outcome

    async def _end(self, session: AsyncTaskSession, entry: dict[str, Any]) -> Record | None:
        """Add to the record, and return all of it. If that fails the outcome stands, and a rerun resumes the task."""
        if session._created:
            session._stop.make_unconditional()
        call = api.update_session(self._project_id, session.session_id, body=models.SessionUpdate(metadata=entry))
        http = session._http.within().with_priority(Priority.FINISH)
        try:
            return self._key.read(await http.retry(partial(http.send, call), retry.Backoff(http.clock, PATIENCE)))
        except NotFoundError:
            retry.log.warning("session %s is deleted, so a rerun of its map does its task again", session.session_id)
        except ApiError as error:
            retry.log.warning("the end of the task in session %s was not recorded: %s", session.session_id, error)
        return None


def _stored_outcome(task: Task[T], record: Record | None) -> Outcome[T, Any] | None:
    if record is None or record.value is None:
        return None
    return Outcome(task.value, json.loads(record.value), session_id=record.info.session_id, usage=record.usage)
