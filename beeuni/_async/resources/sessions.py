"""The sessions of a project."""

from __future__ import annotations

import builtins
import math
import time
import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from functools import partial
from typing import Any, Literal

import beeuni
from beeuni_client import api, models

from ..._concurrency.tasks import opening
from ..._core import checks, ids
from ..._core.http.calls import then
from ..._core.sessions import boot, listing, older
from ..._core.sessions import scope as scopes
from ..._core.sessions.creation import add_variant, request
from ...errors import BeeuniError
from ...types import Page
from ..group import AsyncProjectGroup
from ..http.transport import AsyncTransport
from ..sandbox import lifecycle
from . import sweep
from .listing import AsyncPageAt, sessions
from .session import AsyncSession
from .stopping import AsyncOwedStop


class AsyncSessions(AsyncProjectGroup):
    """The sessions of one project."""

    @opening
    async def create(
        self,
        *,
        name: str | None = None,
        labels: Iterable[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
        model: str | None = None,
        agent: str | None = None,
        base_ref: str | None = None,
        initial_prompt: str | None = None,
        variant: str | None = None,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.AsyncProgressHandler | None = None,
        secrets: Iterable[str] | None = None,
        connector_bindings: scopes.Bindings | None = None,
        inherit_unbound: bool | None = None,
        provider_secret_pools: Mapping[str, Iterable[checks.Id]] | None = None,
        runtime_context: Mapping[str, str | float | bool | None] | None = None,
        sandbox_slug: str | None = None,
        provider: str | None = None,
        idempotency_key: checks.Id | None = None,
    ) -> AsyncSession:
        """Create a session, once. Its sandbox starts to boot, and is billed, at once.

        Leaving a `with` block on the result stops the sandbox, however it is left, and so does an interrupt of this
        call. With an `idempotency_key` it is left running while a turn is under way, whoever sent the prompt.

        Args:
            name: A display name.
            labels: At most 20, of up to 64 characters each.
            metadata: Any JSON object of up to 16,384 characters. Prefix your keys, as the server owns some.
            model: `"provider/model"`. Default is the project's.
            agent: The agent to run. Default is the project's.
            base_ref: The git ref to branch from. Default is the project's default branch.
            initial_prompt: Runs at boot. It gives no receipt, so use `run` when you want the answer.
            variant: A preset of the model for `initial_prompt`, such as a reasoning effort.
            files: Go with `initial_prompt`, as they do in `run`.
            on_upload_progress: Is given the bytes sent and the total.
            secrets: The names of the project secrets that it may use. Default is the agent's grant; `[]` is none.
            connector_bindings: The connection id for each connector's alias. Default is the project's.
            inherit_unbound: Whether aliases that are not named take the project's defaults. They do by default.
            provider_secret_pools: Up to 10 secret ids for each model provider.
            runtime_context: Up to 64 plain values for the runtime, under lower-case keys. No credentials.
            sandbox_slug: The sandbox template. Default is the project's.
            provider: Who hosts the sandbox. Default is the project's.
            idempotency_key: Names the session. A call with the same key, from any process, joins it.

        Raises:
            ApiError: The server refused, for example with a `BillingError`.
        """
        key = None if idempotency_key is None else checks.idempotency_key(idempotency_key)
        session_id = ids.session_id(self._project_id, key) if key else str(uuid.uuid4())
        options: beeuni.SessionOptions = {
            "name": name,
            "labels": labels,
            "metadata": metadata,
            "model": model,
            "agent": agent,
            "base_ref": base_ref,
            "initial_prompt": initial_prompt,
            "variant": variant,
            "secrets": secrets,
            "connector_bindings": connector_bindings,
            "inherit_unbound": inherit_unbound,
            "provider_secret_pools": provider_secret_pools,
            "runtime_context": runtime_context,
            "sandbox_slug": sandbox_slug,
            "provider": provider,
        }
        body = request(session_id, options)
        async with self._http.operation(repeatable=key is not None) as http:
            if files is None:
                add_variant(body, variant)
                return await self._create(http, session_id, body, is_keyed=key is not None)
            from ..transfer.staging import first_prompt

            async with first_prompt(http, self._project_id, body, files, on_upload_progress) as staged:
                add_variant(body, variant)
                session = await self._create(http, session_id, body, is_keyed=key is not None)
                staged.unused = key is not None and not session._created
                return session

    async def _create(
        self, http: AsyncTransport, session_id: str, body: models.SessionCreate, *, is_keyed: bool = False
    ) -> AsyncSession:
        creation = lifecycle.AsyncCreation(self._project_id, session_id, body)
        stop = AsyncOwedStop(self._http, is_shared=is_keyed, has_first_prompt=body.initial_prompt is not None)
        try:
            async with stop.if_abandoned(creation):
                info, created = await creation.run(http)
        except BaseException as error:
            if creation.may_exist:
                error.add_note(f"session {session_id} may have been created")
                if isinstance(error, BeeuniError):
                    error.retryable = False  # unless it has a key, which `create` knows
            raise
        session = AsyncSession(
            self._http, self._project_id, info.session_id, info=info, created=created, owed_stop=stop
        )
        if created and not (body.initial_prompt or body.pending_prompt or body.fork_from_session_id):
            session._sandbox.memory(http).own_turns.on_created_empty(http.clock.now())
        return session

    async def ensure_warm(self, *, exclude_session_id: checks.Id | None = None) -> AsyncSession:
        """Return your one unused session, with the default agent and sandbox. It is created, and billed, if need be.

        `list` hides it until its first prompt. Every call returns it until then, so a `with` block stops nothing.

        Raises:
            ApiError: With code `WARM_SESSION_UNAVAILABLE`, call `create` instead, which gives the real cause.
        """
        body = models.WarmRequest(
            exclude_session_id=checks.optional_identifier("exclude_session_id", exclude_session_id)
        )
        call = api.ensure_warm_session(self._project_id, body=body)
        warm = await self._http.send(then(call, partial(older.warm_session, asked=body)), long=True)
        return AsyncSession(self._http, self._project_id, warm.session.session_id, info=warm.session)

    def list(
        self,
        *,
        labels: Iterable[str] | None = None,
        status: models.SessionStatus | Iterable[models.SessionStatus] | None = None,
        search: str | None = None,
        started_by: Literal["me", "others", "automated"] | None = None,
        parent: checks.Id | None = None,
        scope: Literal["visible", "project"] = "visible",
        page_size: int = 200,
    ) -> AsyncIterator[models.SessionInfo]:
        """Iterate over the sessions, most recently active first, none twice. Pages are read as you reach them.

        A session that becomes active meanwhile moves to the front, and so may be missed.

        Args:
            labels: Only sessions with all of these. They match exactly.
            status: Only sessions with this status, or one of these. Every page is still read, as the server cannot
                filter by it. A sandbox that boots is `"queued"`, `"branching"` or `"provisioning"`.
            search: Only sessions with this text, of up to 200 characters, in their name, labels, agent or owner.
            started_by: Only sessions that you, other people or automations started.
            parent: A session's id, for those that it spawned; or `"root"`, for those that none did.
            scope: `"project"`, for managers, adds deleted and unused warm sessions.
            page_size: Sessions in each request, from 1 to 200.

        Raises:
            ApiError: A request failed, the server repeated a cursor (code `CURSOR_LOOP`), or it ignores a filter (code
                `SERVER_TOO_OLD`).
        """
        size = checks.count("page_size", page_size, listing.LARGEST_PAGE)
        page_at = sessions(self._project_id, labels, search, started_by, parent, scope, size)
        return self._walk(page_at, listing.statuses(status))

    async def list_page(
        self,
        *,
        labels: Iterable[str] | None = None,
        search: str | None = None,
        started_by: Literal["me", "others", "automated"] | None = None,
        parent: checks.Id | None = None,
        scope: Literal["visible", "project"] = "visible",
        limit: int = 50,
        cursor: str | None = None,
    ) -> Page[models.SessionInfo]:
        """Read up to `limit` sessions (200 at most), from a `next_cursor`. The filters and errors are `list`'s."""
        size = checks.count("limit", limit, listing.LARGEST_PAGE)
        page_at = sessions(self._project_id, labels, search, started_by, parent, scope, size)
        async with self._http.operation() as http:
            return await page_at(http, checks.optional_text("cursor", cursor))

    async def stop_all(
        self,
        *,
        labels: Iterable[str] | None = None,
        older_than: checks.Seconds | None = None,
        unless_busy: bool = True,
        all: bool = False,
    ) -> builtins.list[str]:
        """Stop the sandboxes that run or boot, with their subagents', and return the ids of the sessions stopped.

        Args:
            labels: Only sessions with all of these.
            older_than: Only sessions that were created longer ago than this.
            unless_busy: Leave a sandbox running if a turn or a command is under way there, or a prompt waits.
            all: Must be True if there are no `labels`. It takes every session that you can see, other people's too.

        Raises:
            ApiError: A stop failed. The others were made all the same, and its notes name each session that is left.
        """
        labels = [] if labels is None else checks.labels(labels)
        if checks.flag("all", all) == bool(labels):
            raise ValueError("give either labels, or all=True to stop every session in the project")
        checks.flag("unless_busy", unless_busy)
        cutoff = math.inf if older_than is None else time.time() - checks.seconds("older_than", older_than)
        chosen = [
            info.session_id
            async for info in self.list(labels=labels or None)
            if info.status not in boot.ASLEEP and listing.was_created_by(info, cutoff)
        ]
        async with self._http.operation(repeatable=True) as http:
            return await sweep.stop_each(http, self._project_id, chosen, unless_busy)

    async def _walk(self, page_at: AsyncPageAt, statuses: set[str] | None) -> AsyncIterator[models.SessionInfo]:
        cursors, seen = listing.Cursors(), set[str]()
        while not cursors.exhausted:
            async with self._http.operation() as http:
                page = await page_at(http, cursors.take())
            cursors.note(page.next_cursor)
            for info in page.items:
                if info.session_id not in seen:  # activity reorders the list under the cursor
                    seen.add(info.session_id)
                    if statuses is None or info.status in statuses:
                        yield info
