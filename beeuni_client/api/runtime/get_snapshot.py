# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.snapshot import Snapshot


def call(
    sandbox_id: str,
) -> types.Call[Snapshot]:
    """Read the statuses and the open asks in one request.

    The sandbox keeps this from its own subscription to the runtime's events, and builds it anew every
    15 minutes. An older sandbox answers 404, or with a web page.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/beeuni/runtime/state".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    return types.Call("get_snapshot", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Snapshot:
    if response.status_code == 200:
        return Snapshot.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[Snapshot | ErrorBody]:
    """Read the statuses and the open asks in one request. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> Snapshot | ErrorBody | None:
    """Read the statuses and the open asks in one request. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[Snapshot | ErrorBody]:
    """Read the statuses and the open asks in one request. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> Snapshot | ErrorBody | None:
    """Read the statuses and the open asks in one request. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, client=client)).parsed
