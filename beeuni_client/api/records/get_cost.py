# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.session_cost import SessionCost


def call(
    session_id: str,
    *,
    project_id: str | None = None,
    account_id: str | None = None,
) -> types.Call[SessionCost]:
    """Read what a session has cost.

    Only settled amounts count.

    Args:
        project_id: The session's project.
        account_id: The session's account.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/usage/session-costs/{session_id}".format(
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "project_id": project_id,
                "account_id": account_id,
            }
        ),
    }
    return types.Call("get_cost", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SessionCost:
    if response.status_code == 200:
        return SessionCost.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    session_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
    account_id: str | None = None,
) -> types.Response[SessionCost | ErrorBody]:
    """Read what a session has cost. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(session_id, project_id=project_id, account_id=account_id).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    session_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
    account_id: str | None = None,
) -> SessionCost | ErrorBody | None:
    """Read what a session has cost. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(session_id, project_id=project_id, account_id=account_id, client=client)).parsed


async def asyncio_detailed(
    session_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
    account_id: str | None = None,
) -> types.Response[SessionCost | ErrorBody]:
    """Read what a session has cost. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(session_id, project_id=project_id, account_id=account_id).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    session_id: str,
    *,
    client: AuthenticatedClient,
    project_id: str | None = None,
    account_id: str | None = None,
) -> SessionCost | ErrorBody | None:
    """Read what a session has cost. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(session_id, project_id=project_id, account_id=account_id, client=client)).parsed
