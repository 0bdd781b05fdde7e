"""Which asks are a turn's own, and how far each has got: seen, handled, and settled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from beeuni_client import models

from ...errors import InputRequiredError
from ...turn_events import TurnAnswered, TurnEvent, TurnPermission, TurnQuestion
from ...turns import TurnResult
from ...types import Runtime
from . import timing
from .memory import SessionMemory
from .messages import is_open, subagent_of, tool_calls
from .parked import ParkedAsk, ParkedCall
from .reply import Reply

Ask: TypeAlias = models.PermissionAsk | models.QuestionAsk

QUICK_TOOLS = ("webfetch", "websearch", "glob", "grep", "apply_patch")


class Asks:
    def __init__(self, output: list[TurnEvent], memory: SessionMemory) -> None:
        self._output = output
        self._memory = memory
        self._seen: set[str] = set()
        self._given: set[str] = set()
        """Those of them that were the turn's."""
        self._unanswered: set[str] = set()
        self._ids_by_call: dict[str, str] = {}
        self.open: dict[str, Ask] = {}
        """The turn's asks that are not known to be settled."""
        self._replies: dict[str, Reply | None] = {}
        """For each that a handler has seen, its reply, or None if someone else is to give it.

        It outlasts the ask in the runtime, since that may have been parked while the handler had it.
        """
        self.parked: dict[str, ParkedAsk] = {}
        """Each of the turn's asks that was found parked."""
        self.declined: set[str] = set()
        """Those of them that this call has refused so as to end the turn."""
        self.denied: list[models.PermissionAsk] = []
        self.unconfirmed: dict[str, Ask] = {}
        """Asks of the root that name no step. They are the turn's if a later read finds a call of it still open."""
        self.current_step: str | None = None
        """The turn's step that can ask now. The asks of an aborted step stay listed, so the list alone will not do."""
        self.subagents: set[str] = set()
        self._parents: dict[str, str | None] = {}
        """The conversation or session that each subagent works for."""
        self.is_unlisted = False
        """Whether the runtime failed to list the permission asks when last asked."""
        self.listed_ids: set[str] = set()
        """The asks that the runtime last listed, whoever's they are."""
        self._has_open_call = False
        self._open_since: dict[str, float] = {}

    @property
    def waiting(self) -> list[Ask]:
        """The open asks that no handler has seen."""
        return [ask for ask in self.open.values() if ask.id not in self._replies]

    @property
    def unsent(self) -> list[tuple[Ask, Reply]]:
        """A reply whose ask has been settled meanwhile is dropped: the runtime would apply it to the next turn's."""
        return [(ask, reply) for ask in self.open.values() if (reply := self._replies.get(ask.id))]

    @property
    def has_met_others(self) -> bool:
        """Whether the runtime has listed an ask that is not the turn's."""
        return not self.listed_ids <= self._seen

    def held_up(self, background: set[str]) -> set[str]:
        """Return the conversations and sessions that wait at an open ask, or for a subagent that does."""
        found: set[str] = set()
        for ask in self.open.values():
            agent: str | None = ask.session_id
            while agent and agent not in found:
                found.add(agent)
                agent = None if agent in background else self._parents.get(agent)
        return found

    def offer(self, ask: Ask, root: str) -> bool:
        """Queue the ask if it is the turn's own and new. Returns False if its owner is not known."""
        if ask.id in self._seen:
            return True
        if ask.session_id != root:
            ours = ask.session_id in self.subagents
        else:
            ours = ask.tool is not None and ask.tool.message_id == self.current_step
            if ask.tool is None and self.current_step:
                self.unconfirmed[ask.id] = ask
        if ours:
            self._accept(ask)
        return ours

    def adopt(self, ask: Ask, session_id: str, runtime: Runtime) -> None:
        """Queue an ask from the session of one of the turn's subagents."""
        self._parents[ask.session_id] = session_id
        if ask.id not in self._seen:
            self._accept(ask)
        if ask.id in self.open:
            self._memory.on_subagents_ask(ask.id, runtime)

    def mark_handled(self, ask: Ask, reply: Reply | None) -> None:
        """Take a handler's reply, or None if someone else is to give it."""
        self._replies[ask.id] = reply
        if reply and isinstance(ask, models.PermissionAsk):
            if reply.refuses:
                self.denied.append(ask)
            if reply.is_always:
                self._memory.on_allowed_always(ask.id, ask)

    def settle(self, ask_id: str) -> None:
        self.set_aside(ask_id)
        if ask_id in self._unanswered:
            self._unanswered.remove(ask_id)
            self._output.append(TurnAnswered(ask_id))

    def set_aside(self, ask_id: str) -> None:
        """The runtime no longer has the ask. If it is parked, it opens again once the turn is at rest."""
        self._seen.add(ask_id)
        self.open.pop(ask_id, None)
        self.unconfirmed.pop(ask_id, None)
        self._memory.on_settled(ask_id)

    def settle_all(self) -> None:
        for ask_id in sorted(self._unanswered):
            self.settle(ask_id)

    def on_parked_calls(self, calls: list[ParkedCall]) -> None:
        """Take those that the transcript shows as parked and unanswered."""
        origins = {call.origin.call_id for call in calls}
        for ask in list(self.open.values()):
            if ask.id in self.parked or (ask.tool and ask.tool.call_id in origins):
                self.set_aside(ask.id)
        for ask_id in [ask_id for ask_id, each in self.parked.items() if each.is_in_turn and each.call not in calls]:
            self.settle(ask_id)

    def on_parked(self, found: list[ParkedAsk]) -> None:
        """Take the parked asks that are open now. One that has been given out while it was live is not again."""
        for ask_id in self.parked.keys() - {each.ask.id for each in found}:
            self.settle(ask_id)
        for each in found:
            self.parked[each.ask.id] = each
            if each.ask.id in self._given:
                self.open[each.ask.id] = each.ask
            else:
                self._accept(each.ask)

    def on_declined(self, ask_id: str) -> None:
        if self.parked[ask_id].is_in_turn:  # a subagent's refusal never ends its parent's turn
            self.declined.add(ask_id)

    def take_back_reply(self, ask_id: str) -> None:
        """The reply cannot be sent, so the ask waits as if no handler had seen it."""
        del self._replies[ask_id]
        self.declined.discard(ask_id)

    def id_for(self, call: models.ToolPart) -> str:
        """Return the id of the call's ask, or if none was seen, the call's own."""
        return self._ids_by_call.get(call.call_id, call.id)

    def on_step(self, step_id: str | None) -> None:
        """Take the step that can ask now, or None if the turn has no such step."""
        self.current_step = step_id

    def on_conversation(self, conversation: models.Conversation, root: str) -> None:
        if conversation.parent_id in self.subagents or (conversation.parent_id == root and self.current_step):
            self.subagents.add(conversation.id)
            self._parents[conversation.id] = conversation.parent_id

    def on_parts(self, parts: Iterable[models.Part]) -> None:
        for part in parts:
            if child := subagent_of(part):
                self.subagents.add(child)
                self._parents[child] = part.session_id

    def on_transcript(self, step: models.Message | None, root: str) -> None:
        """Take the step that can ask now, from a transcript that was read after every ask so far."""
        self.current_step = step.info.id if step else None
        self._has_open_call = step is not None and any(map(is_open, tool_calls(step)))
        if self._has_open_call:
            for ask in self.unconfirmed.values():
                self._accept(ask)
        self.unconfirmed = {}
        for ask in list(self.open.values()):
            if ask.session_id == root and (step is None or has_moved_on(ask, step)):
                self.settle(ask.id)

    def on_listed(
        self,
        permissions: list[models.PermissionAsk],
        questions: list[models.QuestionAsk],
        busy: set[str],
        *,
        is_unlisted: bool,
    ) -> list[Ask]:
        """Take the open asks, and return those of the conversations in `busy`."""
        self.is_unlisted = is_unlisted
        everyones: list[Ask] = [*permissions, *questions]
        self.listed_ids = {ask.id for ask in everyones}
        listed = [ask for ask in everyones if ask.session_id in busy]
        for settled in self.open.keys() - {ask.id for ask in listed} - self._memory.ask_runtimes.keys():
            self.settle(settled)
        return listed

    def place(self, listed: list[Ask], root: str) -> list[Ask]:
        """Queue the listed asks that are the turn's, and return those whose owner is not known."""
        for ask in listed:
            if ask.tool or ask.session_id != root or self._has_open_call:
                self.offer(ask, root)
        return [ask for ask in listed if ask.id not in self._seen]

    def find_hidden(self, calls: list[models.ToolPart], now: float) -> models.ToolPart | None:
        """Return a call that has been open for longer than it can run, with no ask that is known."""
        asking = {ask.tool.call_id for ask in self.open.values() if ask.tool}
        unexplained = [call for call in calls if is_open(call) and call.call_id not in asking and not subagent_of(call)]
        self._open_since = {call.id: self._open_since.get(call.id, now) for call in unexplained}
        return next((call for call in unexplained if now - self._open_since[call.id] > _longest_run(call)), None)

    def _accept(self, ask: Ask) -> None:
        self._seen.add(ask.id)
        self._given.add(ask.id)
        self._unanswered.add(ask.id)
        self.open[ask.id] = ask
        if ask.tool:
            self._ids_by_call[ask.tool.call_id] = ask.id
        if isinstance(ask, models.PermissionAsk):
            self._memory.on_asked(ask)
            self._output.append(TurnPermission(ask))
        else:
            self._output.append(TurnQuestion(ask))


def by_kind(asks: list[Ask]) -> tuple[list[models.PermissionAsk], list[models.QuestionAsk]]:
    permissions = [ask for ask in asks if isinstance(ask, models.PermissionAsk)]
    questions = [ask for ask in asks if isinstance(ask, models.QuestionAsk)]
    return permissions, questions


def input_required(message: str, asks: list[Ask], result: TurnResult | None) -> InputRequiredError:
    permissions, questions = by_kind(asks)
    return InputRequiredError(message, permissions=permissions, questions=questions, result=result)


def has_moved_on(ask: Ask, step: models.Message) -> bool:
    """Whether `step` shows that the ask's tool call is over."""
    if ask.tool is None:
        return False
    calls = [call for call in tool_calls(step) if call.call_id == ask.tool.call_id]
    return ask.tool.message_id != step.info.id or (bool(calls) and not any(map(is_open, calls)))


def _longest_run(call: models.ToolPart) -> float:
    timeout = (call.state.input or {}).get("timeout")
    if not isinstance(timeout, int | float):
        return timing.LONGEST_QUICK_CALL if call.tool in QUICK_TOOLS else timing.LONGEST_CALL
    return timing.LONGEST_CALL + (timeout / 1000 if call.tool == "bash" else 0)
