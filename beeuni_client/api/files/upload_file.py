# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.file_upload import FileUpload
from ...models.written_file import WrittenFile


def call(
    sandbox_id: str,
    *,
    body: FileUpload,
) -> types.Call[list[WrittenFile]]:
    """Write a new file.

    Never overwrites. A taken name gets a suffix, so use the path that comes back. Parents are created.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/file/upload".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    kwargs["files"] = types.multipart(body.to_dict())
    return types.Call("upload_file", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[WrittenFile]:
    if response.status_code == 200:
        return [WrittenFile.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileUpload,
) -> types.Response[list[WrittenFile] | ErrorBody]:
    """Write a new file. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileUpload,
) -> list[WrittenFile] | ErrorBody | None:
    """Write a new file. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, body=body, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileUpload,
) -> types.Response[list[WrittenFile] | ErrorBody]:
    """Write a new file. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: FileUpload,
) -> list[WrittenFile] | ErrorBody | None:
    """Write a new file. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, body=body, client=client)).parsed
