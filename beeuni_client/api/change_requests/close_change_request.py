# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.change_request import ChangeRequest
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    cr_id: str,
    *,
    body: dict[str, Any],
) -> types.Call[ChangeRequest]:
    """Close a change request without merging it.

    A repeat does nothing. Answers 409 if it is merged.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/change-requests/{cr_id}/close".format(
            project_id=types.path_segment("project_id", project_id),
            cr_id=types.path_segment("cr_id", cr_id),
        ),
    }
    kwargs["json"] = body
    return types.Call("close_change_request", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChangeRequest:
    if response.status_code == 200:
        return ChangeRequest.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[ChangeRequest | ErrorBody]:
    """Close a change request without merging it. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, cr_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> ChangeRequest | ErrorBody | None:
    """Close a change request without merging it. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, cr_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[ChangeRequest | ErrorBody]:
    """Close a change request without merging it. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, cr_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> ChangeRequest | ErrorBody | None:
    """Close a change request without merging it. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, cr_id, body=body, client=client)).parsed
