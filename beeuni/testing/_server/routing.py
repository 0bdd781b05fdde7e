"""How a route is declared, and what its function is given."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from attrs import frozen
from starlette.requests import Request

from .._wire import Json, Refusal
from .platform import Platform, Session
from .sandbox import Sandbox

PROJECT = "/v1/projects/{project_id}"
SESSION = PROJECT + "/sessions/{session_id}"
RUNTIME = "/v1/p/{sandbox_id}/8000"
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@frozen
class Call:
    platform: Platform
    request: Request
    params: dict[str, str]
    """The values in the path."""
    body: Json
    """The JSON body, or an empty dict."""
    hang_up: Callable[[], None]

    def require_project(self) -> None:
        if self.params["project_id"] != self.platform.project_id:
            raise Refusal(404, "project not found")

    @property
    def session(self) -> Session:
        self.require_project()
        if not UUID.fullmatch(self.params["session_id"]):
            raise Refusal(400, "session_id must be a UUID")
        session = self.platform.sessions.get(self.params["session_id"])
        if session is None or session.deleted:
            raise Refusal(404, "session not found")
        return session

    @property
    def managed_session(self) -> Session:
        session = self.session
        if not self.platform.values.can_manage:
            raise Refusal(403, "only the session's owner or a project manager may do this")
        return session

    @property
    def sandbox(self) -> Sandbox:
        """The active sandbox behind the proxy. Only a write starts to wake a stopped one."""
        sandbox = self.platform.sandboxes.get(self.params["sandbox_id"])
        if sandbox is None:
            raise Refusal(404, "sandbox not found")
        if self.request.method != "GET":
            sandbox.wake()
        sandbox.require_active()
        return sandbox

    def number(self, name: str, default: int) -> int:
        """Return an integer from the query."""
        value = self.request.query_params.get(name, str(default))
        if not re.fullmatch(r"[0-9]{1,18}", value):
            raise Refusal(400, f"{name} must be a whole number")
        return int(value)

    def limit(self, default: int, most: int) -> int:
        if not 1 <= (limit := self.number("limit", default)) <= most:
            raise Refusal(400, f"limit must be from 1 to {most}")
        return limit

    def fields(self, *required: str, **types: type | tuple[type, ...]) -> Json:
        """Return the body, once it has the `required` fields and only fields of the given types."""
        for name in required:
            if name not in self.body:
                raise Refusal(400, f"{name} is required")
        for name, value in self.body.items():
            if not isinstance(value, types.get(name, ())):
                raise Refusal(400, f"{name} is not a field of this request, or has the wrong type")
        return self.body


# Returns a response, or JSON for a 200.
Handler: TypeAlias = Callable[[Call], Awaitable[Any]]


@frozen
class Route:
    method: str
    path: str
    pattern: re.Pattern[str]
    handler: Handler
    public: bool

    @property
    def operation(self) -> str:
        return self.handler.__name__


ROUTES: list[Route] = []


def route(method: str, path: str, *, public: bool = False) -> Callable[[Handler], Handler]:
    """Serve a path. The function is named after its `operationId`. A `public` route needs no key."""

    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), handler, public))
        return handler

    return register
