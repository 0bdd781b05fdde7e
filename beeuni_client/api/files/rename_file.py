# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, cast

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.file_rename import FileRename


def call(
    sandbox_id: str,
    *,
    body: FileRename,
) -> types.Call[bool]:
    """Move a file or folder.

    Replaces a file unless `overwrite` is false, which gives 409 `EEXIST`. A folder in the way is 409
    `EISDIR`.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/file/rename".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("rename_file", kwargs, _parse, authenticated=True)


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
    body: FileRename,
) -> types.Response[bool | ErrorBody]:
    """Move a file or folder. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileRename,
) -> bool | ErrorBody | None:
    """Move a file or folder. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, body=body, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileRename,
) -> types.Response[bool | ErrorBody]:
    """Move a file or folder. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileRename,
) -> bool | ErrorBody | None:
    """Move a file or folder. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, body=body, client=client)).parsed
