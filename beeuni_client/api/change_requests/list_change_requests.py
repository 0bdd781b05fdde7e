# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.change_request_page import ChangeRequestPage
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    *,
    status: str | None = None,
    origin_session_id: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> types.Call[ChangeRequestPage]:
    """List a page of change requests.

    Newest first.

    Args:
        status: `open`, `merged` or `closed`.
        origin_session_id: The session that opened them.
        limit: Page size: 50 by default, at most 500.
        cursor: The `next_cursor` of the page before.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/change-requests".format(
            project_id=types.path_segment("project_id", project_id),
        ),
        "params": types.given(
            {
                "status": status,
                "origin_session_id": origin_session_id,
                "limit": limit,
                "cursor": cursor,
            }
        ),
    }
    return types.Call("list_change_requests", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChangeRequestPage:
    if response.status_code == 200:
        return ChangeRequestPage.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    status: str | None = None,
    origin_session_id: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> types.Response[ChangeRequestPage | ErrorBody]:
    """List a page of change requests. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(project_id, status=status, origin_session_id=origin_session_id, limit=limit, cursor=cursor).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    status: str | None = None,
    origin_session_id: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> ChangeRequestPage | ErrorBody | None:
    """List a page of change requests. Returns the parsed body; see `call` for the arguments."""
    return (
        sync_detailed(
            project_id, status=status, origin_session_id=origin_session_id, limit=limit, cursor=cursor, client=client
        )
    ).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    status: str | None = None,
    origin_session_id: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> types.Response[ChangeRequestPage | ErrorBody]:
    """List a page of change requests. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, status=status, origin_session_id=origin_session_id, limit=limit, cursor=cursor).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    status: str | None = None,
    origin_session_id: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> ChangeRequestPage | ErrorBody | None:
    """List a page of change requests. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(
            project_id, status=status, origin_session_id=origin_session_id, limit=limit, cursor=cursor, client=client
        )
    ).parsed
