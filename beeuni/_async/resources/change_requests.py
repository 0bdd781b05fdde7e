"""A project's change requests. The server has no idempotency key for them, so a write with no reply is looked up."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core import checks
from ..._core.http import failures, retry
from ..._core.http.calls import then
from ..._core.sessions import listing
from ..._core.workspace import commit
from ...errors import ApiError, NotFoundError
from ...types import Page
from ..group import AsyncProjectGroup
from ..http.transport import AsyncTransport

PAGE_SIZE = 100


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
        cr_id = checks.identifier("cr_id", cr_id)
        async with self._operation() as http:
            return await _get(http, self._project_id, cr_id)

    async def diff(self, cr_id: checks.Id) -> models.ChangeRequestDiff:
        """Read what it would change. `patch` is None if the server finds it too large; `files` is still whole."""
        call = api.get_change_request_diff(self._project_id, checks.identifier("cr_id", cr_id))
        async with self._operation() as http:
            reply = await http.send(call)
        if reply.patch_truncated:  # the server sends "", which would read as no change
            reply.patch = None
        return reply

    async def merge(self, cr_id: checks.Id, *, message: str | None = None) -> models.ChangeRequest:
        """Merge it into its base branch. Harmless if it is merged already.

        Raises:
            ApiError: With status 409 if it is closed. With code `MERGE_CONFLICT`, `body["conflicts"]` names the files.
        """
        cr_id, message = checks.identifier("cr_id", cr_id), checks.optional_text("message", message)
        async with self._operation() as http:
            return await _merge(http, self._project_id, cr_id, message)

    async def close(self, cr_id: checks.Id) -> models.ChangeRequest:
        """Close it without merging. Harmless if it is closed already; if it is merged, the status is 409."""
        call = api.close_change_request(self._project_id, checks.identifier("cr_id", cr_id), body={})
        async with self._operation() as http:
            return await http.send(call)

    async def _walk(self, status: str | None, session_id: str | None) -> AsyncIterator[models.ChangeRequest]:
        cursors = listing.Cursors()
        while not cursors.exhausted:
            async with self._operation() as http:
                page = await http.send(_page(self._project_id, status, session_id, cursors.take()))
            cursors.note(page.next_cursor)
            for record in page.items:
                yield record

    @asynccontextmanager
    async def _operation(self) -> AsyncIterator[AsyncTransport]:
        async with self._http.operation(repeatable=True) as http, if_supported(http, self._project_id):
            yield http


@asynccontextmanager
async def if_supported(http: AsyncTransport, project_id: str) -> AsyncIterator[None]:
    """Tell a deployment that has no change requests from a project or change request that is missing."""
    try:
        yield
    except NotFoundError as error:
        try:
            await http.send(api.list_change_requests(project_id, limit=1))
        except NotFoundError:
            await http.send(api.get_project(project_id))
            raise failures.unsupported("this deployment has no change requests") from error
        raise


async def create(
    http: AsyncTransport,
    ids: tuple[str, str],
    title: str,
    description: str | None,
    base_ref: str | None,
    *,
    exist_ok: bool,
) -> models.ChangeRequest:
    project_id, session_id = ids
    try:
        earlier = await _open_ones(http, ids, base_ref)
    except ApiError as error:
        if exist_ok or error.status != 403:  # a key may have the right to open one, and not to read any
            raise
        earlier = None
    if exist_ok and earlier:
        return earlier[0]
    session = await http.send(api.get_session(*ids))
    body = models.ChangeRequestCreate(
        title=title,
        description=description,
        head_ref=session.branch_name or session_id,
        base_ref=base_ref,
        session_id=session_id,
    )
    try:
        return await http.send(api.create_change_request(project_id, body=body))
    except ApiError as error:
        if retry.may_have_acted(error) and earlier is not None:
            with suppress(ApiError):
                if made := _made_by(body, earlier, await _open_ones(http, ids, base_ref)):
                    return made
        commit.explain_change_request(error)
        raise


async def _open_ones(http: AsyncTransport, ids: tuple[str, str], base_ref: str | None) -> list[models.ChangeRequest]:
    """Return the session's open change requests, newest first."""
    project_id, session_id = ids
    found, cursors = [], listing.Cursors()
    while not cursors.exhausted:
        page = await http.send(_page(project_id, "open", session_id, cursors.take()))
        cursors.note(page.next_cursor)
        found += [record for record in page.items if base_ref in (None, record.base_ref)]
    return found


def _made_by(
    body: models.ChangeRequestCreate, earlier: list[models.ChangeRequest], now: list[models.ChangeRequest]
) -> models.ChangeRequest | None:
    """Return the one that a request with no reply has made. The server may have trimmed its texts."""

    def texts(record: models.ChangeRequest | models.ChangeRequestCreate) -> tuple[str, str]:
        return record.title.strip(), (record.description or "").strip()

    known = {record.cr_id for record in earlier}
    return next((record for record in now if record.cr_id not in known and texts(record) == texts(body)), None)


async def _get(http: AsyncTransport, project_id: str, cr_id: str) -> models.ChangeRequest:
    return (await http.send(api.get_change_request(project_id, cr_id))).change_request


async def _merge(http: AsyncTransport, project_id: str, cr_id: str, message: str | None) -> models.ChangeRequest:
    call = api.merge_change_request(project_id, cr_id, body=models.MergeRequest(message=message))
    try:
        return (await http.send(call)).change_request
    except ApiError as error:
        if error.status == 409 or retry.may_have_acted(error):
            with suppress(ApiError):
                if (record := await _get(http, project_id, cr_id)).status == "merged":
                    return record
        raise


def _page(
    project_id: str, status: str | None, session_id: str | None, cursor: str | None
) -> Call[Page[models.ChangeRequest]]:
    call = api.list_change_requests(
        project_id, status=status, origin_session_id=session_id, limit=PAGE_SIZE, cursor=cursor
    )

    def matches(record: models.ChangeRequest) -> bool:
        """An older server ignores the filters."""
        return status in (None, record.status) and session_id in (None, record.origin_session_id)

    return then(call, lambda reply: Page(list(filter(matches, reply.change_requests)), reply.next_cursor or None))
