# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.todo import Todo


def call(
    sandbox_id: str,
    conversation_id: str,
) -> types.Call[list[Todo]]:
    """Read the agent's to-do list.

    Needs the capability `session.todo`.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/session/{conversation_id}/todo".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
            conversation_id=types.path_segment("conversation_id", conversation_id),
        ),
    }
    return types.Call("list_todos", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[Todo]:
    if response.status_code == 200:
        return [Todo.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[list[Todo] | ErrorBody]:
    """Read the agent's to-do list. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, conversation_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
) -> list[Todo] | ErrorBody | None:
    """Read the agent's to-do list. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, conversation_id, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[list[Todo] | ErrorBody]:
    """Read the agent's to-do list. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, conversation_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
) -> list[Todo] | ErrorBody | None:
    """Read the agent's to-do list. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, conversation_id, client=client)).parsed
