# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient, Client
from ...models.error_body import ErrorBody
from ...models.transcript import Transcript


def call(
    token: str,
) -> types.Call[Transcript]:
    """Read a shared transcript, with no credentials.

    The last 200 messages, cut at 4,000 characters. Answers 410 once the link is revoked or expired.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/public/session-shares/{token}/messages".format(
            token=types.path_segment("token", token),
        ),
    }
    return types.Call("get_shared_transcript", kwargs, _parse, authenticated=False)


def _parse(response: httpx.Response) -> Transcript:
    if response.status_code == 200:
        return Transcript.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    token: str,
    *,
    client: AuthenticatedClient | Client,
) -> types.Response[Transcript | ErrorBody]:
    """Read a shared transcript, with no credentials. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(token).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    token: str,
    *,
    client: AuthenticatedClient | Client,
) -> Transcript | ErrorBody | None:
    """Read a shared transcript, with no credentials. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(token, client=client)).parsed


async def asyncio_detailed(
    token: str,
    *,
    client: AuthenticatedClient | Client,
) -> types.Response[Transcript | ErrorBody]:
    """Read a shared transcript, with no credentials. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(token).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    token: str,
    *,
    client: AuthenticatedClient | Client,
) -> Transcript | ErrorBody | None:
    """Read a shared transcript, with no credentials. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(token, client=client)).parsed
