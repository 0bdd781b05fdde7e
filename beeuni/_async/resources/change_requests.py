"""A project's change requests."""

from __future__ import annotations

from collections.abc import AsyncIterator
from typing import Literal, TypeVar

from beeuni_client import api, models

from ..._core import checks, listing
from ..._core.coding import change_requests
from ..._core.steps import Steps, send
from .group import AsyncProjectGroup

T = TypeVar("T")


class AsyncChangeRequests(AsyncProjectGroup):
    """Proposals to merge a session's branch, like pull requests. None of these calls needs a sandbox.

    On a deployment without change requests, each raises `ApiError` with code `feature_not_supported`.
    """

    def list(
        self, *, status: Literal["open", "merged", "closed"] | None = None, session_id: checks.Id | None = None
    ) -> AsyncIterator[models.ChangeRequest]:
        """Iterate over the change requests, newest first. Pages are read as you reach them.

        Args:
            status: Only those with this status.
            session_id: Only those that this session opened.
        """
        if status is not None:
            checks.choice("status", status, "open", "merged", "closed")
        return self._walk(status, checks.optional_identifier("session_id", session_id))

    async def get(self, cr_id: checks.Id) -> models.ChangeRequest:
        """Read one by its `cr_id`. Raises `NotFoundError` if there is none."""
        return await self._run(change_requests.get(self._project_id, checks.identifier("cr_id", cr_id)))

    async def diff(self, cr_id: checks.Id) -> models.ChangeRequestDiff:
        """Read what it would change. `patch` is None if the server finds it too large; `files` is still whole."""
        return await self._run(change_requests.diff(self._project_id, checks.identifier("cr_id", cr_id)))

    async def merge(self, cr_id: checks.Id, *, message: str | None = None) -> models.ChangeRequest:
        """Merge it into its base branch. Harmless if it is merged already.

        Raises:
            ApiError: With status 409 if it is closed. With code `MERGE_CONFLICT`, `body["conflicts"]` names the files.
        """
        cr_id, message = checks.identifier("cr_id", cr_id), checks.optional_text("message", message)
        return await self._run(change_requests.merge(self._project_id, cr_id, message))

    async def close(self, cr_id: checks.Id) -> models.ChangeRequest:
        """Close it without merging. Harmless if it is closed already; if it is merged, the status is 409."""
        call = api.close_change_request(self._project_id, checks.identifier("cr_id", cr_id), body={})
        return await self._run(send(call))

    async def _walk(self, status: str | None, session_id: str | None) -> AsyncIterator[models.ChangeRequest]:
        cursors = listing.Cursors()
        while not cursors.exhausted:
            page = await self._run(send(change_requests.page(self._project_id, status, session_id, cursors.take())))
            cursors.note(page.next_cursor)
            for record in page.items:
                yield record

    async def _run(self, steps: Steps[T]) -> T:
        async with self._http.operation(repeatable=True) as http:
            return await http.run(change_requests.supported(self._project_id, steps))
