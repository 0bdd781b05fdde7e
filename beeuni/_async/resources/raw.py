"""Lets the functions in `beeuni_client.api` run on a client's transport."""

from typing import Any, cast

import httpx

from beeuni_client import AuthenticatedClient
from beeuni_client.types import Call

from ..._core.raw import RawClient
from ..http.transport import AsyncTransport


class AsyncRawSender:
    """Stands in for an httpx client, of which generated functions use only `request`."""

    def __init__(self, http: AsyncTransport) -> None:
        self._http = http

    async def request(self, **kwargs: Any) -> httpx.Response:
        async with self._http.operation() as http:
            return await http.exchange(Call("raw", kwargs, lambda response: response, authenticated=True), long=True)


def raw_client(http: AsyncTransport) -> AuthenticatedClient:
    client = RawClient(base_url=http.base_url, token="", raise_on_unexpected_status=True)
    return client.set_async_httpx_client(cast("httpx.AsyncClient", AsyncRawSender(http)))
