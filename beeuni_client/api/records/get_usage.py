# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.session_usage import SessionUsage


def call(
    project_id: str,
    session_id: str,
) -> types.Call[SessionUsage]:
    """Read what a session and its descendants have used.

    Only on the newer service. It has no figures for single turns.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/usage".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    return types.Call("get_usage", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SessionUsage:
    if response.status_code == 200:
        return SessionUsage.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[SessionUsage | ErrorBody]:
    """Read what a session and its descendants have used. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
) -> SessionUsage | ErrorBody | None:
    """Read what a session and its descendants have used. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[SessionUsage | ErrorBody]:
    """Read what a session and its descendants have used. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
) -> SessionUsage | ErrorBody | None:
    """Read what a session and its descendants have used. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, client=client)).parsed
