"""The project handle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, overload

from attrs import evolve

import beeuni
from beeuni_client import api, models

from .._concurrency.tasks import MaybeAwaitable, Work
from .._core import checks
from .._core.sessions.boot import READY_TIMEOUT, RECOVERY_GRACE
from .._core.sessions.creation import checked_options
from .._core.turn.draft import Draft
from ..turns import UNTYPED, OutputT, OutputType, TurnResult
from .group import AsyncGroup, AsyncProjectGroup
from .http.transport import AsyncTransport
from .resources.session import AsyncSession
from .resources.sessions import AsyncSessions

T = TypeVar("T")
R = TypeVar("R")


class AsyncProject(AsyncProjectGroup):
    """A handle on one project: a repository and its settings. Get one from `client.project()`."""

    def __init__(self, http: AsyncTransport, project_id: checks.Id) -> None:
        super().__init__(http, checks.identifier("project_id", project_id))

    @property
    def project_id(self) -> str:
        """The project's id."""
        return self._project_id

    @property
    def sessions(self) -> AsyncSessions:
        """The project's sessions."""
        return AsyncSessions(self._http, self.project_id)

    @property
    def attachments(self) -> beeuni.AsyncProjectAttachments:
        """Uploads for prompts. They need no session."""
        return beeuni.AsyncProjectAttachments(self._http, self.project_id)

    @property
    def change_requests(self) -> beeuni.AsyncChangeRequests:
        """Proposals to merge a session's branch: list, read, merge and close them."""
        return beeuni.AsyncChangeRequests(self._http, self.project_id)

    async def get(self) -> models.ProjectInfo:
        """Read the project's record. Raises `NotFoundError` if there is none that the API key may see."""
        return await self._http.send(api.get_project(self.project_id))

    async def run(
        self,
        prompt: str,
        *,
        session_options: beeuni.SessionOptions | None = None,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.AsyncProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        variant: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | beeuni.Budget | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.AsyncPermissionHandler | None = None,
        on_question: beeuni.AsyncQuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> TurnResult[OutputT]:
        """Create a session, run one turn in it, and stop its sandbox. `result.session_id` says where it ran.

        The other arguments, and the errors, are those of `Session.run`. `timeout` bounds the boot and the turn.

        Args:
            prompt: What the agent should do.
            session_options: The arguments of `sessions.create`, as a dict.
            idempotency_key: Names the session and the prompt. A call with the same key, from any process, joins that
                turn or returns its result. A call that leaves early then lets the turn go on.
        """
        from .._core.transfer.batch import Batch
        from .turn.options import AsyncTurnOptions  # loads models

        # A session is billed from its creation, so all is checked before that.
        options = AsyncTurnOptions.check(
            output_type=output_type,
            max_cost=max_cost,
            max_steps=max_steps,
            on_permission=on_permission,
            on_question=on_question,
            timeout=timeout,
            ready_timeout=ready_timeout,
            recovery_grace=recovery_grace,
        )
        draft = Draft.check(prompt, model, agent, variant, idempotency_key)
        draft = evolve(draft, files=Batch.check(files, on_upload_progress))
        session_options = checked_options(session_options)
        options.terms.check_unspent()
        async with (
            self.sessions.create(**session_options, idempotency_key=idempotency_key) as session,
            session._turn(draft, options) as turn,
        ):
            return await turn.result()

    @overload
    async def map(
        self,
        work: Callable[[AsyncSession, T], Work[R]],
        tasks: Mapping[Any, T],
        *,
        concurrency: int = 8,
        max_cost: float | beeuni.Budget | None = None,
        key: checks.Id | None = None,
        session_options: beeuni.SessionOptions | Callable[[T], beeuni.SessionOptions] | None = None,
        on_outcome: Callable[[beeuni.Outcome[T, R]], MaybeAwaitable[object]] | None = None,
    ) -> list[beeuni.Outcome[T, R]]: ...

    @overload
    async def map(
        self,
        work: Callable[[AsyncSession, T], Work[R]],
        tasks: Iterable[T],
        *,
        concurrency: int = 8,
        max_cost: float | beeuni.Budget | None = None,
        key: checks.Id | None = None,
        session_options: beeuni.SessionOptions | Callable[[T], beeuni.SessionOptions] | None = None,
        on_outcome: Callable[[beeuni.Outcome[T, R]], MaybeAwaitable[object]] | None = None,
    ) -> list[beeuni.Outcome[T, R]]: ...

    async def map(
        self,
        work: Callable[[AsyncSession, T], Work[R]],
        tasks: Mapping[Any, T] | Iterable[T],
        *,
        concurrency: int = 8,
        max_cost: float | beeuni.Budget | None = None,
        key: checks.Id | None = None,
        session_options: beeuni.SessionOptions | Callable[[T], beeuni.SessionOptions] | None = None,
        on_outcome: Callable[[beeuni.Outcome[T, R]], MaybeAwaitable[object]] | None = None,
    ) -> list[beeuni.Outcome[T, R]]:
        """Call `work(session, task)` in a new session for each task, and return the outcomes in the tasks' order.

        One task's error ends no other. At the server's limit on sessions, the map waits for its own to end; if it has
        none running, or the limit is hourly, the remaining tasks get that `RateLimitError`. Ctrl-C or a cancellation
        starts no more tasks, ends the calls under way, and leaves each session as its `with` block would.

        Args:
            work: Does one task. Each call has a thread of its own, or on asyncio a task.
            tasks: A list, or a dict of tasks by name.
            concurrency: The most sessions that run at once.
            max_cost: One budget for all the turns, with those of earlier calls that had this `key`. Once it is spent,
                turns end with their step, and each remaining task gets a `TurnError` with code `LIMIT`.
            key: Makes the call safe to repeat after any crash, from any machine. A repeat skips the tasks that are
                done. A task gets a new session if its turn ended with no answer, or `work` raised its own error or
                an `ExecError`. For any other, `work` runs again in the same session, and each prompt that it sent
                before joins that turn; commands do run again. The same goes for a task whose value could not be
                stored, which takes plain JSON of up to about 16,000 characters. A task is known by its name alone:
                a string or a number is its own name, and other tasks must come in a dict.
            session_options: The arguments of `sessions.create` as a dict, or a function from a task to that dict.
            on_outcome: Is given each outcome as it comes, one at a time, in the caller's own thread or task. What it
                raises is logged.

        Raises:
            ApiError: With a `key`, the earlier sessions could not be read. No task was started.
        """
        from .._core.jobs.record import MapKey  # these load models
        from .._core.jobs.tasks import listed
        from .jobs.keyed_map import AsyncKeyedMap
        from .jobs.map import AsyncMap, AsyncMapOptions

        options = AsyncMapOptions.check(work, concurrency, max_cost, session_options, on_outcome)
        if key is None:
            return await AsyncMap(self._http, self.project_id, listed(tasks, are_named=False), options).run()
        named = listed(tasks, are_named=True)
        return await AsyncKeyedMap(self._http, self.project_id, named, options, MapKey(self.project_id, key)).run()


class AsyncProjects(AsyncGroup):
    """The projects that the API key may see."""

    async def list(self, *, account_id: checks.Id | None = None) -> list[models.ProjectInfo]:
        """List the active projects of one account, the caller's by default, last updated first. Raises `ApiError`."""
        account = None if account_id is None else checks.identifier("account_id", account_id)
        return await self._http.send(api.list_projects(account_id=account))
