"""On the newer service, the prompts that join a running turn. Each stays in the inbox until the runtime reads it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from .._wire import Json

if TYPE_CHECKING:
    from .inbox import Row
    from .platform import Session


class Steering:
    def __init__(self, session: Session, prompt_of: Callable[[Row], Awaitable[Json]]) -> None:
        self._session = session
        self._prompt_of = prompt_of
        self._unread: dict[Row, Json] = {}
        self._worker: asyncio.Task[None] | None = None

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def holds(self, row: Row) -> bool:
        return row in self._unread

    def forward(self) -> None:
        """Pass the waiting rows on to the running turn, if there is one."""
        if self._next() and (self._worker is None or self._worker.done()):
            self._worker = self._session.platform.spawn(self._work())

    def take(self) -> tuple[Row, Json]:
        row = next(iter(self._unread))
        return row, self._unread.pop(row)

    def withdraw(self, row: Row) -> None:
        self._unread.pop(row, None)

    def give_back(self) -> None:
        """The turn has ended, so what it did not read waits for a turn of its own."""
        for row in self._unread:
            row.steer_fallback = "turn_ended"
        self._unread.clear()

    def _next(self) -> Row | None:
        inbox = self._session.inbox
        is_active = (inbox.turns.running or {}).get("state") == "active"
        if inbox.held or not (is_active and self._session.platform.values.newer_server):
            return None
        waiting = (row for row in inbox.queue if row.state == "queued" and row not in self._unread)
        return next((row for row in waiting if not (row.steer_fallback or row.late_answer)), None)

    async def _work(self) -> None:
        while row := self._next():
            if row.delay:
                await asyncio.sleep(row.delay)
                row.delay = 0
                continue
            prompt = await self._prompt_of(row)
            if row is self._next():  # the turn may have ended while its files were written
                self._unread[row] = prompt
