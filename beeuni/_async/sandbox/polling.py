"""Lets the turns that wait on one sandbox share their reads, so that many cost what one does."""

from __future__ import annotations

from typing import Any

import httpx
from attrs import evolve

from beeuni_client.types import Call

from ..http.transport import AsyncTransport
from .owner import AsyncSandbox


class AsyncPoller:
    """One turn's way to a sandbox. Its `http` shares reads with the other turns there.

    A read takes another turn's reply if that request began after all that this turn knows. To this turn that is the
    same as a request of its own whose reply was slow.
    """

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandbox) -> None:
        self.http = evolve(http, sharing=self._exchange)
        self.address = sandbox.address
        self._sandbox = sandbox
        self._known_at = http.clock.now()
        sandbox.add_poller(self)

    def close(self) -> None:
        self._sandbox.remove_poller(self)

    def note(self, moment: float) -> None:
        """The turn has learnt something at this time, such as an event. Its next read must be newer."""
        self._known_at = max(self._known_at, moment)

    async def _exchange(self, http: AsyncTransport, call: Call[Any]) -> httpx.Response:
        came_at = None
        try:
            if call.kwargs["method"] != "GET" or not self._sandbox.has_several_pollers:
                return await http.exchange(call)
            key = call.kwargs["url"], str(call.kwargs.get("params"))
            response, came_at = await self._sandbox.requests.share(
                http, key, lambda own: own.exchange(call), lambda request: request.began_at > self._known_at
            )
            return response
        finally:
            self.note(http.clock.now() if came_at is None else came_at)
