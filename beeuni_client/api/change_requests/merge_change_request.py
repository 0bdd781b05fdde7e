# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.change_request_reply import ChangeRequestReply
from ...models.error_body import ErrorBody
from ...models.merge_request import MergeRequest


def call(
    project_id: str,
    cr_id: str,
    *,
    body: MergeRequest,
) -> types.Call[ChangeRequestReply]:
    """Merge a change request.

    Answers 409 unless it is open, and 409 `MERGE_CONFLICT` with the files in `conflicts`.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/change-requests/{cr_id}/merge".format(
            project_id=types.path_segment("project_id", project_id),
            cr_id=types.path_segment("cr_id", cr_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("merge_change_request", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChangeRequestReply:
    if response.status_code == 200:
        return ChangeRequestReply.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: MergeRequest,
) -> types.Response[ChangeRequestReply | ErrorBody]:
    """Merge a change request. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, cr_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: MergeRequest,
) -> ChangeRequestReply | ErrorBody | None:
    """Merge a change request. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, cr_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: MergeRequest,
) -> types.Response[ChangeRequestReply | ErrorBody]:
    """Merge a change request. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, cr_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
    body: MergeRequest,
) -> ChangeRequestReply | ErrorBody | None:
    """Merge a change request. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, cr_id, body=body, client=client)).parsed
