# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.message import Message


def call(
    sandbox_id: str,
    conversation_id: str,
    *,
    limit: int | None = None,
    before: str | None = None,
) -> types.Call[list[Message]]:
    """Read a page of the transcript, uncut.

    The newest messages, oldest first.

    Args:
        limit: Page size.
        before: The `X-Next-Cursor` of the newer page. It is no message id.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/session/{conversation_id}/message".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
            conversation_id=types.path_segment("conversation_id", conversation_id),
        ),
        "params": types.given(
            {
                "limit": limit,
                "before": before,
            }
        ),
    }
    return types.Call("list_history", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[Message]:
    if response.status_code == 200:
        return [Message.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    before: str | None = None,
) -> types.Response[list[Message] | ErrorBody]:
    """Read a page of the transcript, uncut. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, conversation_id, limit=limit, before=before).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    before: str | None = None,
) -> list[Message] | ErrorBody | None:
    """Read a page of the transcript, uncut. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, conversation_id, limit=limit, before=before, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    before: str | None = None,
) -> types.Response[list[Message] | ErrorBody]:
    """Read a page of the transcript, uncut. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(sandbox_id, conversation_id, limit=limit, before=before).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    conversation_id: str,
    *,
    client: AuthenticatedClient,
    limit: int | None = None,
    before: str | None = None,
) -> list[Message] | ErrorBody | None:
    """Read a page of the transcript, uncut. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, conversation_id, limit=limit, before=before, client=client)).parsed
