# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.stored_ask_list import StoredAskList


def call(
    project_id: str,
    *,
    surface_session_id: str | None = None,
    limit: int | None = None,
) -> types.Call[StoredAskList]:
    """List unanswered asks, both live and parked.

    Newest first. An ask stays for 24 hours, even after an abort. For a session that a key created, only
    a project manager's personal key or login sees any: other callers get an empty list.

    Args:
        surface_session_id: Only the asks of this top-level session and its descendants.
        limit: How many: 200 by default, at most 500.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/asks".format(
            project_id=types.path_segment("project_id", project_id),
        ),
        "params": types.given(
            {
                "surface_session_id": surface_session_id,
                "limit": limit,
            }
        ),
    }
    return types.Call("list_asks", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> StoredAskList:
    if response.status_code == 200:
        return StoredAskList.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    surface_session_id: str | None = None,
    limit: int | None = None,
) -> types.Response[StoredAskList | ErrorBody]:
    """List unanswered asks, both live and parked. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(project_id, surface_session_id=surface_session_id, limit=limit).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    surface_session_id: str | None = None,
    limit: int | None = None,
) -> StoredAskList | ErrorBody | None:
    """List unanswered asks, both live and parked. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, surface_session_id=surface_session_id, limit=limit, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    surface_session_id: str | None = None,
    limit: int | None = None,
) -> types.Response[StoredAskList | ErrorBody]:
    """List unanswered asks, both live and parked. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, surface_session_id=surface_session_id, limit=limit).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    surface_session_id: str | None = None,
    limit: int | None = None,
) -> StoredAskList | ErrorBody | None:
    """List unanswered asks, both live and parked. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(project_id, surface_session_id=surface_session_id, limit=limit, client=client)
    ).parsed
