# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.change_request import ChangeRequest
from ...models.change_request_create import ChangeRequestCreate
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    *,
    body: ChangeRequestCreate,
) -> types.Call[ChangeRequest]:
    """Propose to merge a branch.

    A repeat makes a second one. An unknown branch is 400, and one with no new commit is 422
    `CR_HEAD_NOT_AHEAD`.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/change-requests".format(
            project_id=types.path_segment("project_id", project_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("create_change_request", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChangeRequest:
    if response.status_code == 201:
        return ChangeRequest.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: ChangeRequestCreate,
) -> types.Response[ChangeRequest | ErrorBody]:
    """Propose to merge a branch. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: ChangeRequestCreate,
) -> ChangeRequest | ErrorBody | None:
    """Propose to merge a branch. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: ChangeRequestCreate,
) -> types.Response[ChangeRequest | ErrorBody]:
    """Propose to merge a branch. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    *,
    client: AuthenticatedClient,
    body: ChangeRequestCreate,
) -> ChangeRequest | ErrorBody | None:
    """Propose to merge a branch. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, body=body, client=client)).parsed
