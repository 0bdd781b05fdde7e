# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, cast

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.file_path import FilePath


def call(
    sandbox_id: str,
    *,
    body: FilePath,
) -> types.Call[bool]:
    """Create a folder and its parents.

    Safe to repeat.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/file/mkdir".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("make_folder", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> bool:
    if response.status_code == 200:
        return cast("bool", response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FilePath,
) -> types.Response[bool | ErrorBody]:
    """Create a folder and its parents. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FilePath,
) -> bool | ErrorBody | None:
    """Create a folder and its parents. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, body=body, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FilePath,
) -> types.Response[bool | ErrorBody]:
    """Create a folder and its parents. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FilePath,
) -> bool | ErrorBody | None:
    """Create a folder and its parents. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, body=body, client=client)).parsed
