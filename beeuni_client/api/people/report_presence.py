# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.presence import Presence
from ...models.presence_report import PresenceReport


def call(
    project_id: str,
    session_id: str,
    *,
    body: PresenceReport,
) -> types.Call[Presence]:
    """Report that a person has the session open, or has left.

    Needs a login token: any API key is 403. An active report lasts 90 s.
    """
    kwargs: dict[str, Any] = {
        "method": "PUT",
        "url": "/projects/{project_id}/sessions/{session_id}/presence".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("report_presence", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Presence:
    if response.status_code == 200:
        return Presence.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PresenceReport,
) -> types.Response[Presence | ErrorBody]:
    """Report that a person has the session open, or has left. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PresenceReport,
) -> Presence | ErrorBody | None:
    """Report that a person has the session open, or has left. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PresenceReport,
) -> types.Response[Presence | ErrorBody]:
    """Report that a person has the session open, or has left. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PresenceReport,
) -> Presence | ErrorBody | None:
    """Report that a person has the session open, or has left. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, client=client)).parsed
