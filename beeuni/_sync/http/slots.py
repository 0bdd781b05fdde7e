# Generated from beeuni/_async/http/slots.py by `make generate`. Do not edit.
"""Limits how many calls are under way at once, so that a burst queues here and does not open a socket for each."""

from __future__ import annotations

import re
import time
import weakref
from collections.abc import Callable

from ..._concurrency.deadline import Deadline
from ..._concurrency.threads import Semaphore, Signal

CALLS_AT_ONCE = 32
CALLS_FOR_ONE_SANDBOX = 16
# A call that takes longer stops counting towards the first limit, so that stuck sandboxes starve no other call.
SLOW_SECONDS = 0.25
SANDBOX_IN_A_PATH = re.compile(r"/(?:p|sessions)/[^/]+")


class Slots:
    def __init__(self) -> None:
        self._by_sandbox: weakref.WeakValueDictionary[str, Semaphore] = weakref.WeakValueDictionary()
        self._taken_at: dict[object, float] = {}
        self._waiting: set[object] = set()
        self._queue = Semaphore(1)
        self._freed = Signal()

    def take(self, endpoint: str, deadline: Deadline) -> Callable[[], None] | None:
        """Wait for a slot until the deadline at most. Returns the function that frees what was taken, if anything."""
        own = None
        if found := SANDBOX_IN_A_PATH.search(endpoint):
            own = self._by_sandbox.get(found[0]) or self._by_sandbox.setdefault(
                found[0], Semaphore(CALLS_FOR_ONE_SANDBOX)
            )

        def free() -> None:
            self._taken_at.pop(free, None)
            self._freed.set()
            if own:
                own.release()

        if own and not own.acquire(timeout=deadline.cap()):
            return None
        try:
            if self._waiting or len(self._taken_at) >= CALLS_AT_ONCE:
                self._waiting.add(free)
                self._wait_for_room(deadline)
            self._taken_at[free] = time.monotonic()
        except BaseException:
            free()
            raise
        finally:
            self._waiting.discard(free)
        return free

    def _wait_for_room(self, deadline: Deadline) -> None:
        """Only the head of the queue watches the clock, which keeps the order and makes a long queue cheap."""
        if not self._queue.acquire(timeout=deadline.cap()):
            return
        try:
            while len(taken := self._taken_at.copy()) >= CALLS_AT_ONCE and not deadline.expired:
                oldest = next(iter(taken))
                if (wait := taken[oldest] + SLOW_SECONDS - time.monotonic()) <= 0:
                    self._taken_at.pop(oldest, None)
                else:
                    self._freed.wait(deadline.cap(wait))
                    self._freed.clear()
        finally:
            self._queue.release()
