"""Reports how far a transfer is."""

from collections.abc import Callable
from typing import TypeAlias

from ..._concurrency.tasks import MaybeAwaitable, resolve
from ..._core import checks

AsyncProgressHandler: TypeAlias = Callable[[int, int], MaybeAwaitable[object]]
"""Is given the bytes so far and the total."""


class AsyncProgress:
    """Never goes back, though a retry does."""

    def __init__(self, handler: AsyncProgressHandler | None) -> None:
        self._handler = checks.optional_function("on_progress", handler)
        self._done = -1

    async def report(self, done: int, total: int) -> None:
        if self._handler and done > self._done:
            self._done = done
            await resolve(self._handler(done, total))
