# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.conversation import Conversation
from ...models.error_body import ErrorBody
from ...models.rewind import Rewind


def call(
    sandbox_id: str,
    conversation_id: str,
    *,
    body: Rewind,
) -> types.Call[Conversation]:
    """Stage a rewind, and roll back the workspace.

    Needs `session.rewind`. An unknown message changes nothing. Answers 409 during a turn.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/session/{conversation_id}/revert".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
            conversation_id=types.path_segment("conversation_id", conversation_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("rewind_conversation", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Conversation:
    if response.status_code == 200:
        return Conversation.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    body: Rewind,
) -> types.Response[Conversation | ErrorBody]:
    """Stage a rewind, and roll back the workspace. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, conversation_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    body: Rewind,
) -> Conversation | ErrorBody | None:
    """Stage a rewind, and roll back the workspace. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, conversation_id, body=body, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    body: Rewind,
) -> types.Response[Conversation | ErrorBody]:
    """Stage a rewind, and roll back the workspace. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, conversation_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    body: Rewind,
) -> Conversation | ErrorBody | None:
    """Stage a rewind, and roll back the workspace. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, conversation_id, body=body, client=client)).parsed
