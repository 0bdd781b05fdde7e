"""This client's stops of one sandbox, which the server's records show only later."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stops:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._under_way: set[object] = set()
        self._begun = 0

    @property
    def has_begun(self) -> bool:
        return self._begun > 0

    @contextmanager
    def stopping(self) -> Iterator[None]:
        self._under_way.add(stop := object())
        self._begun += 1
        try:
            yield
        finally:
            self._under_way.discard(stop)

    def watch(self) -> Callable[[], bool]:
        """Return a test of whether a stop has been under way at any time from now on."""
        begun = self._begun  # read first, so that a stop which begins between these lines is not missed
        was_under_way = bool(self._under_way)
        return lambda: was_under_way or self._begun != begun
