"""One request's wait until it may be sent."""

from __future__ import annotations

import time

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import Deadline
from ..._concurrency.tasks import Semaphore, Signal
from ..._core.http import failures, token_waits
from ..._core.http.priority import Priority
from ...errors import ApiError
from .limiter import AsyncLimiter, Ticket
from .slots import AsyncSlots


class AsyncAdmission:
    """A wait for a slot counts against the request's `timeout`. One for a token counts only against the caller's."""

    def __init__(
        self, limiter: AsyncLimiter, endpoint: str, timeout: float, deadline: Deadline, cancellation: Cancellation
    ) -> None:
        self._limiter = limiter
        self._endpoint = endpoint
        self._timeout = Deadline(timeout)
        self._deadline = deadline
        self._cancellation = cancellation
        self._sandbox_slots: Semaphore | None = None
        self._ticket: Ticket | None = None

    async def join(self, priority: Priority, slots: AsyncSlots | None) -> Ticket:
        """Get a place in the queue. A request that may take long needs no `slots`."""
        # Under a rate limit the tokens bound the sockets, and a stop must not wait for the slots of queued reads.
        own_slots = slots.of(self._endpoint) if slots and not self._limiter.is_limited else None
        if own_slots and not await own_slots.acquire(timeout=self._deadline.cap(self._timeout.left)):
            raise self._timed_out(self._deadline.sooner(self._timeout))
        self._sandbox_slots = own_slots
        self._ticket = self._limiter.join(priority, needs_slot=slots is not None)
        return self._ticket

    async def wait(self, ticket: Ticket) -> bool:
        """Return once the ticket has its token, and say whether the rate limit held it back."""
        if ticket.token:
            return False
        clock = self._limiter.clock
        began_at = clock.now()
        really_began_at = time.monotonic()
        woken = Signal()
        ticket.wake = woken.set
        self._cancellation.watch(woken.set)
        try:
            await self._wait_for_token(ticket, woken)
        finally:
            self._cancellation.unwatch(woken.set)
        if self._limiter.is_limited:
            token_waits.add(clock.now() - began_at)
            self._deadline.excuse(time.monotonic() - really_began_at)
        return self._limiter.is_limited

    def leave(self) -> None:
        if self._ticket:
            self._limiter.leave(self._ticket)
        if self._sandbox_slots:
            self._sandbox_slots.release()

    async def _wait_for_token(self, ticket: Ticket, woken: Signal) -> None:
        limiter = self._limiter
        while True:
            woken.clear()
            self._cancellation.check()
            deadline = self._deadline.firm if limiter.is_limited else self._deadline.sooner(self._timeout)
            if deadline.expired:
                raise self._timed_out(deadline)
            limiter.check(ticket)
            seconds = limiter.seconds_left(ticket)
            if ticket.token:
                return
            await woken.wait(deadline.cap(limiter.clock.real_seconds(seconds)))

    def _timed_out(self, deadline: Deadline) -> ApiError:
        return failures.not_admitted(deadline.seconds, self._endpoint, is_limited=self._limiter.is_limited)
