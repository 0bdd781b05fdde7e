# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.runtime_config import RuntimeConfig


def call(
    sandbox_id: str,
) -> types.Call[RuntimeConfig]:
    """Read the runtime's own configuration.

    Answers 404 without `session.config`.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/global/config".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    return types.Call("get_runtime_config", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> RuntimeConfig:
    if response.status_code == 200:
        return RuntimeConfig.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[RuntimeConfig | ErrorBody]:
    """Read the runtime's own configuration. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> RuntimeConfig | ErrorBody | None:
    """Read the runtime's own configuration. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[RuntimeConfig | ErrorBody]:
    """Read the runtime's own configuration. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
) -> RuntimeConfig | ErrorBody | None:
    """Read the runtime's own configuration. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, client=client)).parsed
