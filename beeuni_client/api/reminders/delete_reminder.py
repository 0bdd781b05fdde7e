# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.ok import Ok


def call(
    project_id: str,
    session_id: str,
    reminder_id: str,
) -> types.Call[Ok]:
    """Delete a reminder.

    Answers 404 if it is gone.
    """
    kwargs: dict[str, Any] = {
        "method": "DELETE",
        "url": "/projects/{project_id}/sessions/{session_id}/reminders/{reminder_id}".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
            reminder_id=types.path_segment("reminder_id", reminder_id),
        ),
    }
    return types.Call("delete_reminder", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Ok:
    if response.status_code == 200:
        return Ok.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    reminder_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[Ok | ErrorBody]:
    """Delete a reminder. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, reminder_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    reminder_id: str,
    *,
    client: AuthenticatedClient,
) -> Ok | ErrorBody | None:
    """Delete a reminder. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, reminder_id, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    reminder_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[Ok | ErrorBody]:
    """Delete a reminder. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, reminder_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    reminder_id: str,
    *,
    client: AuthenticatedClient,
) -> Ok | ErrorBody | None:
    """Delete a reminder. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, reminder_id, client=client)).parsed
