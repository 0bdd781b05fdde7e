# Generated from beeuni/_async/http/limiter.py by `make generate`. Do not edit.
"""The one queue of a client's requests. It keeps them within the server's rate limit, the most urgent first."""

from __future__ import annotations

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

import httpx
from attrs import define

from ..._core.http import failures, retry
from ..._core.http.bucket import Bucket, Token
from ..._core.http.priority import Priority
from ...errors import ApiError
from ...types import Clock
from .slots import CALLS_AT_ONCE

SLOW_SECONDS = 0.25
"""A call that takes longer gives up its slot, so that stuck sandboxes starve no other call."""
STARVED_AFTER_TOKENS = 20
"""A priority that got none of this many tokens has the next one that no stop needs."""
GIVE_UP_SECONDS = 180.0
KEPT_SECONDS = 1.0
"""How long a token waits for an owner that does other work meanwhile."""


@define(eq=False)
class Ticket:
    """A request's place in the queue."""

    priority: Priority
    needs_slot: bool
    joined_at: float
    number: int = 0
    """Counts the tickets of its priority."""
    token: Token | None = None
    """Set once it may go."""
    wake: Callable[[], None] | None = None
    """Called when it may go, or has come to the front."""


class Limiter:
    """A request needs a token, and a call also needs a slot, so that a burst does not open a socket for each.

    Every thread and loop of a process shares it. Nothing runs in the background: whoever asks or leaves also moves
    the queue on.
    """

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._bucket = Bucket()
        self._queues: dict[Priority, OrderedDict[Ticket, None]] = {priority: OrderedDict() for priority in Priority}
        self._served_at = dict.fromkeys(Priority, -math.inf)
        self._slots_taken_at: dict[Ticket, float] = {}
        self._has_heard = False
        self._refused_since: float | None = None
        self._lock = threading.RLock()

    @property
    def is_limited(self) -> bool:
        """Whether the server has shown a rate limit."""
        return self._bucket.size is not None

    def join(self, priority: Priority, *, needs_slot: bool = False) -> Ticket:
        """Return a ticket, which has its token at once if nothing is short. It must `leave`."""
        with self._lock:
            # Until the first reply has shown whether there is a limit, long requests go a few at a time too.
            ticket = Ticket(priority, needs_slot or not self._has_heard, self.clock.now())
            if not (self.is_limited or (ticket.needs_slot and self._is_crowded())):
                self._grant(ticket, ticket.joined_at)
                return ticket
            queue = self._queues[priority]
            ticket.number = next(reversed(queue)).number + 1 if queue else 0
            queue[ticket] = None
            self._advance()
            return ticket

    def seconds_left(self, ticket: Ticket) -> float:
        """Return 0 if the ticket may go, or else the seconds after which to ask again."""
        with self._lock:
            self._advance()
            if ticket.token:
                return 0
            ahead = max(ticket.number - self._front(ticket.priority).number, 0)
            if not (wait := self._seconds_until_token(ticket.priority, self.clock.now())):
                return SLOW_SECONDS * (1 + ahead / CALLS_AT_ONCE)
            return wait + ahead / self._bucket.rate

    def check(self, ticket: Ticket) -> None:
        """Raise `RateLimitError` if the server has refused everything for all of the ticket's last three minutes."""
        since = self._refused_since
        if since is not None and self.clock.now() - max(since, ticket.joined_at) >= GIVE_UP_SECONDS:
            raise failures.rate_limited(GIVE_UP_SECONDS)

    def on_reply(self, ticket: Ticket, response: httpx.Response, endpoint: str) -> None:
        with self._lock:
            self._has_heard = True
            self._refused_since = None
            if ticket.token:
                self._bucket.on_reply(ticket.token, response, endpoint, self.clock.now())

    def on_failure(self, ticket: Ticket, error: ApiError, endpoint: str) -> bool:
        """Return whether the rate limit refused the request. Its ticket is then back at the front of its queue."""
        if error.response is None or ticket.token is None:
            return False
        if not (retry.is_over_address_limit(error) and "x-ratelimit-limit" in error.response.headers):
            self.on_reply(ticket, error.response, endpoint)
            return False
        with self._lock:
            now = self.clock.now()
            self._has_heard = True
            if self._refused_since is None:
                self._refused_since = now
            self._bucket.on_refusal(ticket.token, error.response.headers, now)
            self._return_to_front(ticket)
        return True

    def leave(self, ticket: Ticket) -> None:
        """Give up the ticket's place or slot."""
        with self._lock:
            self._slots_taken_at.pop(ticket, None)
            if ticket.token is None:
                self._remove(ticket)
            self._advance()

    def expire(self, ticket: Ticket) -> None:
        """Take back a token that has lain unused. Replies have shown it as free, so others may have spent it."""
        with self._lock:
            if ticket.token and self.clock.now() - ticket.token.taken_at > KEPT_SECONDS:
                self._return_to_front(ticket)

    def hand_over(self, ticket: Ticket) -> None:
        """Leave, and put the ticket's token back for the request that the caller is about to make."""
        with self._lock:
            self._slots_taken_at.pop(ticket, None)
            self._bucket.put_back(self.clock.now())

    def _advance(self) -> None:
        """Let every ticket go that may."""
        while any(self._queues.values()) and self._has_free_slot():
            now = self.clock.now()
            ready = [each for each, queue in self._queues.items() if queue and not self._seconds_until_token(each, now)]
            if not ready:
                return
            ticket = self._front(min(ready, key=lambda priority: self._rank(priority, now)))
            self._remove(ticket)
            self._served_at[ticket.priority] = now
            self._grant(ticket, now)

    def _rank(self, priority: Priority, now: float) -> float:
        """The lowest goes first. With no rate limit, only stops overtake."""
        if priority is Priority.STOP:
            return -math.inf
        if not self.is_limited:
            return self._front(priority).joined_at
        return 0 if self._seconds_until_starved(priority, now) == 0 else priority

    def _seconds_until_token(self, priority: Priority, now: float) -> float:
        wait = self._bucket.seconds_until_token(priority, now)
        if not wait or priority <= Priority.FINISH:
            return wait
        if_starved = self._bucket.seconds_until_token(Priority.FINISH, now)
        return min(wait, max(if_starved, self._seconds_until_starved(priority, now)))

    def _seconds_until_starved(self, priority: Priority, now: float) -> float:
        since = max(self._served_at[priority], self._front(priority).joined_at)
        return max(since + STARVED_AFTER_TOKENS / self._bucket.rate - now, 0)

    def _grant(self, ticket: Ticket, now: float) -> None:
        ticket.token = self._bucket.take(now)
        if ticket.needs_slot:
            self._slots_taken_at[ticket] = time.monotonic()
        if ticket.wake:
            ticket.wake()

    def _return_to_front(self, ticket: Ticket) -> None:
        queue = self._queues[ticket.priority]
        self._slots_taken_at.pop(ticket, None)
        ticket.token = None
        ticket.number = self._front(ticket.priority).number - 1 if queue else 0
        queue[ticket] = None
        queue.move_to_end(ticket, last=False)

    def _remove(self, ticket: Ticket) -> None:
        """The ticket that comes to the front is woken, as it may have counted on a longer wait."""
        queue = self._queues[ticket.priority]
        was_front = bool(queue) and self._front(ticket.priority) is ticket
        queue.pop(ticket, None)
        if was_front and queue and (wake := self._front(ticket.priority).wake):
            wake()

    def _front(self, priority: Priority) -> Ticket:
        return next(iter(self._queues[priority]))

    def _is_crowded(self) -> bool:
        return any(self._queues.values()) or not self._has_free_slot()

    def _has_free_slot(self) -> bool:
        taken_at = self._slots_taken_at
        while len(taken_at) >= CALLS_AT_ONCE:
            oldest = next(iter(taken_at))
            if time.monotonic() - taken_at[oldest] < SLOW_SECONDS:
                return False
            del taken_at[oldest]
        return True
