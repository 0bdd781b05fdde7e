# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from io import BytesIO
from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    session_id: str,
    attachment_id: str,
) -> types.Call[types.File]:
    """Read a stored file.

    Needs no sandbox. `Content-Type` is the stored type.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/attachments/{attachment_id}".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
            attachment_id=types.path_segment("attachment_id", attachment_id),
        ),
    }
    return types.Call("read_session_attachment", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> types.File:
    if response.status_code == 200:
        return types.File(BytesIO(response.content))
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[types.File | ErrorBody]:
    """Read a stored file. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, attachment_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.File | ErrorBody | None:
    """Read a stored file. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, attachment_id, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[types.File | ErrorBody]:
    """Read a stored file. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, attachment_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    attachment_id: str,
    *,
    client: AuthenticatedClient,
) -> types.File | ErrorBody | None:
    """Read a stored file. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, attachment_id, client=client)).parsed
