# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, Literal

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.session_info import SessionInfo


def call(
    project_id: str,
    *,
    limit: int | None = None,
    cursor: str | None = None,
    label: list[str] | None = None,
    q: str | None = None,
    started_by: Literal["automated", "me", "others"] | None = None,
    parent: str | None = None,
    scope: Literal["project", "visible"] | None = None,
) -> types.Call[list[SessionInfo]]:
    """List a page of sessions.

    Most recently active first.

    Args:
        limit: Page size: 50 by default, at most 200.
        cursor: The `X-Next-Cursor` of the page before.
        label: Labels that a session must all have. They match exactly.
        q: Text to search for, of up to 200 characters.
        started_by: Who started it.
        parent: `root`, or the id of the session that spawned it.
        scope: `project`, for managers, adds deleted and unused warm sessions.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions".format(
            project_id=types.path_segment("project_id", project_id),
        ),
        "params": types.given(
            {
                "limit": limit,
                "cursor": cursor,
                "label": label,
                "q": q,
                "started_by": started_by,
                "parent": parent,
                "scope": scope,
            }
        ),
    }
    return types.Call("list_sessions", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[SessionInfo]:
    if response.status_code == 200:
        return [SessionInfo.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    label: list[str] | None = None,
    q: str | None = None,
    started_by: Literal["automated", "me", "others"] | None = None,
    parent: str | None = None,
    scope: Literal["project", "visible"] | None = None,
) -> types.Response[list[SessionInfo] | ErrorBody]:
    """List a page of sessions. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(
            project_id, limit=limit, cursor=cursor, label=label, q=q, started_by=started_by, parent=parent, scope=scope
        ).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    label: list[str] | None = None,
    q: str | None = None,
    started_by: Literal["automated", "me", "others"] | None = None,
    parent: str | None = None,
    scope: Literal["project", "visible"] | None = None,
) -> list[SessionInfo] | ErrorBody | None:
    """List a page of sessions. Returns the parsed body; see `call` for the arguments."""
    return (
        sync_detailed(
            project_id,
            limit=limit,
            cursor=cursor,
            label=label,
            q=q,
            started_by=started_by,
            parent=parent,
            scope=scope,
            client=client,
        )
    ).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    label: list[str] | None = None,
    q: str | None = None,
    started_by: Literal["automated", "me", "others"] | None = None,
    parent: str | None = None,
    scope: Literal["project", "visible"] | None = None,
) -> types.Response[list[SessionInfo] | ErrorBody]:
    """List a page of sessions. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(
            project_id, limit=limit, cursor=cursor, label=label, q=q, started_by=started_by, parent=parent, scope=scope
        ).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    label: list[str] | None = None,
    q: str | None = None,
    started_by: Literal["automated", "me", "others"] | None = None,
    parent: str | None = None,
    scope: Literal["project", "visible"] | None = None,
) -> list[SessionInfo] | ErrorBody | None:
    """List a page of sessions. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(
            project_id,
            limit=limit,
            cursor=cursor,
            label=label,
            q=q,
            started_by=started_by,
            parent=parent,
            scope=scope,
            client=client,
        )
    ).parsed
