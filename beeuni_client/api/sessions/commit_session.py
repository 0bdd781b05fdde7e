# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.commit_request import CommitRequest
from ...models.commit_result import CommitResult
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    session_id: str,
    *,
    body: CommitRequest,
) -> types.Call[CommitResult]:
    """Commit everything in the workspace, and push the branch.

    Does not wake the sandbox: 409 unless it runs.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/commit-push".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("commit_session", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> CommitResult:
    if response.status_code == 200:
        return CommitResult.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: CommitRequest,
) -> types.Response[CommitResult | ErrorBody]:
    """Commit everything in the workspace, and push the branch. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: CommitRequest,
) -> CommitResult | ErrorBody | None:
    """Commit everything in the workspace, and push the branch. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: CommitRequest,
) -> types.Response[CommitResult | ErrorBody]:
    """Commit everything in the workspace, and push the branch. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, session_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    body: CommitRequest,
) -> CommitResult | ErrorBody | None:
    """Commit everything in the workspace, and push the branch. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, body=body, client=client)).parsed
