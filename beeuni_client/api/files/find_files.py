# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any, Literal, cast

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody


def call(
    sandbox_id: str,
    *,
    query: str,
    type: Literal["directory", "file"] | None = None,
    limit: int | None = None,
) -> types.Call[list[str]]:
    """Find paths by a fuzzy name.

    Ignores case and what git ignores. Substring matches come first.

    Args:
        query: Part of the path.
        type: Default is both kinds.
        limit: 100 by default.
    """
    kwargs: dict[str, Any] = {
        "method": "GET",
        "url": "/p/{sandbox_id}/8000/find/file".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
        "params": types.given(
            {
                "query": query,
                "type": type,
                "limit": limit,
            }
        ),
    }
    return types.Call("find_files", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> list[str]:
    if response.status_code == 200:
        return cast("list[str]", response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    query: str,
    type: Literal["directory", "file"] | None = None,
    limit: int | None = None,
) -> types.Response[list[str] | ErrorBody]:
    """Find paths by a fuzzy name. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, query=query, type=type, limit=limit).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    query: str,
    type: Literal["directory", "file"] | None = None,
    limit: int | None = None,
) -> list[str] | ErrorBody | None:
    """Find paths by a fuzzy name. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, query=query, type=type, limit=limit, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    query: str,
    type: Literal["directory", "file"] | None = None,
    limit: int | None = None,
) -> types.Response[list[str] | ErrorBody]:
    """Find paths by a fuzzy name. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(
        **call(sandbox_id, query=query, type=type, limit=limit).kwargs
    )
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    query: str,
    type: Literal["directory", "file"] | None = None,
    limit: int | None = None,
) -> list[str] | ErrorBody | None:
    """Find paths by a fuzzy name. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, query=query, type=type, limit=limit, client=client)).parsed
