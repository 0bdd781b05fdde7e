# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.proxy_config import ProxyConfig


def call() -> types.Call[ProxyConfig]:
    """Read how the deployment addresses previews.

    The same for every session.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/config",
    }
    return types.Call("get_proxy_config", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ProxyConfig:
    if response.status_code == 200:
        return ProxyConfig.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    *,
    client: AuthenticatedClient,
) -> types.Response[ProxyConfig | ErrorBody]:
    """Read how the deployment addresses previews. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call().kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    *,
    client: AuthenticatedClient,
) -> ProxyConfig | ErrorBody | None:
    """Read how the deployment addresses previews. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(client=client)).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient,
) -> types.Response[ProxyConfig | ErrorBody]:
    """Read how the deployment addresses previews. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call().kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    *,
    client: AuthenticatedClient,
) -> ProxyConfig | ErrorBody | None:
    """Read how the deployment addresses previews. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(client=client)).parsed
