# Generated from beeuni/_async/transfer/progress.py by `make generate`. Do not edit.
"""Reports how far a transfer is."""

from collections.abc import Callable
from typing import TypeAlias

from ..._concurrency.threads import MaybeAwaitable, resolve
from ..._core import checks

ProgressHandler: TypeAlias = Callable[[int, int], MaybeAwaitable[object]]
"""Is given the bytes so far and the total."""


class Progress:
    """Never goes back, though a retry does."""

    def __init__(self, handler: ProgressHandler | None) -> None:
        self._handler = checks.optional_function("on_progress", handler)
        self._done = -1

    def report(self, done: int, total: int) -> None:
        if self._handler and done > self._done:
            self._done = done
            resolve(self._handler(done, total))
