# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.secret_list import SecretList


def call(
    account_id: str,
    *,
    project_id: str | None = None,
) -> types.Call[SecretList]:
    """List an account's secrets.

    No reply holds a value.

    Args:
        project_id: Add the secrets of this project.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/accounts/{account_id}/secret-resources".format(
            account_id=types.path_segment("account_id", account_id),
        ),
        "params": types.given(
            {
                "project_id": project_id,
            }
        ),
    }
    return types.Call("list_secrets", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SecretList:
    if response.status_code == 200:
        return SecretList.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    account_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
) -> types.Response[SecretList | ErrorBody]:
    """List an account's secrets. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(account_id, project_id=project_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    account_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
) -> SecretList | ErrorBody | None:
    """List an account's secrets. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(account_id, project_id=project_id, client=client)).parsed


async def asyncio_detailed(
    account_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
) -> types.Response[SecretList | ErrorBody]:
    """List an account's secrets. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(account_id, project_id=project_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    account_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
) -> SecretList | ErrorBody | None:
    """List an account's secrets. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(account_id, project_id=project_id, client=client)).parsed
