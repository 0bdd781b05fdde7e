# Generated from beeuni/_async/resources/raw.py by `make generate`. Do not edit.
"""Lets the functions in `beeuni_client.api` run on a client's transport."""

from typing import Any, cast

import httpx

from beeuni_client import AuthenticatedClient
from beeuni_client.types import Call

from ..._core.raw import RawClient
from ..http.transport import Transport


class RawSender:
    """Stands in for an httpx client, of which generated functions use only `request`."""

    def __init__(self, http: Transport) -> None:
        self._http = http

    def request(self, **kwargs: Any) -> httpx.Response:
        with self._http.operation() as http:
            return http.exchange(Call("raw", kwargs, lambda response: response, authenticated=True), long=True)


def raw_client(http: Transport) -> AuthenticatedClient:
    client = RawClient(base_url=http.base_url, token="", raise_on_unexpected_status=True)
    return client.set_httpx_client(cast("httpx.Client", RawSender(http)))
