"""Procedures with no I/O: generators that yield what to do, and are sent the result or thrown the error.

`drive` in the shell carries them out. A step is a `Call` to send, a `Pause`, or whatever else its driver knows.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from beeuni_client.types import Call

T = TypeVar("T")


class Pause(NamedTuple):
    seconds: float


Steps: TypeAlias = Generator[Any, Any, T]


class Together(NamedTuple):
    """Carry out two procedures at once, to save a round trip. The reply is both results."""

    first: Steps[Any]
    second: Steps[Any]


def send(call: Call[T]) -> Steps[T]:
    """`yield from send(call)` is `yield call` with the reply's type."""
    reply: T = yield call
    return reply


def do(step: object) -> Steps[Any]:
    """Return the procedure that consists of this one step."""
    return (yield step)
