"""Procedures with no I/O: generators that yield what to do, and are sent the reply or thrown the error."""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from beeuni_client.types import Call

T = TypeVar("T")


class Pause(NamedTuple):
    seconds: float


Steps: TypeAlias = Generator[Call[Any] | Pause, Any, T]


def send(call: Call[T]) -> Steps[T]:
    """`yield from send(call)` is `yield call` with the reply's type."""
    reply: T = yield call
    return reply
