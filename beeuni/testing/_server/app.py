"""The ASGI application: guards, faults and the log around each route."""

from __future__ import annotations

import asyncio
import json
import secrets
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

from attrs import evolve
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Receive, Scope, Send

from .._wire import Refusal, no_such_route
from ..script import wait_for
from ..traffic import Exchange
from . import newer, older, routes
from .bodies import JSONResponse
from .platform import Platform
from .routing import Call, Route
from .rules import RequestRule, take

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
STORAGE_OPERATION = "put_storage_object"
LOGGED_REQUESTS = 10_000
MAX_JSON_BYTES = 12 * 2**20


class App:
    def __init__(self, platform: Platform, on_exchange: Callable[[Exchange], object] | None) -> None:
        self._platform = platform
        self._on_exchange = on_exchange
        self.log: deque[Exchange] = deque(maxlen=LOGGED_REQUESTS)
        self.connections: dict[tuple[str, int], asyncio.Transport] = {}
        """By the client's address."""
        self.storage_port = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        route, params = _match(request.method, scope["raw_path"].decode("latin-1"))
        if route and (route.operation == STORAGE_OPERATION) != (scope["server"][1] == self.storage_port):
            route = None
        exchange = Exchange(
            route.operation if route else None,
            request.method,
            scope["path"],
            request.query_params.multi_items(),
            dict(request.headers),
        )
        self.log.append(exchange)

        def hang_up() -> None:
            if connection := self.connections.get(tuple(scope["client"])):
                connection.close()

        rule = take(self._platform.rules.requests, exchange.operation or "")
        # Cancellation means that the server is stopping.
        with suppress(ClientDisconnect, asyncio.CancelledError):
            response = await _inject(rule, hang_up) if rule and not rule.after else None
            response = response or await self._answer(
                route, Call(self._platform, request, params, {}, hang_up), exchange
            )
            response = (await _inject(rule, hang_up) if rule and rule.after else None) or response
            response.headers["X-Request-Id"] = str(uuid.uuid4())
            await response(scope, receive, send)

    async def _answer(self, route: Route | None, call: Call, exchange: Exchange) -> Response:
        try:
            self._guard(route, call.request)
            assert route
            if route.operation != STORAGE_OPERATION:  # there the type is the file's own
                exchange.json = await _json_body(call.request)
            call = evolve(call, body=exchange.json or {})
            newer.require_route(route.operation, self._platform.values.newer_server)
            if self._platform.values.older_server:
                call = older.as_it_reads(route.operation, call)
            result = await route.handler(call)
            response = result if isinstance(result, Response) else JSONResponse(result)
        except Refusal as refusal:
            response = JSONResponse(refusal.body, refusal.status)
        exchange.status, exchange.reply_headers = response.status_code, dict(response.headers)
        if self._on_exchange:
            self._on_exchange(
                evolve(exchange, reply=bytes(response.body) if isinstance(response, JSONResponse) else b"")
            )
        return response

    def _guard(self, route: Route | None, request: Request) -> None:
        # A web page can reach loopback under a name of its own, by DNS rebinding.
        if request.headers.get("host", "").partition(":")[0].lower() not in LOOPBACK_NAMES:
            raise Refusal(403, "the Host header must name the loopback address")
        known = (f"Bearer {key}".encode() for key in (self._platform.api_key, *self._platform.other_keys))
        given = request.headers.get("authorization", "").encode("latin-1")
        if not (route and route.public) and not any(secrets.compare_digest(given, each) for each in known):
            raise Refusal(401, "the API key is missing or wrong")
        if route is None:
            raise no_such_route()


def _match(method: str, raw_path: str) -> tuple[Route | None, dict[str, str]]:
    for route in routes.ROUTES:
        if route.method == method and (found := route.pattern.fullmatch(raw_path)):
            return route, {name: unquote(value) for name, value in found.groupdict().items()}
    return None, {}


async def _json_body(request: Request) -> dict[str, object] | None:
    if not request.headers.get("content-type", "").startswith("application/json"):
        return None
    if int(request.headers.get("content-length", 0)) > MAX_JSON_BYTES:
        raise Refusal(400, f"the body is over {MAX_JSON_BYTES} bytes")
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(await request.body() or b"{}"), dict):
            return body
    raise Refusal(400, "the body must be a JSON object")


async def _inject(rule: RequestRule, hang_up: Callable[[], None]) -> Response | None:
    await wait_for(rule.wait)
    if rule.drop:
        hang_up()
        raise ClientDisconnect
    if rule.reply is None:
        return None
    status, body, headers = rule.reply
    return (HTMLResponse if isinstance(body, str) else JSONResponse)(body, status, headers)
