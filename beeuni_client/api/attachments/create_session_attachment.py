# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.session_attachment import SessionAttachment
from ...models.session_attachment_create import SessionAttachmentCreate


def call(
    project_id: str,
    session_id: str,
    *,
    body: SessionAttachmentCreate,
) -> types.Call[SessionAttachment]:
    """Store a file of up to 50 MiB with the session.

    Needs no sandbox. A repeat with the same id, bytes and type is safe; other content is 409.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/attachments".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    kwargs["files"] = types.multipart(body.to_dict())
    return types.Call("create_session_attachment", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SessionAttachment:
    if response.status_code == 201:
        return SessionAttachment.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionAttachmentCreate,
) -> types.Response[SessionAttachment | ErrorBody]:
    """Store a file of up to 50 MiB with the session. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionAttachmentCreate,
) -> SessionAttachment | ErrorBody | None:
    """Store a file of up to 50 MiB with the session. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionAttachmentCreate,
) -> types.Response[SessionAttachment | ErrorBody]:
    """Store a file of up to 50 MiB with the session. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionAttachmentCreate,
) -> SessionAttachment | ErrorBody | None:
    """Store a file of up to 50 MiB with the session. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, client=client)).parsed
