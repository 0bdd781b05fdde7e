# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    sandbox_id: str,
    *,
    last_event_id: str | None = None,
) -> types.Call[str]:
    """Stream the events of the whole sandbox.

    The data of each frame is an `EventEnvelope` or a bare event. `server.connected` comes first.
    Nothing is replayed after a drop.

    Args:
        last_event_id: The last frame id seen. Known runtimes ignore it.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/global/event".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
        "headers": types.given(
            {
                "Last-Event-ID": None if last_event_id is None else types.text(last_event_id),
            }
        ),
    }
    return types.Call("stream_events", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> str:
    if response.status_code == 200:
        return response.text
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    last_event_id: str | None = None,
) -> types.Response[str | ErrorBody]:
    """Stream the events of the whole sandbox. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, last_event_id=last_event_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    last_event_id: str | None = None,
) -> str | ErrorBody | None:
    """Stream the events of the whole sandbox. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, last_event_id=last_event_id, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    last_event_id: str | None = None,
) -> types.Response[str | ErrorBody]:
    """Stream the events of the whole sandbox. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, last_event_id=last_event_id).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    last_event_id: str | None = None,
) -> str | ErrorBody | None:
    """Stream the events of the whole sandbox. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, last_event_id=last_event_id, client=client)).parsed
