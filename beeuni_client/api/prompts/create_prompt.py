# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.prompt_accepted import PromptAccepted
from ...models.prompt_create import PromptCreate


def call(
    project_id: str,
    session_id: str,
    *,
    body: PromptCreate,
) -> types.Call[PromptAccepted]:
    """Store a prompt in the session's inbox.

    A repeat of `client_message_id` returns the existing row, with its latest message id, and ignores
    the new content. Deleting a row frees its key. A new prompt, or a repeat of a held one, lifts a
    hold.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/prompts".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("create_prompt", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> PromptAccepted:
    if response.status_code == 200:
        return PromptAccepted.from_dict(response.json())
    if response.status_code == 202:
        return PromptAccepted.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PromptCreate,
) -> types.Response[PromptAccepted | ErrorBody]:
    """Store a prompt in the session's inbox. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PromptCreate,
) -> PromptAccepted | ErrorBody | None:
    """Store a prompt in the session's inbox. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PromptCreate,
) -> types.Response[PromptAccepted | ErrorBody]:
    """Store a prompt in the session's inbox. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: PromptCreate,
) -> PromptAccepted | ErrorBody | None:
    """Store a prompt in the session's inbox. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, client=client)).parsed
