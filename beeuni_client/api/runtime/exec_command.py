# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import Any

import httpx

from ... import errors, types
from ...client import AuthenticatedClient
from ...models.error_body import ErrorBody
from ...models.exec_reply import ExecReply
from ...models.exec_request import ExecRequest


def call(
    sandbox_id: str,
    *,
    body: ExecRequest,
) -> types.Call[ExecReply]:
    """Run a command in the sandbox.

    Runs `bash -lc` with no stdin and no ask. The environment holds the project's secrets. After about
    49 s the proxy answers 502 while the command runs on. An older proxy sends the request again after
    15 s, up to 4 runs in all. There is no idempotency key.
    """
    kwargs: dict[str, Any] = {
        "method": "POST",
        "url": "/p/{sandbox_id}/8000/beeuni/env-rpc".format(
            sandbox_id=types.path_segment("sandbox_id", sandbox_id),
        ),
    }
    kwargs["json"] = body.to_dict()
    return types.Call("exec_command", kwargs, _parse, authenticated=True)


def _parse(response: httpx.Response) -> ExecReply:
    if response.status_code == 200:
        return ExecReply.from_dict(response.json())
    raise errors.UnexpectedStatus(response.status_code, response.content)


def _parse_error(response: httpx.Response) -> ErrorBody:
    return ErrorBody.from_dict(types.error_json(response))


def sync_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: ExecRequest,
) -> types.Response[ExecReply | ErrorBody]:
    """Run a command in the sandbox. Returns the whole response; see `call` for the arguments."""
    response = client.get_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


def sync(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: ExecRequest,
) -> ExecReply | ErrorBody | None:
    """Run a command in the sandbox. Returns the parsed body; see `call` for the arguments."""
    return (sync_detailed(sandbox_id, body=body, client=client)).parsed


async def asyncio_detailed(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: ExecRequest,
) -> types.Response[ExecReply | ErrorBody]:
    """Run a command in the sandbox. Returns the whole response; see `call` for the arguments."""
    response = await client.get_async_httpx_client().request(**call(sandbox_id, body=body).kwargs)
    return types.read_response(response, _parse, _parse_error, client.raise_on_unexpected_status)


async def asyncio(
    sandbox_id: str,
    *,
    client: AuthenticatedClient,
    body: ExecRequest,
) -> ExecReply | ErrorBody | None:
    """Run a command in the sandbox. Returns the parsed body; see `call` for the arguments."""
    return (await asyncio_detailed(sandbox_id, body=body, client=client)).parsed
