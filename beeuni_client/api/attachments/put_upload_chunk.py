# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.chunk_receipt import ChunkReceipt
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    attachment_id: str,
    index: int,
    *,
    body: types.File,
) -> types.Call[ChunkReceipt]:
    """Send one chunk of a chunked upload.

    Chunks go in order, all full but the last. Repeating a stored one is safe.
    """
    kwargs: dict[str, Any] = {
        "method": "PUT",
        "url": "/projects/{project_id}/attachments/{attachment_id}/chunks/{index}".format(
            project_id=types.path_segment("project_id", project_id),
            attachment_id=types.path_segment("attachment_id", attachment_id),
            index=types.path_segment("index", index),
        ),
    }
    kwargs["content"] = body.payload
    kwargs.setdefault("headers", {}).setdefault("Content-Type", "application/octet-stream")
    return types.Call("put_upload_chunk", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChunkReceipt:
    if response.status_code == 200:
        return ChunkReceipt.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    attachment_id: str,
    index: int,
    *,
    client: AuthenticatedClient,
    body: types.File,
) -> types.Response[ChunkReceipt | ErrorBody]:
    """Send one chunk of a chunked upload. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, attachment_id, index, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    attachment_id: str,
    index: int,
    *,
    client: AuthenticatedClient,
    body: types.File,
) -> ChunkReceipt | ErrorBody | None:
    """Send one chunk of a chunked upload. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, attachment_id, index, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    attachment_id: str,
    index: int,
    *,
    client: AuthenticatedClient,
    body: types.File,
) -> types.Response[ChunkReceipt | ErrorBody]:
    """Send one chunk of a chunked upload. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **types.with_file_read(call(project_id, attachment_id, index, body=body).kwargs)
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    attachment_id: str,
    index: int,
    *,
    client: AuthenticatedClient,
    body: types.File,
) -> ChunkReceipt | ErrorBody | None:
    """Send one chunk of a chunked upload. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, attachment_id, index, body=body, client=client)).parsed
