# Generated from beeuni/_async/turn/admission.py by `make generate`. Do not edit.
"""Stores a prompt only when it gets a turn of its own, on a server that would feed it into the running one.

The server has no "only if idle". So this looks first, and looks again once the prompt is stored.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from attrs import evolve

from beeuni_client import api, models

from ..._concurrency.threads import Work
from ..._core.http import retry
from ..._core.turn import steering, timing
from ..._core.turn.draft import is_keyed
from ..._core.turn.events import MOST_HELD_EVENTS
from ..._core.turn.prompt import find_row
from ...errors import ApiError, BeeuniError
from ...events import Event
from ...turns import Receipt
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..sandbox.subscription import Subscription
from .transcript import read_back


class Line:
    """The calls of one client that have a prompt for a session. They go in order, and only the first looks."""

    def __init__(self) -> None:
        self._calls: list[Admission] = []

    def is_first(self, call: Admission) -> bool:
        return self._calls[0] is call

    @contextmanager
    def joined(self, call: Admission) -> Iterator[None]:
        self._calls.append(call)
        try:
            yield
        finally:
            self._calls.remove(call)
            for waiting in self._calls[:1]:
                waiting.wake()


class Admission:
    """`address` readies the prompt, and `submit` stores it. Both may be called again after a wait."""

    def __init__(
        self,
        sandbox: SandboxRef,
        address: Callable[[], Work[Receipt]],
        submit: Callable[[Receipt], Work[Receipt]],
        make_policy: Callable[[], retry.Policy],
        *,
        may_be_stored: bool,
    ) -> None:
        self._sandbox = sandbox
        self._address = address
        self._submit = submit
        self._make_policy = make_policy
        self._may_be_stored = may_be_stored
        self._events: Subscription | None = None
        self._has_searched = False
        self._may_have_run = False
        """Whether a prompt that was taken back may have gone to the runtime instead."""
        self.events: list[Event] = []
        """Those that it has read since the prompt was stored."""
        self.earlier_events: deque[Event] = deque(maxlen=MOST_HELD_EVENTS)
        """Those before. The turn that it waits for may be its own, if the server has replaced that prompt's id."""

    def store_now(self, http: Transport) -> Receipt:
        """Raises `ApiError` with code `SESSION_BUSY` if the prompt would have to wait."""
        line = self._line(http)
        with line.joined(self):
            unsent = self._address()
            if receipt := self._try_to_store(http, line, unsent):
                return receipt
        raise steering.session_busy()

    def store_when_idle(self, http: Transport, events: Subscription, on_wait: Callable[[], None]) -> Receipt:
        """`address` opens `events`, if the sandbox is awake."""
        line, self._events = self._line(http), events
        with line.joined(self):
            unsent = self._address()
            while True:
                if receipt := self._try_to_store(http, line, unsent):
                    return receipt
                on_wait()
                self._wait_until_it_may_be_stored(http, line, unsent, events)
                if not self._may_have_run:  # only the same request would join it: a new one has a new id
                    unsent = self._address()

    def wake(self) -> None:
        if self._events:
            self._events.wake()

    def _line(self, http: Transport) -> Line:
        return (http.pool()).shared((Line, self._sandbox.ids[1].lower()), Line)

    def _try_to_store(self, http: Transport, line: Line, unsent: Receipt) -> Receipt | None:
        """Return None if another turn is in the way."""
        if not self._may_store(http, line, unsent):
            return None
        receipt = self._submit(unsent)
        return None if self._take_back_if_it_joins(http, receipt) else receipt

    def _may_store(self, http: Transport, line: Line, unsent: Receipt) -> bool:
        own_turns = self._sandbox.memory(http).own_turns
        if line.is_first(self) and own_turns.rules_out_others(unsent.after_message_id, http.clock.now()):
            return True
        return http.retry(partial(self._look, http, line, unsent), self._make_policy())

    def _look(self, http: Transport, line: Line, unsent: Receipt) -> bool:
        """Whether the session is idle, or the prompt's key is stored already, so that its request only joins."""
        if line.is_first(self) and not self._is_at_work(http):
            return True
        return self._may_be_stored and self._is_stored(http, unsent)

    def _is_at_work(self, http: Transport) -> bool:
        session = http.send(api.get_session(*self._sandbox.ids))
        if session.working:
            return session.working.state == "working"
        return steering.is_at_work(*self._read_inbox_and_turns(http))

    def _is_stored(self, http: Transport, unsent: Receipt) -> bool:
        """Once a prompt has left the inbox, only its message's id shows its key."""
        inbox, log = self._read_inbox_and_turns(http)
        if row := find_row(inbox, unsent):
            return not steering.would_join(row, inbox, log)  # or else its sender is about to take it back
        has_key = partial(steering.is_message_of, unsent)
        if any(has_key(turn.message_id) for turn in (*log.turns, log.last_ended) if turn):
            return True
        if self._has_searched:
            return False
        messages = self._sandbox.use(
            http, lambda runtime: read_back(http, runtime, lambda message: has_key(message.info.id))
        )
        self._has_searched = True
        return any(has_key(message.info.id) for message in messages)

    def _read_inbox_and_turns(self, http: Transport) -> tuple[models.Inbox, models.TurnLog]:
        """In the order of a prompt's own path, so that it cannot slip between the two."""
        inbox = http.send(api.list_prompts(*self._sandbox.ids))
        return inbox, http.send(api.get_turns(*self._sandbox.ids))

    def _wait_until_it_may_be_stored(self, http: Transport, line: Line, unsent: Receipt, events: Subscription) -> None:
        """The server lists a turn for a moment after its idle, so the pauses after one start short."""
        pause = timing.FIRST_POLL
        while True:
            was_first = line.is_first(self)
            longest = timing.EVENTS_INTERVAL if events.is_live else timing.POLL_INTERVAL
            until = http.clock.now() + (min(pause, longest) if was_first else longest)
            pause *= 2
            while (left := until - http.clock.now()) > 0 and was_first == line.is_first(self):
                taken = _take(http, events, left)
                self._keep(taken)
                if any(map(_is_idle, taken)) and was_first:
                    pause = timing.FIRST_POLL
                    break
            if http.retry(partial(self._look, http, line, unsent), self._make_policy()):
                return

    def _keep(self, events: list[Event]) -> None:
        if self._may_be_stored:
            self.earlier_events.extend(event for event in events if not isinstance(event, models.PartDeltaEvent))

    def _take_back_if_it_joins(self, http: Transport, receipt: Receipt) -> bool:
        """Another client may have found the session idle at the same moment. Returns True if the prompt was deleted."""
        self._keep(self.events)
        self.events = []
        try:
            if self._shows_own_message(http, receipt):
                return False
            is_late = False
            with suppress(ApiError):  # the prompt is stored, and whoever waits for it meets a lasting failure too
                is_late = http.retry(partial(self._would_join, http, receipt), self._make_policy())
        except BeeuniError as error:
            error.receipt = receipt
            raise
        return is_late and self._delete(http, receipt)

    def _shows_own_message(self, http: Transport, receipt: Receipt) -> bool:
        """Whether the next message is the prompt's. That spares a plain turn any request."""
        events, until = self._events, http.clock.now() + timing.IN_DOUBT
        while events and events.is_live and (left := until - http.clock.now()) > 0:
            taken = _take(http, events, left)
            self.events += taken
            named = [event.properties.info.id for event in taken if isinstance(event, models.MessageUpdatedEvent)]
            if named:
                return receipt.message_id in named
        return False

    def _would_join(self, http: Transport, receipt: Receipt) -> bool:
        inbox = http.send(api.list_prompts(*self._sandbox.ids))
        row = find_row(inbox, receipt)
        is_own = row is not None and receipt.request["message_id"] in (row.message_id, row.wire_message_id)
        if not (row and is_own and steering.may_steer(row)):
            return False
        return steering.would_join(row, inbox, http.send(api.get_turns(*self._sandbox.ids)))

    def _delete(self, http: Transport, receipt: Receipt) -> bool:
        """Returns False if the runtime has read the prompt."""
        may_be_deleted = False

        def attempt() -> None:
            nonlocal may_be_deleted
            try:
                http.send(api.delete_prompt(*self._sandbox.ids, receipt.prompt_id))
            except ApiError as error:
                may_be_deleted |= retry.may_have_acted(error)
                raise

        try:
            http.retry(attempt, self._make_policy())
        except BeeuniError as error:
            if isinstance(error, ApiError) and not retry.is_transient(error):
                # If the row has only gone to the runtime, to store the prompt again joins it.
                is_gone = may_be_deleted and error.status == 404
                self._may_have_run |= is_gone
                return is_gone
            error.receipt = evolve(receipt, prompt_id="")  # so that `wait` stores it if it is missing
            error.retryable = is_keyed(receipt)
            raise
        return True


def _take(http: Transport, events: Subscription, seconds: float) -> list[Event]:
    taken = events.take_joined(http.deadline.cap(http.clock.real_seconds(seconds)))
    http.check()
    return taken


def _is_idle(event: Event) -> bool:
    return isinstance(event, models.SessionIdleEvent)
