"""One request's wait until it may be sent."""

from __future__ import annotations

import time
from typing import Protocol

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import Deadline
from ..._concurrency.tasks import Semaphore, Signal
from ..._core.http import failures, token_waits
from ..._core.http.priority import Priority
from ...errors import ApiError
from ...types import Clock
from .limiter import AsyncLimiter, Ticket
from .pool import AsyncPool


class AsyncSender(Protocol):
    """What the wait needs of a transport."""

    @property
    def limiter(self) -> AsyncLimiter: ...
    @property
    def clock(self) -> Clock: ...
    @property
    def deadline(self) -> Deadline: ...
    @property
    def cancellation(self) -> Cancellation: ...
    async def pool(self) -> AsyncPool: ...


class AsyncAdmission:
    """A wait for a slot counts against the request's timeout. One for a token counts only against the caller's."""

    def __init__(self, http: AsyncSender, endpoint: str, timeout: float) -> None:
        self._http = http
        self._limiter = http.limiter
        self._endpoint = endpoint
        self._timeout = Deadline(timeout)
        self._sandbox_slots: Semaphore | None = None
        self._ticket: Ticket | None = None

    async def join(self, priority: Priority, *, needs_slot: bool) -> Ticket:
        # Under a rate limit the tokens bound the sockets, and a stop must not wait for the slots of queued reads.
        if (
            needs_slot
            and not self._limiter.is_limited
            and (slots := (await self._http.pool()).slots.of(self._endpoint))
        ):
            if not await slots.acquire(timeout=self._http.deadline.cap(self._timeout.left)):
                raise self._timed_out(self._http.deadline.sooner(self._timeout))
            self._sandbox_slots = slots
        self._ticket = self._limiter.join(priority, needs_slot=needs_slot)
        return self._ticket

    async def wait(self, ticket: Ticket) -> None:
        """Return once the ticket has its token."""
        if ticket.token:
            return
        http = self._http
        began_at, really_began_at = http.clock.now(), time.monotonic()
        woken = Signal()
        ticket.wake = woken.set
        http.cancellation.watch(woken.set)
        try:
            await self._wait_for_token(ticket, woken)
        finally:
            http.cancellation.unwatch(woken.set)
            ticket.wake = None
        if self._limiter.is_limited:
            token_waits.add(http.clock.now() - began_at)
            http.deadline.excuse(time.monotonic() - really_began_at)

    def leave(self) -> None:
        if self._ticket:
            self._limiter.leave(self._ticket)
        if self._sandbox_slots:
            self._sandbox_slots.release()

    async def _wait_for_token(self, ticket: Ticket, woken: Signal) -> None:
        http, limiter = self._http, self._limiter
        while True:
            woken.clear()
            http.cancellation.check()
            deadline = http.deadline.firm if limiter.is_limited else http.deadline.sooner(self._timeout)
            if deadline.expired:
                raise self._timed_out(deadline)
            limiter.check(ticket)
            seconds = limiter.seconds_left(ticket)
            if ticket.token:
                return
            await woken.wait(deadline.cap(http.clock.real_seconds(seconds)))

    def _timed_out(self, deadline: Deadline) -> ApiError:
        return failures.not_admitted(deadline.seconds, self._endpoint, is_limited=self._limiter.is_limited)
