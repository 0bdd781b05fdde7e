# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.ask_answer import AskAnswer
from ...models.ask_delivery import AskDelivery
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    ask_id: str,
    *,
    body: AskAnswer,
) -> types.Call[AskDelivery]:
    """Answer a live or a parked ask.

    A live call takes the answer at once. For a parked one, any answer but a dismissal starts a turn,
    whose prompt has `synthetic` text and no inbox row. Answers 403 to a caller who may not list the
    ask, and 409 `ALREADY_DECIDED` or `ALREADY_ANSWERED` once it is settled.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/asks/{ask_id}/answer".format(
            project_id=types.path_segment("project_id", project_id),
            ask_id=types.path_segment("ask_id", ask_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("answer_ask", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> AskDelivery:
    if response.status_code == 200:
        return AskDelivery.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
    body: AskAnswer,
) -> types.Response[AskDelivery | ErrorBody]:
    """Answer a live or a parked ask. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, ask_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
    body: AskAnswer,
) -> AskDelivery | ErrorBody | None:
    """Answer a live or a parked ask. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, ask_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
    body: AskAnswer,
) -> types.Response[AskDelivery | ErrorBody]:
    """Answer a live or a parked ask. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, ask_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    ask_id: str,
    *,
    client: AuthenticatedClient,
    body: AskAnswer,
) -> AskDelivery | ErrorBody | None:
    """Answer a live or a parked ask. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, ask_id, body=body, client=client)).parsed
