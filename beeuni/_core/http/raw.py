"""The generated client behind `raw`. It has no token or connections of its own, and must never make any."""

from typing import Any, NoReturn

import httpx

from beeuni_client import AuthenticatedClient


class BorrowingClient(AuthenticatedClient):
    def get_httpx_client(self) -> httpx.Client:
        if self._client is None:
            raise TypeError("this `raw` is an AsyncBeeuni's: await the endpoint's `asyncio` function")
        return self._client

    def get_async_httpx_client(self) -> httpx.AsyncClient:
        if self._async_client is None:
            raise TypeError("this `raw` is a Beeuni's: call the endpoint's `sync` function")
        return self._async_client

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("`raw` is configured and closed with its client: use with_options() or http_client=")

    with_headers = with_cookies = with_timeout = __enter__ = __aenter__ = _refuse
