# Generated from beeuni/_async/sandbox/routes.py by `make generate`. Do not edit.
"""Calls to routes that only one generation of the service has. Nothing names the generation, so a reply must tell."""

from __future__ import annotations

from typing import TypeVar

from beeuni_client.types import Call

from ..._core.turn.harness import is_missing_route
from ...errors import NotFoundError
from ..http.transport import Transport

T = TypeVar("T")


def send_if_routed(http: Transport, call: Call[T]) -> T | None:
    """Return None if the server lacks the route. While that is known, no request is made."""
    if http.missing_routes.holds(call.operation, http.clock.now()):
        return None
    try:
        return http.send(call)
    except NotFoundError as error:
        if not is_missing_route(error):
            raise
        http.missing_routes.add(call.operation, http.clock.now())
        return None
