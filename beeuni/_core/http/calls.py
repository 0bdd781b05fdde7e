"""Adjusts a generated call."""

from collections.abc import Callable
from typing import TypeVar

from beeuni_client.types import Call

T = TypeVar("T")
U = TypeVar("U")


def then(call: Call[T], read: Callable[[T], U]) -> Call[U]:
    """Read the reply further. A failure in that is the server's, and so an `ApiError`."""
    return Call(call.operation, call.kwargs, lambda response: read(call.parse(response)), call.authenticated)
