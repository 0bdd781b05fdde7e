# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.queued_prompt import QueuedPrompt


def call(
    project_id: str,
    session_id: str,
    prompt_id: str,
    *,
    body: dict[str, Any],
) -> types.Call[QueuedPrompt]:
    """Retry a failed prompt, or move a waiting one to the front.

    Lifts a hold. Answers 404 once it is with the agent.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}/retry".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
            prompt_id=types.path_segment("prompt_id", prompt_id),
        ),
    }
    kwargs["json"] = body
    return types.Call("retry_prompt", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> QueuedPrompt:
    if response.status_code == 200:
        return QueuedPrompt.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    prompt_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[QueuedPrompt | ErrorBody]:
    """Retry a failed prompt, or move a waiting one to the front. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, prompt_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    prompt_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> QueuedPrompt | ErrorBody | None:
    """Retry a failed prompt, or move a waiting one to the front. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, prompt_id, body=body, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    prompt_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> types.Response[QueuedPrompt | ErrorBody]:
    """Retry a failed prompt, or move a waiting one to the front. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, prompt_id, body=body).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    prompt_id: str,
    *,
    client: AuthenticatedClient,
    body: dict[str, Any],
) -> QueuedPrompt | ErrorBody | None:
    """Retry a failed prompt, or move a waiting one to the front. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, prompt_id, body=body, client=client)).parsed
