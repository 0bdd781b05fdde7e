"""The newer service's stop of a sandbox in which no turn has run for a while. Commands and streams do not count."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from .._wire import Json

if TYPE_CHECKING:
    from .platform import Session


class IdleStop:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._timer: asyncio.Task[None] | None = None
        session.sandbox.watchers.append(self._on_event)

    def _on_event(self, event: Json) -> None:
        platform = self._session.platform
        if platform.values.newer_server and event["type"] in ("sandbox.booted", "session.idle"):
            if self._timer:
                self._timer.cancel()
            self._timer = platform.spawn(self._stop_after(platform.values.idle_seconds))

    async def _stop_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._timer = None
        if self._session.sandbox.status == "active" and not self._session.inbox.turns.running:
            await self._session.stop()
