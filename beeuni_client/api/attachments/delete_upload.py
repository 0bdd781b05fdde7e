# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    attachment_id: str,
) -> types.Call[None]:
    """Delete an upload.

    Safe to repeat. Answers 409 `attachment_in_use` once a prompt holds it.
    """
    kwargs: dict[str, Any] = {
        "method": "DELETE",
        "url": "/projects/{project_id}/attachments/{attachment_id}".format(
            project_id=types.path_segment("project_id", project_id),
            attachment_id=types.path_segment("attachment_id", attachment_id),
        ),
    }
    return types.Call("delete_upload", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> None:
    if response.status_code == 204:
        return None
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[None | ErrorBody]:
    """Delete an upload. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, attachment_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> None | ErrorBody:
    """Delete an upload. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, attachment_id, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[None | ErrorBody]:
    """Delete an upload. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, attachment_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> None | ErrorBody:
    """Delete an upload. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, attachment_id, client=client)).parsed
