"""Sending the handlers' replies, in an order that lets each of them take effect."""

from __future__ import annotations

from beeuni_client import api, models

from ...errors import ApiError
from ...types import Clock, Runtime
from ..answers import Reply, was_settled
from ..steps import Steps, send
from .asks import Ask, Asks, list_permissions
from .ending import DECLINED
from .harness import harness_of
from .memory import SessionMemory
from .messages import is_open, tool_calls
from .transcript import read_newest

LONGEST_HOLD = 2.0
"""How long a refusal waits for the step's other calls to ask or to end. One of them may be waiting for it."""


class Replies:
    """The replies that have yet to be sent. One whose ask has been settled meanwhile is dropped.

    That matters because the runtime would apply it to the next turn's asks.
    """

    def __init__(self, asks: Asks, memory: SessionMemory, clock: Clock) -> None:
        self._asks = asks
        self._memory = memory
        self._clock = clock
        self._replies: dict[str, Reply] = {}
        self._held_until = 0.0
        self.is_holding = False
        """Whether a refusal is held back for calls that should soon ask or end."""

    @property
    def unsent(self) -> list[tuple[Ask, Reply]]:
        asks = self._asks.open
        return [(ask, self._replies[ask_id]) for ask_id, ask in asks.items() if ask_id in self._replies]

    def add(self, ask: Ask, reply: Reply) -> None:
        self._replies[ask.id] = reply
        if reply.is_always and isinstance(ask, models.PermissionAsk):
            self._memory.allowed_always[ask.id] = ask
        self._held_until = self._clock.now() + LONGEST_HOLD

    def send_approvals(self, runtime: Runtime, conversations: set[str]) -> Steps[None]:
        """Send them, and whatever goes to a subagent's own session, where one reply cannot undo another."""
        for ask, reply in self.unsent:
            if ask.id in self._memory.ask_runtimes:
                yield from answer(runtime, ask.id, reply, self._memory)
                self._asks.settle(ask.id)
            elif not reply.refuses and ask.session_id in conversations:
                yield from _send(runtime, reply)
                self._asks.settle(ask.id)
                self._held_until = self._clock.now() + LONGEST_HOLD

    def send_refusals(self, runtime: Runtime, conversations: set[str]) -> Steps[None]:
        """Send each refusal that can do no harm to another call. The asks must be freshly read."""
        harness, self.is_holding = harness_of(runtime), False
        for ask, reply in self.unsent:
            if not reply.refuses or ask.session_id not in conversations:
                continue
            by_abort = reply.ends_turn and not harness.refusal_ends_turn
            settles_others = harness.refusal_ends_turn and isinstance(ask, models.PermissionAsk)
            if (by_abort or settles_others) and (yield from self._must_wait(runtime, ask)):
                continue
            step = self._asks.current_step if ask.session_id == runtime.runtime_session_id else None
            if by_abort and step:
                yield from _decline_by_abort(runtime, step, self._memory)
                return self._asks.settle_all()
            if (yield from _send(runtime, reply)) and reply.ends_turn and step:
                self._memory.expect(step, DECLINED)
            self._asks.settle(ask.id)

    def _must_wait(self, runtime: Runtime, refused: Ask) -> Steps[bool]:
        """Whether the refusal could undo another call of its step: one that may be approved, or is about to ask."""
        siblings = [ask for ask in self._asks.open.values() if ask.session_id == refused.session_id]
        refusals = {ask.id for ask, reply in self.unsent if reply.refuses}
        if any(isinstance(ask, models.PermissionAsk) and ask.id not in refusals for ask in siblings):
            return True
        if refused.tool is None or self._clock.now() >= self._held_until:
            return False
        asking = {ask.tool.call_id for ask in siblings if ask.tool}
        newest = yield from read_newest(runtime, refused.session_id)
        calls = (call for step in newest if step.info.id == refused.tool.message_id for call in tool_calls(step))
        self.is_holding = any(is_open(call) and call.call_id not in asking for call in calls)
        return self.is_holding


def answer(runtime: Runtime, ask_id: str, reply: Reply, memory: SessionMemory) -> Steps[bool]:
    """Send one reply, with no regard to the step's other asks. Returns False if the ask was settled already."""
    runtime = memory.ask_runtimes.get(ask_id, runtime)
    if reply.ends_turn and not harness_of(runtime).refusal_ends_turn:
        newest = yield from read_newest(runtime, runtime.runtime_session_id, 1)
        listed: list[Ask] = [
            *((yield from list_permissions(runtime)) or []),
            *(yield from send(api.list_questions(runtime.sandbox_id))),
        ]
        if newest and any(ask.id == ask_id for ask in listed):
            yield from _decline_by_abort(runtime, newest[-1].info.id, memory)
            return True
    if reply.is_always:
        memory.allowed_always.setdefault(ask_id, memory.open_asks.get(ask_id))
    was_open = yield from _send(runtime, reply)
    memory.open_asks.pop(ask_id, None)
    return was_open


def _decline_by_abort(runtime: Runtime, step_id: str, memory: SessionMemory) -> Steps[None]:
    """An abort refuses the open asks. After a reply the model would go on, and could act before the abort came."""
    with memory.stopping(step_id, DECLINED):
        yield api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id)


def _send(runtime: Runtime, reply: Reply) -> Steps[bool]:
    try:
        yield reply.request(runtime)
    except ApiError as error:
        if not was_settled(error):
            raise
        return False
    return True
