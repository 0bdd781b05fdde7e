# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.voice_transcript import VoiceTranscript


def call(
    project_id: str,
    session_id: str,
    *,
    cursor: int | None = None,
    limit: int | None = None,
) -> types.Call[VoiceTranscript]:
    """Read what was said in the session's voice call.

    With no call the list is empty.

    Args:
        cursor: Only turns after this cursor.
        limit: How many: 200 by default, at most 500.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/voice-transcript".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "cursor": cursor,
                "limit": limit,
            }
        ),
    }
    return types.Call("get_voice_transcript", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> VoiceTranscript:
    if response.status_code == 200:
        return VoiceTranscript.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    cursor: int | None = None,
    limit: int | None = None,
) -> types.Response[VoiceTranscript | ErrorBody]:
    """Read what was said in the session's voice call. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(project_id, session_id, cursor=cursor, limit=limit).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    cursor: int | None = None,
    limit: int | None = None,
) -> VoiceTranscript | ErrorBody | None:
    """Read what was said in the session's voice call. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(project_id, session_id, cursor=cursor, limit=limit, client=client)).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    cursor: int | None = None,
    limit: int | None = None,
) -> types.Response[VoiceTranscript | ErrorBody]:
    """Read what was said in the session's voice call. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, cursor=cursor, limit=limit).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    cursor: int | None = None,
    limit: int | None = None,
) -> VoiceTranscript | ErrorBody | None:
    """Read what was said in the session's voice call. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(project_id, session_id, cursor=cursor, limit=limit, client=client)).parsed
