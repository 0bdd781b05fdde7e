"""Calls on change requests. The server has no idempotency key for them, so a write with no reply is looked up."""

from __future__ import annotations

from contextlib import suppress
from typing import TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, NotFoundError
from ...types import Page
from .. import failures, retry
from ..calls import then
from ..steps import Steps, send

T = TypeVar("T")

PAGE_SIZE = 100


def page(
    project_id: str, status: str | None, session_id: str | None, cursor: str | None
) -> Call[Page[models.ChangeRequest]]:
    call = api.list_change_requests(
        project_id, status=status, origin_session_id=session_id, limit=PAGE_SIZE, cursor=cursor
    )

    def matches(record: models.ChangeRequest) -> bool:
        """An older server ignores the filters."""
        return status in (None, record.status) and session_id in (None, record.origin_session_id)

    return then(call, lambda reply: Page(list(filter(matches, reply.change_requests)), reply.next_cursor or None))


def supported(project_id: str, steps: Steps[T]) -> Steps[T]:
    """Tell a deployment that has no change requests from a project or change request that is missing."""
    try:
        return (yield from steps)
    except NotFoundError as error:
        try:
            yield api.list_change_requests(project_id, limit=1)
        except NotFoundError:
            yield api.get_project(project_id)
            raise failures.unsupported("this deployment has no change requests") from error
        raise


def create(
    ids: tuple[str, str], title: str, description: str | None, base_ref: str | None
) -> Steps[models.ChangeRequest]:
    project_id, session_id = ids
    session = yield from send(api.get_session(*ids))
    body = models.ChangeRequestCreate(
        title=title,
        description=description,
        head_ref=session.branch_name or session_id,
        base_ref=base_ref,
        session_id=session_id,
    )
    try:
        return (yield from send(api.create_change_request(project_id, body=body)))
    except ApiError as error:
        if retry.may_have_acted(error):
            with suppress(ApiError):
                for made in (yield from send(page(project_id, "open", session_id, None))).items:
                    if made.title == title and base_ref in (None, made.base_ref):
                        return made
        elif error.status in (400, 422):
            error.add_note("a change request holds only pushed work; session.commit() pushes it")
        raise


def get(project_id: str, cr_id: str) -> Steps[models.ChangeRequest]:
    return (yield from send(api.get_change_request(project_id, cr_id))).change_request


def diff(project_id: str, cr_id: str) -> Steps[models.ChangeRequestDiff]:
    reply = yield from send(api.get_change_request_diff(project_id, cr_id))
    if reply.patch_truncated:  # the server sends "", which would read as no change
        reply.patch = None
    return reply


def merge(project_id: str, cr_id: str, message: str | None) -> Steps[models.ChangeRequest]:
    call = api.merge_change_request(project_id, cr_id, body=models.MergeRequest(message=message))
    try:
        return (yield from send(call)).change_request
    except ApiError as error:
        if error.status == 409 or retry.may_have_acted(error):
            with suppress(ApiError):
                if (record := (yield from get(project_id, cr_id))).status == "merged":
                    return record
        raise
