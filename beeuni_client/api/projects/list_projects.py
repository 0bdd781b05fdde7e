# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.project_info import ProjectInfo


def call(
    *,
    account_id: str | None = None,
) -> types.Call[list[ProjectInfo]]:
    """List projects.

    The active projects of one account, last updated first, with no paging.

    Args:
        account_id: The account. Default is the caller's.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects",
        "params": types.given(
            {
                "account_id": account_id,
            }
        ),
    }
    return types.Call("list_projects", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[ProjectInfo]:
    if response.status_code == 200:
        return [ProjectInfo.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    *,
    client: AuthenticatedClient,
    account_id: str | None = None,
) -> types.Response[list[ProjectInfo] | ErrorBody]:
    """List projects. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(account_id=account_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    *,
    client: AuthenticatedClient,
    account_id: str | None = None,
) -> list[ProjectInfo] | ErrorBody | None:
    """List projects. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(account_id=account_id, client=client)).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient,
    account_id: str | None = None,
) -> types.Response[list[ProjectInfo] | ErrorBody]:
    """List projects. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(account_id=account_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    *,
    client: AuthenticatedClient,
    account_id: str | None = None,
) -> list[ProjectInfo] | ErrorBody | None:
    """List projects. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(account_id=account_id, client=client)).parsed
