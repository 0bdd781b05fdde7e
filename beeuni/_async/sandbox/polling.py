"""Lets the turns that wait on one sandbox share their reads, so that many cost what one does."""

from __future__ import annotations

from functools import partial
from typing import Any, TypeVar

from beeuni_client.types import Call

from ..._core import failures
from ..._core.boot import Locate
from ..._core.steps import Steps, Together
from ..http.steps import drive
from ..http.transport import AsyncTransport
from .owner import AsyncSandbox

T = TypeVar("T")


class AsyncPoller:
    """Runs one turn's steps on a sandbox.

    A read takes another turn's reply if that request began after all that this turn knows. To this turn that is the
    same as a request of its own whose reply was slow.
    """

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandbox) -> None:
        self._http = http
        self._sandbox = sandbox
        self._known_at = http.clock.now()
        sandbox.pollers.add(self)

    def close(self) -> None:
        self._sandbox.pollers.discard(self)
        if len(self._sandbox.pollers) < 2:
            self._sandbox.requests.forget()

    def note(self, moment: float) -> None:
        """The turn has learnt something at this time, such as an event. Its next read must be newer."""
        self._known_at = max(self._known_at, moment)

    async def run(self, steps: Steps[T]) -> T:
        return await drive(steps, self._perform)

    async def _perform(self, step: Any) -> Any:
        if isinstance(step, Together):
            return await self._http.together(partial(self.run, step.first), partial(self.run, step.second))
        if isinstance(step, Call) and step.kwargs["method"] == "GET" and len(self._sandbox.pollers) > 1:
            return await self._read(step)
        try:
            if isinstance(step, Locate):
                return await self._sandbox.address.locate(self._http, step.stale)
            return await self._http.perform(step)
        finally:
            self.note(self._http.clock.now())

    async def _read(self, call: Call[T]) -> T:
        key, send = (call.kwargs["url"], str(call.kwargs.get("params"))), partial(self._http.exchange, call)
        try:
            response, came_at = await self._sandbox.requests.share(
                self._http, key, send, lambda request: request.began_at > self._known_at
            )
        except BaseException:
            self.note(self._http.clock.now())
            raise
        self.note(came_at)
        return failures.parse(call, response)
