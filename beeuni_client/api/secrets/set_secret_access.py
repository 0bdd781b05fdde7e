# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.secret import Secret
from ...models.secret_access import SecretAccess


def call(
    account_id: str,
    secret_id: str,
    *,
    body: SecretAccess,
) -> types.Call[Secret]:
    """Choose who may use a secret.

    Its creator keeps access.
    """
    kwargs: dict[str, Any] = {
        "method": "PUT",
        "url": "/accounts/{account_id}/secret-resources/{secret_id}/access".format(
            account_id=types.path_segment("account_id", account_id),
            secret_id=types.path_segment("secret_id", secret_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("set_secret_access", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Secret:
    if response.status_code == 200:
        return Secret.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    account_id: str,
    secret_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretAccess,
) -> types.Response[Secret | ErrorBody]:
    """Choose who may use a secret. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(account_id, secret_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    account_id: str,
    secret_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretAccess,
) -> Secret | ErrorBody | None:
    """Choose who may use a secret. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(account_id, secret_id, body=body, client=client)).parsed


async def asyncio_detailed(
    account_id: str,
    secret_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretAccess,
) -> types.Response[Secret | ErrorBody]:
    """Choose who may use a secret. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(account_id, secret_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    account_id: str,
    secret_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretAccess,
) -> Secret | ErrorBody | None:
    """Choose who may use a secret. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(account_id, secret_id, body=body, client=client)).parsed
