# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.file_entry import FileEntry


def call(
    sandbox_id: str,
    *,
    path: str,
) -> types.Call[list[FileEntry]]:
    """List a folder.

    Folders first, then by name.

    Args:
        path: Relative to `/workspace`, or absolute.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/file".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
        "params": types.given(
            {
                "path": path,
            }
        ),
    }
    return types.Call("list_files", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[FileEntry]:
    if response.status_code == 200:
        return [FileEntry.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    path: str,
) -> types.Response[list[FileEntry] | ErrorBody]:
    """List a folder. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, path=path).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    path: str,
) -> list[FileEntry] | ErrorBody | None:
    """List a folder. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, path=path, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    path: str,
) -> types.Response[list[FileEntry] | ErrorBody]:
    """List a folder. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, path=path).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    path: str,
) -> list[FileEntry] | ErrorBody | None:
    """List a folder. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, path=path, client=client)).parsed
