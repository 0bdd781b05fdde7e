# Generated from beeuni/_async/turn/replies.py by `make generate`. Do not edit.
"""Sends the handlers' replies, in an order that lets each of them take effect."""

from __future__ import annotations

from functools import partial

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn import timing
from ..._core.turn.asks import Ask
from ..._core.turn.decide import CheckAgain
from ..._core.turn.ending import DECLINED
from ..._core.turn.harness import harness_of
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_open, tool_calls
from ..._core.turn.parked import brings_refusal
from ..._core.turn.reply import Reply, to_permission, was_settled
from ..._core.turn.state import TurnState
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from . import asks, leftovers, parked
from .abort import runs_another
from .transcript import read_back, read_newest


class Replies:
    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._held_until = 0.0
        self._is_holding = False
        """Whether a refusal is held back for calls that should soon ask or end."""

    def add(self, ask: Ask, reply: Reply, now: float) -> None:
        self._state.asks.mark_handled(ask, reply)
        self._held_until = now + timing.LONGEST_HOLD

    def send_approvals(self, http: Transport) -> bool:
        """Send them on the strength of events, with no read of the transcript. Returns False if that will not do."""
        state = self._state
        if any(reply.refuses for _, reply in state.asks.unsent):
            return False
        log = http.send(api.get_turns(*state.ids))
        if not any(turn.message_id in state.prompt.own or turn.message_id in state.turn.ids for turn in log.turns):
            return False  # the event of an abort may have been lost
        self._send_approvals(http, {ask.session_id for ask, _ in state.asks.unsent})
        return True

    def send(self, http: Transport) -> CheckAgain | None:
        """Send those that can go now, and say when to try the others. The turn must be freshly read."""
        state = self._state
        busy = set(state.statuses)
        is_for_root = any(ask.session_id == state.root for ask, _ in state.asks.unsent)
        in_doubt = is_for_root and (not state.is_running or runs_another(http, state))
        answerable = busy - {state.root} if in_doubt else busy
        self._send_approvals(http, answerable)
        if busy and state.asks.unsent:
            asks.refresh(http, state, busy)
        self._send_refusals(http, answerable)
        if state.asks.unconfirmed:
            return CheckAgain(after=timing.AT_ONCE)
        if self._is_holding:
            return CheckAgain(after=timing.HOLD_POLL)
        if in_doubt:
            return CheckAgain(after=timing.IN_DOUBT)
        return CheckAgain(after=timing.POLL_INTERVAL) if state.asks.unsent else None

    def _send_approvals(self, http: Transport, conversations: set[str]) -> None:
        """Send them, and whatever goes to a subagent's own session, where one reply cannot undo another."""
        state = self._state
        for ask, reply in state.asks.unsent:
            if ask.id in state.memory.ask_runtimes:
                answer(http, state.ids[0], state.memory, ask.id, reply, state.runtime)
                state.asks.settle(ask.id)
            elif not reply.refuses and ask.session_id in conversations:
                _send(http, state.runtime, _narrowed(http, state.memory, state.runtime, ask.id, reply))
                state.asks.settle(ask.id)
                self._held_until = http.clock.now() + timing.LONGEST_HOLD

    def _send_refusals(self, http: Transport, conversations: set[str]) -> None:
        """Send each refusal that can do no harm to another call. The asks must be freshly read."""
        state = self._state
        self._is_holding = False
        for ask, reply in state.asks.unsent:
            if not reply.refuses or ask.session_id not in conversations:
                continue
            by_abort = reply.ends_turn and not state.harness.refusal_ends_turn
            settles_others = state.harness.refusal_ends_turn and isinstance(ask, models.PermissionAsk)
            if (by_abort or settles_others) and self._must_wait(http, ask):
                continue
            step = state.asks.current_step if ask.session_id == state.root else None
            if by_abort and step:
                if _decline_by_abort(http, state.ids[0], state.runtime, step, state.memory):
                    state.asks.settle_all()
                return
            if _send(http, state.runtime, reply) and reply.ends_turn and step:
                state.memory.expect(step, DECLINED)
            state.asks.settle(ask.id)

    def _must_wait(self, http: Transport, refused: Ask) -> bool:
        """Whether the refusal could undo another call of its step: one that may be approved, or is about to ask."""
        state = self._state
        siblings = [ask for ask in state.asks.open.values() if ask.session_id == refused.session_id]
        refusals = {ask.id for ask, reply in state.asks.unsent if reply.refuses}
        if any(isinstance(ask, models.PermissionAsk) and ask.id not in refusals for ask in siblings):
            return True
        if refused.tool is None or http.clock.now() >= self._held_until:
            return False
        asking = {ask.tool.call_id for ask in siblings if ask.tool}
        newest = read_newest(http, state.runtime, refused.session_id)
        calls = (call for step in newest if step.info.id == refused.tool.message_id for call in tool_calls(step))
        self._is_holding = any(is_open(call) and call.call_id not in asking for call in calls)
        return self._is_holding


def answer(
    http: Transport, project_id: str, memory: SessionMemory, ask_id: str, reply: Reply, runtime: Runtime
) -> bool:
    """Send one reply, with no regard to the step's other asks. Returns False if no turn waits for it."""
    runtime = memory.ask_runtimes.get(ask_id, runtime)
    if leftovers.is_left(http, memory, runtime, ask_id):
        return False
    if reply.ends_turn and not harness_of(runtime).refusal_ends_turn:
        newest = read_newest(http, runtime, runtime.runtime_session_id, 1)
        permissions = asks.list_permissions(http, runtime) or []
        listed: list[Ask] = [*permissions, *http.send(api.list_questions(runtime.sandbox_id))]
        if newest and any(ask.id == ask_id for ask in listed):
            return _decline_by_abort(http, project_id, runtime, newest[-1].info.id, memory)
    if reply.is_always:
        memory.on_allowed_always(ask_id, memory.open_asks.get(ask_id))
    was_open = _send(http, runtime, _narrowed(http, memory, runtime, ask_id, reply))
    memory.on_answered(ask_id)
    return was_open


def answer_late(http: Transport, sandbox: SandboxRef, ask_id: str, reply: Reply, runtime: Runtime | None) -> bool:
    """Answer an ask that the runtime does not have. Returns False if the server does not keep it either."""
    row = parked.find_stored(http, sandbox.ids, ask_id, runtime)
    if row is None:
        return False
    # A dismissal starts no turn, and a subagent's refusal never ends its parent's.
    needs_abort = reply.ends_turn and row.permission and parked.is_of_session(row, sandbox.ids[1])
    if needs_abort:  # before the request, whose reply may be lost
        sandbox.memory(http).on_refusing_late(row)
    was_open = parked.send_answer(http, sandbox.ids[0], row.id, reply.late)
    if was_open and needs_abort:
        try:
            sandbox.use(http, partial(_abort_late_turn, http, sandbox, row))
        except ApiError as error:  # the refusal stands, so the call has not failed
            retry.log.warning("the agent may go on after the refusal of %s: %s", ask_id, error.message)
    return was_open


def _abort_late_turn(http: Transport, sandbox: SandboxRef, row: models.StoredAsk, runtime: Runtime) -> None:
    """Abort the turn that the refusal starts. If that waits long behind another, a waiter aborts it instead."""
    memory, until = sandbox.memory(http), http.clock.now() + timing.LONGEST_DELIVERY
    while http.clock.now() < until:
        messages = read_back(http, runtime, lambda message: message.info.role == "user")
        memory.on_messages(messages)
        refusal = next((message.info.id for message in messages if brings_refusal(message, row)), None)
        if refusal and messages[-1].info.id != refusal:  # before the first step, an abort would find nothing to stop
            turns = (http.send(api.get_turns(*sandbox.ids))).turns
            if messages[-1].info.parent_id == refusal and any(turn.message_id in (refusal, None) for turn in turns):
                parked.refuse_before_abort(http, sandbox.ids[0], runtime)
                _abort_as_declined(http, runtime, refusal, memory)
            return
        http.pause(timing.FIRST_POLL)


def _narrowed(http: Transport, memory: SessionMemory, runtime: Runtime, ask_id: str, reply: Reply) -> Reply:
    """Return "once" for an "always" that would also carry out a call of an aborted turn."""
    if reply.is_always and leftovers.would_be_approved_with(http, memory, runtime, ask_id):
        retry.log.warning('answering %s with "once", as "always" would also approve an aborted turn\'s call', ask_id)
        return to_permission(ask_id, "once")
    return reply


def _decline_by_abort(http: Transport, project_id: str, runtime: Runtime, step_id: str, memory: SessionMemory) -> bool:
    """After a reply the model would go on, and could act before the abort came. So the abort goes alone, if it can.

    Returns False if the ask has just left the runtime. If it was parked, only a late answer can close it.
    """
    is_live = parked.refuse_before_abort(http, project_id, runtime, lambda ask: memory.on_declining(step_id))
    if is_live:
        _abort_as_declined(http, runtime, step_id, memory)
    return is_live


def _abort_as_declined(http: Transport, runtime: Runtime, message_id: str, memory: SessionMemory) -> None:
    with memory.stopping(message_id, DECLINED):
        http.send(api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id))


def _send(http: Transport, runtime: Runtime, reply: Reply) -> bool:
    try:
        http.send(reply.request(runtime))
    except ApiError as error:
        if not was_settled(error):
            raise
        return False
    return True
