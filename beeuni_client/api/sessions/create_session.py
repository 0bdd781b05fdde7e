# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.session_create import SessionCreate
from ...models.session_info import SessionInfo
from ...models.session_queued import SessionQueued


def call(
    project_id: str,
    *,
    body: SessionCreate,
    idempotency_key: str | None = None,
) -> types.Call[SessionInfo | SessionQueued]:
    """Create a session.

    Provisioning, which is billed, begins at once. A taken `session_id` is 409 `session_already_exists`.

    Args:
        idempotency_key: Makes a repeat safe. All accounts share one namespace, so use a random value.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions".format(
            project_id=types.path_segment("project_id", project_id),
        ),
        "headers": types.given(
            {
                "Idempotency-Key": None if idempotency_key is None else types.text(idempotency_key),
            }
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("create_session", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SessionInfo | SessionQueued:
    if response.status_code == 201:
        return SessionInfo.from_dict(response.json())
    if response.status_code == 202:
        return SessionQueued.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionCreate,
    idempotency_key: str | None = None,
) -> types.Response[SessionInfo | SessionQueued | ErrorBody]:
    """Create a session. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, body=body, idempotency_key=idempotency_key).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionCreate,
    idempotency_key: str | None = None,
) -> SessionInfo | SessionQueued | ErrorBody | None:
    """Create a session. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, body=body, idempotency_key=idempotency_key, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionCreate,
    idempotency_key: str | None = None,
) -> types.Response[SessionInfo | SessionQueued | ErrorBody]:
    """Create a session. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, body=body, idempotency_key=idempotency_key).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: SessionCreate,
    idempotency_key: str | None = None,
) -> SessionInfo | SessionQueued | ErrorBody | None:
    """Create a session. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, body=body, idempotency_key=idempotency_key, client=client)).parsed
