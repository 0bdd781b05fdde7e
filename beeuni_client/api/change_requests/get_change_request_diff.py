# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.change_request_diff import ChangeRequestDiff
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    cr_id: str,
) -> types.Call[ChangeRequestDiff]:
    """Read what a change request would change.

    Compares its branch with the merge base.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/change-requests/{cr_id}/diff".format(
            project_id=types.path_segment("project_id", project_id),
            cr_id=types.path_segment("cr_id", cr_id),
        ),
    }
    return types.Call("get_change_request_diff", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ChangeRequestDiff:
    if response.status_code == 200:
        return ChangeRequestDiff.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[ChangeRequestDiff | ErrorBody]:
    """Read what a change request would change. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, cr_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
) -> ChangeRequestDiff | ErrorBody | None:
    """Read what a change request would change. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, cr_id, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[ChangeRequestDiff | ErrorBody]:
    """Read what a change request would change. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, cr_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    cr_id: str,
    *,
    client: AuthenticatedClient,
) -> ChangeRequestDiff | ErrorBody | None:
    """Read what a change request would change. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, cr_id, client=client)).parsed
