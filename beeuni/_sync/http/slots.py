# Generated from beeuni/_async/http/slots.py by `make generate`. Do not edit.
"""Limits how many calls are under way at once, so that a burst queues here and does not open a socket for each."""

from __future__ import annotations

import re
import time
import weakref
from collections.abc import Callable

from ..._concurrency.threads import Semaphore, Signal
from ..._core.deadline import Deadline

CALLS_AT_ONCE = 32
CALLS_FOR_ONE_SANDBOX = 16
# A call that takes longer stops counting towards the first limit, so that stuck sandboxes starve no other call.
SLOW_SECONDS = 0.25
SANDBOX_IN_A_PATH = re.compile(r"/(?:p|sessions)/[^/]+")


class Slots:
    def __init__(self) -> None:
        self._by_sandbox: weakref.WeakValueDictionary[str, Semaphore] = weakref.WeakValueDictionary()
        self._taken_at: dict[object, float] = {}
        self._queue = Semaphore(1)
        self._freed = Signal()

    def take(self, endpoint: str, deadline: Deadline) -> Callable[[], None] | None:
        """Wait for a slot, and return the function that frees it. Returns None if the deadline comes first."""
        target = found[0] if (found := SANDBOX_IN_A_PATH.search(endpoint)) else ""
        own = self._by_sandbox.get(target) or self._by_sandbox.setdefault(target, Semaphore(CALLS_FOR_ONE_SANDBOX))

        def free() -> None:
            self._taken_at.pop(free, None)
            self._freed.set()
            own.release()

        if not own.acquire(timeout=deadline.cap()):
            return None
        is_taken = False
        try:
            is_taken = self._take_shared(free, deadline)
        finally:
            if not is_taken:
                own.release()
        return free if is_taken else None

    def _take_shared(self, holder: object, deadline: Deadline) -> bool:
        """Only the head of the queue watches the clock, which keeps the order and makes a long queue cheap."""
        if not self._queue.acquire(timeout=deadline.cap()):
            return False
        try:
            while len(taken := self._taken_at.copy()) >= CALLS_AT_ONCE:
                oldest = next(iter(taken))
                if (wait := taken[oldest] + SLOW_SECONDS - time.monotonic()) <= 0:
                    self._taken_at.pop(oldest, None)
                elif deadline.expired:
                    return False
                else:
                    self._freed.wait(deadline.cap(wait))
                    self._freed.clear()
            self._taken_at[holder] = time.monotonic()
            return True
        finally:
            self._queue.release()
