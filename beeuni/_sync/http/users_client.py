# Generated from beeuni/_async/http/users_client.py by `make generate`. Do not edit.
"""Sends requests through the user's own httpx client, whose pool, protocol and cookies are not ours to choose."""

from __future__ import annotations

import copy
import http.cookiejar
import urllib.request
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx

from ..._concurrency.threads import Worker
from ..._core.http import failures, proxies
from . import descriptors
from .sockets import UsersPool, UsersTrace

# A request that has had no connection for this long is taken to wait in a full pool.
FULL_POOL_SECONDS = 0.1


class NoCookies(http.cookiejar.CookieJar):
    """Keeps nothing. A cookie that one key was given must not go with another key's request."""

    def extract_cookies(self, response: object, request: urllib.request.Request) -> None:
        pass


class UsersClient:
    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        self.speaks_http2 = False
        """Whether the last reply came over a connection that other requests share."""
        self._pool = UsersPool()
        self._unanswered: set[httpx.Request] = set()

    def send(self, request: httpx.Request, make_room: Callable[[], None] | None, **options: Any) -> httpx.Response:
        """Return the response with its body unread. `make_room` is called while it waits in a full pool."""
        if self.client.is_closed:
            raise failures.bad_setup("the http_client that this client was given is closed")
        trace = UsersTrace(request, self._pool, partial(self._refuse_proxy_for_loopback, request.url))
        request.extensions["trace"] = trace.on_step

        def make_room_while_waiting(make_room: Callable[[], None]) -> None:
            while not trace.has_connection.wait(FULL_POOL_SECONDS):
                make_room()

        sender = copy.copy(self.client)  # the same connections, with a jar that keeps nothing
        sender.cookies = NoCookies()
        watcher = Worker(partial(make_room_while_waiting, make_room)) if make_room and self._pool.is_traced else None
        try:
            self._unanswered.add(request)
            descriptors.prepare_for(len(self._unanswered))
            response = sender.send(request, stream=True, follow_redirects=False, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            if trace.proves_unsent:
                raise
            # Other transports use these for a connection that drops after the write, or for their own second try.
            kind = httpx.ReadTimeout if isinstance(error, httpx.ConnectTimeout) else httpx.ReadError
            raise kind(str(error) or type(error).__name__, request=request) from error
        finally:
            self._unanswered.discard(request)
            trace.has_connection.set()
            if watcher:
                watcher.cancel()
        self.speaks_http2 = response.http_version == "HTTP/2"
        return response

    def _refuse_proxy_for_loopback(self, url: httpx.URL, host: str, port: int) -> None:
        """Its routes cannot be changed from here, so fail before the proxy is handed the key."""
        if self.client.trust_env and proxies.is_loopback(url.host) and (host, port) != _address(url):
            for name, proxy in proxies.from_environment().items():
                if (host, port) == _address(proxy):
                    raise failures.bad_setup(f"your http_client sends {url.host} through {name}; add it to NO_PROXY")


def _address(url: httpx.URL) -> tuple[str, int]:
    return url.host, url.port or {"http": 80, "https": 443}.get(url.scheme, 1080)
