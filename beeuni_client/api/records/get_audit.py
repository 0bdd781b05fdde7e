# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.audit import Audit
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    session_id: str,
    *,
    limit: int | None = None,
    cursor: str | None = None,
    include_events: bool | None = None,
) -> types.Call[Audit]:
    """Read the log of the agent's actions.

    The cursor pages only `events`.

    Args:
        limit: How many: 200 by default, at most 1,000.
        cursor: An earlier `next_cursor`.
        include_events: True by default.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/audit".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "limit": limit,
                "cursor": cursor,
                "include_events": include_events,
            }
        ),
    }
    return types.Call("get_audit", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Audit:
    if response.status_code == 200:
        return Audit.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    include_events: bool | None = None,
) -> types.Response[Audit | ErrorBody]:
    """Read the log of the agent's actions. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(project_id, session_id, limit=limit, cursor=cursor, include_events=include_events).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    include_events: bool | None = None,
) -> Audit | ErrorBody | None:
    """Read the log of the agent's actions. Returns the parsed body; see `call` for the arguments."""
    return (
        sync_detailed(project_id, session_id, limit=limit, cursor=cursor, include_events=include_events, client=client)
    ).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    include_events: bool | None = None,
) -> types.Response[Audit | ErrorBody]:
    """Read the log of the agent's actions. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, limit=limit, cursor=cursor, include_events=include_events).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    cursor: str | None = None,
    include_events: bool | None = None,
) -> Audit | ErrorBody | None:
    """Read the log of the agent's actions. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(
            project_id, session_id, limit=limit, cursor=cursor, include_events=include_events, client=client
        )
    ).parsed
