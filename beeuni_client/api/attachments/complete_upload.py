# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.attachment import Attachment
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    attachment_id: str,
    *,
    body: dict[str, Any],
) -> types.Call[Attachment]:
    """Finish an upload.

    The server checks the size and hashes the bytes, within 105 s. Safe to repeat.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/attachments/{attachment_id}/complete".format(
            project_id=types.path_segment("project_id", project_id),
            attachment_id=types.path_segment("attachment_id", attachment_id),
        ),
    }
    kwargs["json"] = body
    return types.Call("complete_upload", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> Attachment:
    if response.status_code == 200:
        return Attachment.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[Attachment | ErrorBody]:
    """Finish an upload. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, attachment_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> Attachment | ErrorBody | None:
    """Finish an upload. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, attachment_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[Attachment | ErrorBody]:
    """Finish an upload. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, attachment_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> Attachment | ErrorBody | None:
    """Finish an upload. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, attachment_id, body=body, client=client)).parsed
