# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.secret import Secret
from ...models.secret_create import SecretCreate


def call(
    account_id: str,
    *,
    body: SecretCreate,
) -> types.Call[Secret]:
    """Store a provider's key.

    Needs the flag `pooled_provider_secrets`.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/accounts/{account_id}/secret-resources".format(
            account_id=types.path_segment("account_id", account_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("create_secret", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Secret:
    if response.status_code == 201:
        return Secret.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    account_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretCreate,
) -> types.Response[Secret | ErrorBody]:
    """Store a provider's key. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(account_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    account_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretCreate,
) -> Secret | ErrorBody | None:
    """Store a provider's key. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(account_id, body=body, client=client)).parsed


async def asyncio_detailed(
    account_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretCreate,
) -> types.Response[Secret | ErrorBody]:
    """Store a provider's key. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(account_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    account_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretCreate,
) -> Secret | ErrorBody | None:
    """Store a provider's key. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(account_id, body=body, client=client)).parsed
