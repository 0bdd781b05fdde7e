# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.start_result import StartResult


def call(
    project_id: str,
    session_id: str,
    *,
    body: dict[str, Any],
    wait_ms: int | None = None,
) -> types.Call[StartResult]:
    """Provision or resume the sandbox, and report how far it is.

    Safe to repeat. Answers 200 at every stage, `failed` included.

    Args:
        wait_ms: Hold the request this long, at most 30 s, for the stage to become ready, failed
            or stopped.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/start".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "wait_ms": wait_ms,
            }
        ),
    }
    kwargs["json"] = body
    return types.Call("start_session", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> StartResult:
    if response.status_code == 200:
        return StartResult.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
    wait_ms: int | None = None,
) -> types.Response[StartResult | ErrorBody]:
    """Provision or resume the sandbox, and report how far it is. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body, wait_ms=wait_ms).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
    wait_ms: int | None = None,
) -> StartResult | ErrorBody | None:
    """Provision or resume the sandbox, and report how far it is. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, wait_ms=wait_ms, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
    wait_ms: int | None = None,
) -> types.Response[StartResult | ErrorBody]:
    """Provision or resume the sandbox, and report how far it is. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, body=body, wait_ms=wait_ms).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
    wait_ms: int | None = None,
) -> StartResult | ErrorBody | None:
    """Provision or resume the sandbox, and report how far it is. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, wait_ms=wait_ms, client=client)).parsed
