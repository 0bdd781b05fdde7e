# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, cast

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    sandbox_id: str,
    ask_id: str,
) -> types.Call[bool]:
    """Dismiss a question, which ends the turn.

    Answers 404 if it is already settled.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/question/{ask_id}/reject".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
            ask_id=types.path_segment("ask_id", ask_id),
        ),
    }
    return types.Call("dismiss_question", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> bool:
    if response.status_code == 200:
        return cast("bool", response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[bool | ErrorBody]:
    """Dismiss a question, which ends the turn. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, ask_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
) -> bool | ErrorBody | None:
    """Dismiss a question, which ends the turn. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, ask_id, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[bool | ErrorBody]:
    """Dismiss a question, which ends the turn. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, ask_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
) -> bool | ErrorBody | None:
    """Dismiss a question, which ends the turn. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, ask_id, client=client)).parsed
