# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.agent_config import AgentConfig
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    agent_name: str,
) -> types.Call[AgentConfig]:
    """Read an agent's settings on the base branch.

    Needs no sandbox. Answers 404 for an agent that is not declared, and 409 `manifest_invalid`.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/agents/{agent_name}/config".format(
            project_id=types.path_segment("project_id", project_id),
            agent_name=types.path_segment("agent_name", agent_name),
        ),
    }
    return types.Call("get_agent_config", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> AgentConfig:
    if response.status_code == 200:
        return AgentConfig.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    agent_name: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[AgentConfig | ErrorBody]:
    """Read an agent's settings on the base branch. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, agent_name).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    agent_name: str,
    *,
    client: AuthenticatedClient,
) -> AgentConfig | ErrorBody | None:
    """Read an agent's settings on the base branch. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, agent_name, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    agent_name: str,
    *,
    client: AuthenticatedClient,
) -> types.Response[AgentConfig | ErrorBody]:
    """Read an agent's settings on the base branch. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(project_id, agent_name).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    agent_name: str,
    *,
    client: AuthenticatedClient,
) -> AgentConfig | ErrorBody | None:
    """Read an agent's settings on the base branch. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, agent_name, client=client)).parsed
