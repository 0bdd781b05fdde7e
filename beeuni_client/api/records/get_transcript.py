# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, Literal, cast

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    project_id: str,
    session_id: str,
    *,
    shape: Literal["sync"] | None = None,
    limit: int | None = None,
    chars: int | None = None,
    detail: Literal["compact", "full"] | None = None,
    before: str | None = None,
    child: str | None = None,
) -> types.Call[dict[str, Any]]:
    """Read the compact or the saved transcript.

    The reply is a `SavedTranscript` with `shape=sync`, and otherwise a `Transcript`. The newer service
    lacks this route.

    Args:
        shape: Ask for the saved messages, whole.
        limit: How many: 40 by default, at most 500.
        chars: Compact only: where text is cut, from 80 to 5,000. 700 by default.
        detail: Compact only: `full` keeps line breaks, and the input and output of tools.
        before: Saved only: the `next_cursor` of the newer window.
        child: Saved only: a subagent's conversation.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/transcript".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "shape": shape,
                "limit": limit,
                "chars": chars,
                "detail": detail,
                "before": before,
                "child": child,
            }
        ),
    }
    return types.Call("get_transcript", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> dict[str, Any]:
    if response.status_code == 200:
        return cast("dict[str, Any]", response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    shape: Literal["sync"] | None = None,
    limit: int | None = None,
    chars: int | None = None,
    detail: Literal["compact", "full"] | None = None,
    before: str | None = None,
    child: str | None = None,
) -> types.Response[dict[str, Any] | ErrorBody]:
    """Read the compact or the saved transcript. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(
            project_id, session_id, shape=shape, limit=limit, chars=chars, detail=detail, before=before, child=child
        ).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    shape: Literal["sync"] | None = None,
    limit: int | None = None,
    chars: int | None = None,
    detail: Literal["compact", "full"] | None = None,
    before: str | None = None,
    child: str | None = None,
) -> dict[str, Any] | ErrorBody | None:
    """Read the compact or the saved transcript. Returns the parsed body; see `call` for the arguments."""
    return (
        sync_detailed(
            project_id,
            session_id,
            shape=shape,
            limit=limit,
            chars=chars,
            detail=detail,
            before=before,
            child=child,
            client=client,
        )
    ).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    shape: Literal["sync"] | None = None,
    limit: int | None = None,
    chars: int | None = None,
    detail: Literal["compact", "full"] | None = None,
    before: str | None = None,
    child: str | None = None,
) -> types.Response[dict[str, Any] | ErrorBody]:
    """Read the compact or the saved transcript. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(
            project_id, session_id, shape=shape, limit=limit, chars=chars, detail=detail, before=before, child=child
        ).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    shape: Literal["sync"] | None = None,
    limit: int | None = None,
    chars: int | None = None,
    detail: Literal["compact", "full"] | None = None,
    before: str | None = None,
    child: str | None = None,
) -> dict[str, Any] | ErrorBody | None:
    """Read the compact or the saved transcript. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(
            project_id,
            session_id,
            shape=shape,
            limit=limit,
            chars=chars,
            detail=detail,
            before=before,
            child=child,
            client=client,
        )
    ).parsed
