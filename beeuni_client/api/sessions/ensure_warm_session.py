# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.warm_request import WarmRequest
from ...models.warm_session import WarmSession


def call(
    project_id: str,
    *,
    body: WarmRequest,
) -> types.Call[WarmSession]:
    """Create or reuse the caller's unused session.

    Needs the flag `warm_sessions`. Any failure to create is 409 `WARM_SESSION_UNAVAILABLE`. The newer
    service answers 410 `ENDPOINT_RETIRED`.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/warm".format(
            project_id=types.path_segment("project_id", project_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("ensure_warm_session", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> WarmSession:
    if response.status_code == 200:
        return WarmSession.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: WarmRequest,
) -> types.Response[WarmSession | ErrorBody]:
    """Create or reuse the caller's unused session. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: WarmRequest,
) -> WarmSession | ErrorBody | None:
    """Create or reuse the caller's unused session. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: WarmRequest,
) -> types.Response[WarmSession | ErrorBody]:
    """Create or reuse the caller's unused session. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: WarmRequest,
) -> WarmSession | ErrorBody | None:
    """Create or reuse the caller's unused session. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, body=body, client=client)).parsed
