"""The sessions of a project."""

from __future__ import annotations

import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, Literal

from beeuni_client import models

from .._concurrency.tasks import opening
from .._core import checks, ids, lifecycle, listing
from ..page import Page
from .session import AsyncSession
from .transport import AsyncTransport


class AsyncSessions:
    """The sessions of one project."""

    def __init__(self, http: AsyncTransport, project_id: str) -> None:
        self._http = http
        self._project_id = project_id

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
        idempotency_key: checks.Id | None = None,
    ) -> AsyncSession:
        """Create a session, once. Its sandbox starts to boot, and is billed, at once.

        Leaving a `with` block on the result stops the sandbox, unless the session existed before this call.

        Args:
            name: A display name.
            labels: At most 20, of up to 64 characters each.
            metadata: Any JSON object of up to 16,384 characters. Prefix your keys, as the server owns some.
            model: `"provider/model"`. Default is the project's.
            agent: The agent to run. Default is the project's.
            base_ref: The git ref to branch from. Default is the project's default branch.
            initial_prompt: Runs at boot. It gives no receipt, so use `run` when you want the answer.
            idempotency_key: Names the session. A call with the same key, from any process, joins it.

        Raises:
            ApiError: The server refused, for example with a `BillingError`.
        """
        key = None if idempotency_key is None else checks.idempotency_key(idempotency_key)
        session_id = ids.session_id(self._project_id, key) if key else str(uuid.uuid4())
        body = models.SessionCreate(
            session_id=session_id,
            name=checks.optional_text("name", name),
            labels=None if labels is None else checks.labels(labels),
            metadata=None if metadata is None else checks.metadata(metadata),
            model=None if model is None else checks.model_name("model", model),
            agent_name=checks.optional_text("agent", agent),
            base_ref=checks.optional_text("base_ref", base_ref),
            initial_prompt=checks.optional_text("initial_prompt", initial_prompt),
        )
        try:
            async with self._http.operation() as http:
                info, created = await http.run(lifecycle.create(self._project_id, session_id, body, http.clock))
        except BaseException as error:
            if not 400 <= (getattr(error, "status", None) or 0) < 500:
                error.add_note(f"session {session_id} may have been created")
            raise
        return AsyncSession(self._http, self._project_id, info.session_id, info=info, created=created)

    def list(
        self,
        *,
        labels: Iterable[str] | None = None,
        search: str | None = None,
        started_by: Literal["me", "others", "automated"] | None = None,
        parent: checks.Id | None = None,
        scope: Literal["visible", "project"] = "visible",
        page_size: int = 50,
    ) -> AsyncIterator[models.SessionInfo]:
        """Iterate over the sessions, most recently active first, each once. Pages are read as you reach them.

        Args:
            labels: Only sessions with all of these. They match exactly.
            search: Only sessions that match this text, of up to 200 characters.
            started_by: Only sessions that you, other people or automations started.
            parent: A session's id, for those that it spawned; or `"root"`, for those that none did.
            scope: `"project"`, for managers, adds deleted and unused warm sessions.
            page_size: Sessions in each request, from 1 to 200.

        Raises:
            ApiError: A request failed, or the server repeated a cursor (code `CURSOR_LOOP`).
        """
        size = checks.count("page_size", page_size, listing.LARGEST_PAGE)
        return self._walk(listing.sessions(self._project_id, labels, search, started_by, parent, scope, size))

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
        page_at = listing.sessions(self._project_id, labels, search, started_by, parent, scope, size)
        return await self._http.send(page_at(checks.optional_text("cursor", cursor)))

    async def _walk(self, page_at: listing.PageAt[models.SessionInfo]) -> AsyncIterator[models.SessionInfo]:
        cursors, seen = listing.Cursors(), set[str]()
        while not cursors.exhausted:
            async with self._http.operation() as http:
                page = await http.send(page_at(cursors.take()))
            cursors.note(page.next_cursor)
            for info in page.items:
                if info.session_id not in seen:  # activity reorders the list under the cursor
                    seen.add(info.session_id)
                    yield info
