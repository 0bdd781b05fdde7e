"""This client's stops of subagents' sessions, which the server's records show only later."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class SubagentStops:
    """Any thread may use it, so it only ever appends."""

    def __init__(self) -> None:
        self._begun: list[str] = []
        self._ended: list[str] = []

    @contextmanager
    def stopping(self, child: str) -> Iterator[None]:
        self._begun.append(child)
        try:
            yield
        finally:
            self._ended.append(child)

    def has_begun(self, child: str) -> bool:
        return child in self._begun

    def watch(self, child: str) -> Callable[[], bool]:
        """Return a test of whether a stop has been under way at any time from now on."""
        ended = self._ended.count(child)
        return lambda: self._begun.count(child) > ended
