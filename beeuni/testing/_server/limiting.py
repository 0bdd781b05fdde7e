"""Charges each request to the rate limit before anything else sees it, as the service does."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..rate_limit import RateLimit
from .bodies import JSONResponse


class Limiting:
    def __init__(self, app: ASGIApp, limit: RateLimit) -> None:
        self._app = app
        self._limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_charged(scope["method"], scope["path"]):
            return await self._app(scope, receive, send)
        is_admitted, headers = self._limit.charge()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply_headers = MutableHeaders(scope=message)
                if "x-ratelimit-limit" not in reply_headers:  # a fault may play a limiter of its own
                    reply_headers.update({name: str(value) for name, value in headers.items()})
            await send(message)

        app = self._app if is_admitted else _refusal(headers["Retry-After"])
        await app(scope, receive, send_with_headers if headers else send)


def _is_charged(method: str, path: str) -> bool:
    return path.startswith("/v1/") and not path.startswith("/v1/health") and method != "OPTIONS"


def _refusal(retry_after: int) -> ASGIApp:
    return JSONResponse({"error": "rate_limit_exceeded", "retry_after_seconds": retry_after}, 429)
