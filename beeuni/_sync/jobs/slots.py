# Generated from beeuni/_async/jobs/slots.py by `make generate`. Do not edit.
"""Keeps a map within the server's limits on sessions, which it learns from the refusals."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ..._concurrency.threads import Semaphore, Work
from ...errors import RateLimitError
from ...types import Clock

T = TypeVar("T")

AT_ONCE = ("concurrent_session_limit", "project_session_limit")
HOURLY = "project_session_create_limit"
TRY_MORE_AFTER = 30.0
"""Other people's sessions count too, and may have ended by then."""


class Slots:
    """A task holds a slot while its session runs. Each refusal takes one slot away."""

    def __init__(self, most: int, clock: Clock) -> None:
        self._most = self._count = most
        self._free = Semaphore(most)
        self._clock = clock
        self._refused_at = 0.0
        self._final: RateLimitError | None = None
        """A refusal that no wait for the map's own sessions can cure."""
        self._lock = threading.Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._free.acquire()
        try:
            yield
        finally:
            self._free.release()
            self._grow()

    def create(self, attempt: Callable[[], Work[T]]) -> T:
        """Create a session. The caller holds a slot."""
        while self._final is None:
            try:
                return attempt()
            except RateLimitError as error:
                if error.code not in (HOURLY, *AT_ONCE):
                    raise
                if error.code == HOURLY or not self._shrink():
                    self._final = error
                    raise
            self._free.acquire()
        raise copy.copy(self._final)

    def _shrink(self) -> bool:
        """Give up the caller's slot, unless it is the last: then none of the map's own sessions is running."""
        with self._lock:
            if self._count == 1:
                return False
            self._count -= 1
            self._refused_at = self._clock.now()
            return True

    def _grow(self) -> None:
        with self._lock:
            if self._count < self._most and self._clock.now() > self._refused_at + TRY_MORE_AFTER:
                self._count += 1
                self._free.release()
