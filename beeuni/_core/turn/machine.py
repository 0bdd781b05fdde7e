"""The state machine of a turn, as its driver sees it. Events are only hints: the transcript and the status decide."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from attrs import evolve

from beeuni_client import api, models

from ...errors import ApiError, InputRequiredError, TurnError
from ...events import Event
from ...turn_events import TurnEvent
from ...turns import Receipt, TurnResult
from ...types import Clock, Runtime
from .. import boot, retry
from ..answers import Reply
from ..steps import Pause, Steps
from . import saved, subagents
from .asks import Ask, input_required
from .ending import ABORTED, HELD, WITHDRAWN, Ending
from .events import GAP
from .memory import SessionMemory
from .phases import SETTLE_TIME, Phase, Phases
from .prompt import delete_row
from .schedule import Schedule
from .state import TurnState
from .terms import Review, Terms

ABORT_PATIENCE = 30.0
HEARTBEATS = ("server.heartbeat", "beeuni.keepalive")


class TurnMachine:
    """Feed it events, run `work()` when its `schedule` says, and take `output`, until there is an `ending`."""

    def __init__(
        self,
        receipt: Receipt,
        runtime: Runtime,
        clock: Clock,
        memory: SessionMemory,
        *,
        patience: float = boot.READY_TIMEOUT,
        grace: float = boot.RECOVERY_GRACE,
        watched: bool = False,
        only_looks: bool = False,
        terms: Terms | None = None,
    ) -> None:
        """`watched` says that the events began before the prompt was stored, so nothing needs catching up."""
        self.receipt = receipt
        self.output: list[TurnEvent] = []
        self.ending: Ending | None = None
        self.schedule = Schedule(clock, receipt.session_id)
        self._clock = clock
        self._state = TurnState(receipt, runtime, clock, memory, self.output)
        self._state.only_looks = only_looks
        self._phases = Phases(self._state, self.schedule, clock, patience, grace)
        self._review = Review(terms or Terms(), receipt, self._state, self.schedule, clock)
        self._denied: list[models.PermissionAsk] = []
        self._backoff = retry.Backoff(clock, patience, when=retry.is_transient_or_moved)
        self._failure: ApiError | None = None
        self._is_leaving = False
        self._has_tried: Ending | None = None
        """The ending that `abort()` has asked for, in case the reply is lost."""
        if not watched:
            self.on_events([GAP])

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.ending and self.ending.is_final else self._phases.current

    @property
    def waiting_asks(self) -> list[Ask]:
        """The asks that no handler has seen."""
        return list(self._state.asks.waiting.values())

    @property
    def is_in_inbox(self) -> bool:
        return self._state.prompt.row is not None and not self._state.turn.messages

    @property
    def is_in_doubt(self) -> bool:
        """Whether the last check found something that the next, made at once, would confirm."""
        return bool(self._state.asks.unconfirmed) or (self.phase is Phase.RUNNING and not self._state.is_running)

    @property
    def open_asks(self) -> dict[str, Ask]:
        """The asks that are not known to be settled, by id."""
        return self._state.asks.open

    @property
    def last_cause(self) -> str | None:
        """Why the turn is taking its time, as far as that is known."""
        state = self._state
        if state.asks.open:
            return "the agent waits for the answer to an ask"
        if status := state.retry or (state.events.retry if self.phase is Phase.RUNNING else None):
            return f"the model's provider failed: {status.message or 'no reason given'}"
        if self.phase is Phase.QUEUED and (row := state.prompt.row):
            return f"the prompt waits in the inbox: {row.reason or row.state}"
        if self.phase is Phase.AWAITING_RESUME and (failure := state.shown_ending()):
            return f"the server should resume the turn after {failure.reason}"
        if self.phase is Phase.AWAITING_SUBAGENTS:
            return "a subagent is at work in the background"
        if self._failure:
            return f"the last request failed: {self._failure.message}"
        return "the runtime cannot list its asks, and one may be open" if state.asks.is_unlisted else None

    def result(self) -> TurnResult:
        state, review = self._state, self._review
        return TurnResult(
            state.text(self.ending),
            state.turn.messages,
            self.receipt,
            usage=review.ledger.usage(),
            denied=list(self._denied),
            output=review.output,
        )

    def error(self) -> TurnError | None:
        if (ending := self.ending) is None or ending.code is None:
            return None
        if ending.code == "INPUT_REQUIRED":
            return self.give_up(ending.reason)
        return TurnError(ending.reason, code=ending.code, result=self.result(), retry_at=ending.retry_at)

    def give_up(self, message: str) -> InputRequiredError:
        """Return the error that leaves the turn at its waiting asks, and remember it for the next `run`."""
        self.remember_open_asks()
        return input_required(message, self.waiting_asks, self.result())

    def remember_open_asks(self) -> None:
        """The caller leaves the turn at its waiting asks, so the next `run` must not wait behind them."""
        self._state.memory.input_required = input_required("left open", self.waiting_asks, self.result())

    def on_events(self, events: list[Event]) -> None:
        state, seen = self._state, self._state.events
        known_step, open_asks, children = seen.last_step, len(state.asks.open), len(state.asks.subagents)
        seen.on_events(events)
        if seen.last_step != known_step:
            state.prompt.row = None
            self._phases.enter(Phase.RUNNING)
            self.schedule.rely_on_events()
        has_replies = bool(open_asks and state.replies.unsent)
        # No event shows what a subagent does in a session of its own.
        has_unseen_child = state.harness.subagents_have_sessions and len(state.asks.subagents) > children
        if seen.wants_read or has_unseen_child or (has_replies and len(state.asks.open) < open_asks):
            self.schedule.at_once()
        if any(event.type not in HEARTBEATS for event in events):
            self._phases.routine.forget()
            self.schedule.after_event(is_writing=events[-1].type == "message.part.delta" and not state.asks.subagents)
        self._review.on_events(events)

    def on_stream(self, heard_at: float | None) -> None:
        """Take the time of the stream's last event or heartbeat, or None if it is not connected."""
        self.schedule.healthy_until = -math.inf if heard_at is None else heard_at + self._state.harness.longest_silence

    def read_before_leaving(self) -> bool:
        """Have the transcript read once more, for an error's `result`. Returns False if that was asked for already."""
        if is_first := not self._is_leaving:
            self._is_leaving = True
            self.schedule.at_once()
        return is_first

    def settle(self, ask: Ask, reply: Reply | None) -> None:
        """Take a handler's reply, or None if someone else is to give it. `work()` sends it as often as that takes."""
        self._state.asks.waiting.pop(ask.id, None)
        if reply:
            self._state.replies.add(ask, reply)
            if reply.refuses and isinstance(ask, models.PermissionAsk):
                self._denied.append(ask)
            self.schedule.after_reply()

    def work(self) -> Steps[None]:
        """Make one check. Raises an `ApiError` that is final, or that has outlasted patience."""
        try:
            ending = None if self._state.prompt.placeholder else (yield from self._phases.check())
            if ending := (yield from self._take_back_placeholder()) or ending:
                self._end((yield from self._review.at_end(ending)))
            else:
                yield from self._review.while_under_way(self._send_abort)
        except ApiError as error:
            if (delay := self._backoff(error)) is None:
                raise
            retry.log_retry(error, delay)
            self._failure = self._failure if error.code == "TIMEOUT" else error  # which may be the caller's own
            self.schedule.after_failure(delay)
            if error.status in (404, 502, 503) and (error.endpoint or "").startswith("/p/"):
                yield from self._find_runtime()
        else:
            self._failure = None
            self._backoff.reset()

    def check_saved(self, *, is_waiting: bool) -> Steps[None]:
        """Make a check that needs no runtime. There is an `ending` only if the inbox or the saved copy proves it."""
        prompt = self._state.prompt
        ending = yield from prompt.read_inbox()
        if not (ending or prompt.row):
            ending = yield from saved.read_ending(self._state, is_waiting=is_waiting)
        if ending and not (is_waiting and prompt.placeholder):  # which `work()` takes back
            self._end((yield from self._review.at_end(ending, is_asleep=True)))

    def copy_for_abort(self, receipt: Receipt) -> TurnMachine:
        """Copy the state that `abort()` needs, since it may run on another thread."""
        state = self._state
        copy = TurnMachine(
            receipt, state.runtime, self._clock, state.memory, patience=ABORT_PATIENCE, grace=SETTLE_TIME
        )
        copy._state.prompt.own |= state.prompt.own
        copy._state.prompt.foreign |= state.prompt.foreign
        return copy

    def abort(self, ending: Ending = ABORTED) -> Steps[Ending | None]:
        """Withdraw the prompt, or abort the turn and give it this ending. Returns None if it was over."""
        # Each attempt checks anew whose turn runs, so a request that failed is never sent to the next turn.
        policy = retry.Backoff(self._clock, ABORT_PATIENCE, when=retry.is_transient_or_moved)
        return (yield from retry.retrying(partial(self._try_abort, ending), policy))

    def _try_abort(self, ending: Ending) -> Steps[Ending | None]:
        prompt = self._state.prompt
        while self.phase is not Phase.OVER:
            self.ending = None
            yield from self.work()
            if prompt.row:
                self._has_tried = WITHDRAWN
                if (yield from delete_row(*self._state.ids, prompt.row.prompt_id)):
                    return WITHDRAWN
            if not self.schedule.is_backing_off and (yield from self._send_abort(ending)):
                return ending
            if self.ending and not prompt.row:
                break
            yield Pause(max(0.05, min(self.schedule.due_at - self._clock.now(), 1.0)))
        return self.ending if self.ending == self._has_tried else None

    @contextmanager
    def being_aborted(self) -> Iterator[None]:
        """While a copy may be deleting the row, asking for the prompt's id would store a placeholder."""
        self._state.prompt.deletions_under_way += 1
        self._review.repairs.is_called_off = True  # the copy may find the turn over, between its answer and a repair
        try:
            yield
        finally:
            if self.ending != WITHDRAWN:  # or else a read that is under way must not ask either
                self._state.prompt.deletions_under_way -= 1

    def on_aborted(self, ending: Ending) -> None:
        """Take what a copy's `abort()` has returned."""
        if self.phase is not Phase.OVER:
            self.ending = ending if ending == WITHDRAWN else None
            self.schedule.at_once()

    def _end(self, ending: Ending | None) -> None:
        state = self._state
        if ending == HELD and self.receipt.prompt_id in state.memory.held_by_stop and not state.only_looks:
            ending = Ending("INTERRUPTED", "the session was stopped, and the prompt still waits in its inbox")
        if ending and self.phase is not Phase.OVER:
            self.ending = ending
            if ending.is_final:
                self._state.asks.settle_all()

    def _send_abort(self, ending: Ending) -> Steps[bool]:
        state = self._state
        children, are_sessions = state.background_subagents, state.harness.subagents_have_sessions
        if self.phase is Phase.AWAITING_SUBAGENTS:  # the root may be at work on another turn
            conversations = [] if are_sessions else sorted(children)
        elif self.phase is Phase.RUNNING and state.is_running and not (yield from state.runs_another()):
            conversations = [state.root]
        else:
            return False
        self._has_tried = ending
        with state.memory.stopping(state.turn.messages[0].info.id, ending):
            for conversation in conversations:
                yield api.abort_conversation(state.runtime.sandbox_id, conversation)
            if are_sessions and children:
                yield from subagents.stop_sessions(*state.ids, children)
        if are_sessions:
            yield from subagents.withdraw_reports(*state.ids, children)
        return True

    def _take_back_placeholder(self) -> Steps[Ending | None]:
        """Delete the row that a repeat of the POST has made for a deleted prompt, or else abort its turn."""
        prompt = self._state.prompt
        if (row := prompt.placeholder) is None:
            return None
        if not (yield from delete_row(*self._state.ids, row.prompt_id)):
            retry.log.warning("the prompt had been deleted; aborting the placeholder that was sent to learn that")
            receipt = evolve(self.receipt, prompt_id=row.prompt_id, message_id=row.message_id)
            yield from self.copy_for_abort(receipt).abort(WITHDRAWN)
        return WITHDRAWN

    def _find_runtime(self) -> Steps[None]:
        if self.phase is not Phase.QUEUED:
            self._phases.restart_wait()
        try:
            found: boot.Location = yield boot.Locate(self._state.runtime)
            if found.asleep:
                self._end((yield from self._phases.check_asleep(found.asleep)))
                if self.phase is Phase.AWAITING_SUBAGENTS:
                    self._backoff.reset()  # that is no outage
        except ApiError as error:
            if not retry.is_transient(error):
                raise
            return
        if found.runtime:
            self._state.move_to(found.runtime)
        elif found.failure:
            self._end(Ending("INTERRUPTED", found.failure.message))
