# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, Literal

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.log_page import LogPage


def call(
    project_id: str,
    session_id: str,
    *,
    thread: str | None = None,
    before_seq: int | None = None,
    limit: int | None = None,
    live: Literal["1"] | None = None,
) -> types.Call[LogPage]:
    """Read a page of the session's stored log.

    Only on the newer service. At most 2 MiB a page, and 300 requests a minute. Answers 404
    `session_log_missing` until something is stored. No field says that a turn is over.

    Args:
        thread: A conversation. Default is the root.
        before_seq: Only messages with a lower `seq`.
        limit: How many: 40 by default.
        live: Try a running sandbox first, for 2 s. Not with `before_seq`.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/projects/{project_id}/sessions/{session_id}/log".format(
            project_id=types.path_segment("project_id", project_id),
            session_id=types.path_segment("session_id", session_id),
        ),
        "params": types.given(
            {
                "thread": thread,
                "before_seq": before_seq,
                "limit": limit,
                "live": live,
            }
        ),
    }
    return types.Call("get_log", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> LogPage:
    if response.status_code == 200:
        return LogPage.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    thread: str | None = None,
    before_seq: int | None = None,
    limit: int | None = None,
    live: Literal["1"] | None = None,
) -> types.Response[LogPage | ErrorBody]:
    """Read a page of the session's stored log. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(
        **call(project_id, session_id, thread=thread, before_seq=before_seq, limit=limit, live=live).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    thread: str | None = None,
    before_seq: int | None = None,
    limit: int | None = None,
    live: Literal["1"] | None = None,
) -> LogPage | ErrorBody | None:
    """Read a page of the session's stored log. Returns the parsed body; see `call` for the arguments."""
    return (
        sync_detailed(
            project_id, session_id, thread=thread, before_seq=before_seq, limit=limit, live=live, client=client
        )
    ).parsed


async def asyncio_detailed(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    thread: str | None = None,
    before_seq: int | None = None,
    limit: int | None = None,
    live: Literal["1"] | None = None,
) -> types.Response[LogPage | ErrorBody]:
    """Read a page of the session's stored log. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(project_id, session_id, thread=thread, before_seq=before_seq, limit=limit, live=live).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    project_id: str,
    session_id: str,
    *,
    client: AuthenticatedClient,
    thread: str | None = None,
    before_seq: int | None = None,
    limit: int | None = None,
    live: Literal["1"] | None = None,
) -> LogPage | ErrorBody | None:
    """Read a page of the session's stored log. Returns the parsed body; see `call` for the arguments."""
    return (
        await asyncio_detailed(
            project_id, session_id, thread=thread, before_seq=before_seq, limit=limit, live=live, client=client
        )
    ).parsed
