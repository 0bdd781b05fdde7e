# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.secret_pool import SecretPool
from ...models.secret_pool_change import SecretPoolChange


def call(
    project_id: str,
    session_id: str,
    provider_id: str,
    *,
    body: SecretPoolChange,
) -> types.Call[SecretPool]:
    """Choose the keys for one provider.

    Needs the flags `pooled_provider_secrets` and `llm_gateway`.
    """
    kwargs: dict[str, Any] = {
        "method": "PUT",
        "url": "/projects/{project_id}/sessions/{session_id}/provider-secret-pools/{provider_id}".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
            provider_id=types.path_segment("provider_id", provider_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("set_secret_pool", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> SecretPool:
    if response.status_code == 200:
        return SecretPool.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    provider_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretPoolChange,
) -> types.Response[SecretPool | ErrorBody]:
    """Choose the keys for one provider. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, provider_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    provider_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretPoolChange,
) -> SecretPool | ErrorBody | None:
    """Choose the keys for one provider. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, provider_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    provider_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretPoolChange,
) -> types.Response[SecretPool | ErrorBody]:
    """Choose the keys for one provider. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, provider_id, body=body).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    provider_id: str,
    *,
    client: AuthenticatedClient,
    body: SecretPoolChange,
) -> SecretPool | ErrorBody | None:
    """Choose the keys for one provider. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, provider_id, body=body, client=client)).parsed
