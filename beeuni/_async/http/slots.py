"""Limits how many calls are under way at once, so that a burst queues and does not open a socket for each."""

from __future__ import annotations

import re
import weakref

from ..._concurrency.tasks import Semaphore

CALLS_AT_ONCE = 32
CALLS_FOR_ONE_SANDBOX = 16
SANDBOX_IN_A_PATH = re.compile(r"/(?:p|sessions)/[^/]+")


class AsyncSlots:
    """The slots of each sandbox. A call keeps one however long it takes, so a stuck sandbox holds few sockets."""

    def __init__(self) -> None:
        self._by_sandbox: weakref.WeakValueDictionary[str, Semaphore] = weakref.WeakValueDictionary()

    def of(self, endpoint: str) -> Semaphore | None:
        if not (found := SANDBOX_IN_A_PATH.search(endpoint)):
            return None
        return self._by_sandbox.get(found[0]) or self._by_sandbox.setdefault(found[0], Semaphore(CALLS_FOR_ONE_SANDBOX))
