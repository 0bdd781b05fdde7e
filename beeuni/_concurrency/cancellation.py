"""Lets any thread end work that is under way."""

from __future__ import annotations

import os
from collections.abc import Callable

from ..errors import BeeuniError


class Cancellation:
    """A client has one, which `close()` uses. An upload or a stream has its own, with the client's as `parent`."""

    def __init__(self, parent: Cancellation | None = None) -> None:
        self._chain: tuple[Cancellation, ...] = (self, *parent._chain) if parent else (self,)
        self._error: Callable[[], BeeuniError] | None = None
        self._callbacks: dict[Callable[[], object], int] = {}

    @property
    def root(self) -> Cancellation:
        """That of the client that all the others came from."""
        return self._chain[-1]

    @property
    def is_cancelled(self) -> bool:
        return any(each._error for each in self._chain)

    def follows(self, other: Cancellation) -> bool:
        """Whether to cancel the other cancels this one."""
        return other in self._chain

    def cancel(self, error: Callable[[], BeeuniError]) -> None:
        """Wake the work. `error` makes what each piece of it raises."""
        self._error = self._error or error
        for callback, process in self._callbacks.copy().items():
            if process == os.getpid():  # a forked child shares its parent's sockets, and must not cut them
                callback()

    def check(self) -> None:
        """Raise the error if the work is cancelled."""
        for each in self._chain:
            if each._error:
                raise each._error()

    def watch(self, callback: Callable[[], object]) -> None:
        """Have `callback` called on cancellation, or now if that has happened. It may be called twice."""
        for each in self._chain:
            each._callbacks[callback] = os.getpid()
            if each._error:
                callback()

    def unwatch(self, callback: Callable[[], object]) -> None:
        for each in self._chain:
            each._callbacks.pop(callback, None)
