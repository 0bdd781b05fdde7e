# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.text_match import TextMatch


def call(
    sandbox_id: str,
    *,
    pattern: str,
) -> types.Call[list[TextMatch]]:
    """Search the files for a regular expression.

    At most 500 matches, and 50 in one file.

    Args:
        pattern: The regular expression.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/find".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
        "params": types.given(
            {
                "pattern": pattern,
            }
        ),
    }
    return types.Call("find_text", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[TextMatch]:
    if response.status_code == 200:
        return [TextMatch.from_dict(item) for item in response.json()]
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    pattern: str,
) -> types.Response[list[TextMatch] | ErrorBody]:
    """Search the files for a regular expression. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, pattern=pattern).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    pattern: str,
) -> list[TextMatch] | ErrorBody | None:
    """Search the files for a regular expression. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, pattern=pattern, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    pattern: str,
) -> types.Response[list[TextMatch] | ErrorBody]:
    """Search the files for a regular expression. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, pattern=pattern).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    pattern: str,
) -> list[TextMatch] | ErrorBody | None:
    """Search the files for a regular expression. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, pattern=pattern, client=client)).parsed
