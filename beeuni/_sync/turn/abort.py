# Generated from beeuni/_async/turn/abort.py by `make generate`. Do not edit.
"""Withdraws a prompt, or aborts its turn and no other. The runtime's abort names no turn, so each try looks first."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from beeuni_client import api

from ..._core.http import retry
from ..._core.http.priority import Priority
from ..._core.turn import timing
from ..._core.turn.asks import Ask
from ..._core.turn.decide import CheckAgain, Decision, Limits, decide
from ..._core.turn.ending import ABORTED, ANSWERED, AT_ASK, WITHDRAWN, Ending
from ..._core.turn.harness import harness_of
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_session, tool_calls
from ..._core.turn.state import Phase, TurnState
from ...errors import ApiError
from ...turns import Receipt
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox.address import Address
from . import leftovers, parked, subagents
from .inbox import delete_row
from .observe import Observer
from .repair import Repairs

LIMITS = Limits(patience=timing.ABORT_PATIENCE)
AT_REST = (Phase.AWAITING_SUBAGENTS, Phase.PARKED)
"""In these the turn is not over, and the root may be at work on another."""


class Abort:
    """It has a state of its own, since it may run on another thread than the turn that `known` belongs to."""

    def __init__(
        self,
        receipt: Receipt,
        known: TurnState,
        address: Address,
        ending: Ending = ABORTED,
        *,
        unless_at_ask: bool = False,
    ) -> None:
        self._state = TurnState(receipt, known.runtime, known.memory)
        self._state.prompt.learn_from(known.prompt)
        self._observer = Observer(self._state, LIMITS)
        self._address = address
        self._ending = ending
        self._unless_at_ask = unless_at_ask
        self._has_tried: Ending | None = None
        """The ending that a request has asked for, in case its reply was lost."""

    def run(self, http: Transport) -> Ending | None:
        """Return the ending that this gave the turn, or None if it was over, or was left at its ask."""
        http = http.with_priority(Priority.STOP)
        while True:
            policy = retry.Backoff(http.clock, timing.ABORT_PATIENCE, when=retry.is_transient_or_moved)
            decision = http.retry(partial(self._try, http), policy)
            if isinstance(decision, Ending):
                return decision if decision == self._has_tried else None
            http.pause(min(max(decision.after, timing.SHORTEST_ABORT_PAUSE), timing.FIRST_POLL))

    def _try(self, http: Transport) -> Decision:
        state = self._state
        decision = self._check(http)
        is_over = isinstance(decision, Ending) and decision.is_final
        if self._unless_at_ask and state.waits_at_ask:
            return AT_ASK
        if self._unless_at_ask and state.asks.unconfirmed and not is_over:
            return CheckAgain(after=timing.AT_ONCE)  # the next read shows whether the turn waits at it
        if decision == ANSWERED and (repair := Repairs(state).waiting_row):
            return self._withdraw_repair(http, repair.prompt_id)
        if row := state.prompt.row:
            self._has_tried = WITHDRAWN
            if delete_row(http, state.ids, row.prompt_id):
                return WITHDRAWN
        if not is_over and can_abort(http, state):
            self._has_tried = self._ending
            send_abort(http, state, self._ending)
            return self._ending
        return CheckAgain(after=timing.IN_DOUBT) if row and not is_over else decision

    def _withdraw_repair(self, http: Transport, prompt_id: str) -> Decision:
        """The turn looks answered, and would go on when this prompt is delivered."""
        state = self._state
        if not delete_row(http, state.ids, prompt_id):
            state.enter(Phase.QUEUED)  # so that the next try reads the inbox again
            return CheckAgain(after=timing.IN_DOUBT)
        state.memory.on_stopped(state.turn.messages[0].info.id, self._ending)
        self._has_tried = self._ending
        return self._ending

    def _check(self, http: Transport) -> Decision:
        try:
            seen = self._observer.observe(http)
        except ApiError as error:
            if (found := self._observer.after_failure(http, error, self._address)) is None:
                raise
            seen = found
        decision = decide(seen, LIMITS)
        if isinstance(decision, Ending):
            clean_up(http, self._state, decision, self._address)
        return decision


def abort_whatever_runs(http: Transport, ids: tuple[str, str], memory: SessionMemory, runtime: Runtime) -> Runtime:
    """Abort the session's turn and its subagents, whoever sent its prompt. Returns the runtime."""

    def on_refusing(ask: Ask) -> None:
        if ask.tool:  # the model may finish between the refusal and the abort, and that is no answer
            memory.on_stopped(ask.tool.message_id, ABORTED)

    parked.refuse_before_abort(http, ids[0], runtime, on_refusing)
    http.send(api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id))
    leftovers.close(http, memory, runtime)
    if harness_of(runtime).subagents_have_sessions:
        subagents.stop_after_abort(http, ids, memory, runtime)
    return runtime


def can_abort(http: Transport, state: TurnState) -> bool:
    """Whether an abort would now reach this turn, which must be freshly read."""
    if state.phase in AT_REST:
        return True
    return state.phase is Phase.RUNNING and state.is_running and not runs_another(http, state)


def runs_another(http: Transport, state: TurnState) -> bool:
    """Whether the server knows of a later turn, which a lagging transcript would not show."""
    running = {turn.message_id for turn in (http.send(api.get_turns(*state.ids))).turns}
    return bool(running) and running.isdisjoint({None, *state.message_ids})


def send_abort(http: Transport, state: TurnState, ending: Ending) -> None:
    """Abort the turn and its subagents, and give it this ending."""
    children = state.awaited_subagents
    sessions = children if state.harness.subagents_have_sessions else set()
    conversations = sorted(children - sessions) if state.phase in AT_REST else [state.root]
    if state.root in conversations and state.harness.is_newer:  # a late answer may have set one to work again
        sessions = sessions.union(filter(is_session, state.asks.subagents))
    with state.memory.stopping(state.turn.messages[0].info.id, ending):
        if state.root in conversations:
            parked.refuse_before_abort(http, state.ids[0], state.runtime)
        for conversation in conversations:
            http.send(api.abort_conversation(state.runtime.sandbox_id, conversation))
        if sessions:
            subagents.stop_sessions(http, state.ids, state.memory, sessions)
    leftovers.close(http, state.memory, state.runtime)
    _close_parked_asks(http, state)
    subagents.withdraw_reports(http, state.ids, sessions & state.turn.background_subagents)


def _close_parked_asks(http: Transport, state: TurnState) -> None:
    parked.close_after_abort(http, state.ids, state.memory, state.runtime, state.parked_calls)
    if state.harness.is_newer:  # which parks the asks of a subagent's own session at once, unseen by its parent
        for child in sorted(filter(is_session, state.asks.subagents)):
            parked.close_after_abort(http, (state.ids[0], child), state.memory, None)


def clean_up(http: Transport, state: TurnState, ending: Ending, address: Address) -> None:
    """At a turn's end, remove what could still act for it."""
    take_back_placeholder(http, state, address)
    _stop_abandoned_subagents(http, state, ending)
    _close_abandoned_asks(http, state, ending)


def _close_abandoned_asks(http: Transport, state: TurnState, ending: Ending) -> None:
    """At a turn's end, close the asks that it has met of an aborted turn, or that an abort has made it leave."""
    step = state.turn.last_step
    was_cut_in_a_call = bool(step and step.info.error and tool_calls(step))
    if ending.is_final and (was_cut_in_a_call or state.asks.has_met_others):
        leftovers.close(http, state.memory, state.runtime)


def _stop_abandoned_subagents(http: Transport, state: TurnState, ending: Ending) -> None:
    """Stop the sessions that an aborted turn has left at work, as no abort reaches them."""
    children = state.turn.background_subagents if state.harness.subagents_have_sessions else None
    if not (children and ending.is_final):
        return
    # After someone else's abort, a later turn may have given the subagent new work.
    if state.own_ending(state.shown_ending()) or (ending == ABORTED and not state.turn.overtaken):
        stopped = subagents.stop_sessions(http, state.ids, state.memory, children)
        subagents.withdraw_reports(http, state.ids, stopped)


def take_back_placeholder(http: Transport, state: TurnState, address: Address) -> None:
    """Delete the row that asking for a deleted prompt's id has made, if any, or else abort its turn."""
    row = state.prompt.placeholder
    if row and not delete_row(http, state.ids, row.prompt_id):
        retry.log.warning("the prompt had been deleted; aborting the placeholder that was sent to learn that")
        receipt = evolve(state.receipt, prompt_id=row.prompt_id, message_id=row.message_id)
        Abort(receipt, state, address, WITHDRAWN).run(http)
