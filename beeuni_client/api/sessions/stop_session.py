# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.stop_result import StopResult


def call(
    project_id: str,
    session_id: str,
    *,
    body: dict[str, Any],
) -> types.Call[StopResult]:
    """Stop the sandbox and keep the session.

    Answers 409 with the sandbox's `status` unless it is active, and 404 if there is none yet.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/stop".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    kwargs["json"] = body
    return types.Call("stop_session", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> StopResult:
    if response.status_code == 200:
        return StopResult.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[StopResult | ErrorBody]:
    """Stop the sandbox and keep the session. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> StopResult | ErrorBody | None:
    """Stop the sandbox and keep the session. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[StopResult | ErrorBody]:
    """Stop the sandbox and keep the session. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> StopResult | ErrorBody | None:
    """Stop the sandbox and keep the session. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, client=client)).parsed
