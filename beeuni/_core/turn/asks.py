"""Which asks are a turn's own, and how far each has got: seen, handled, and settled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from beeuni_client import models

from ...errors import InputRequiredError
from ...turn_events import TurnEvent, TurnPermission, TurnQuestion
from ...turns import TurnResult
from ...types import Runtime
from . import timing
from .memory import SessionMemory
from .messages import is_open, subagent_of, tool_calls
from .reply import Reply

Ask: TypeAlias = models.PermissionAsk | models.QuestionAsk

QUICK_TOOLS = ("webfetch", "websearch", "glob", "grep", "apply_patch")


class Asks:
    def __init__(self, output: list[TurnEvent], memory: SessionMemory) -> None:
        self._output = output
        self._memory = memory
        self._seen: set[str] = set()
        self.open: dict[str, Ask] = {}
        """The turn's asks that are not known to be settled."""
        self._replies: dict[str, Reply | None] = {}
        """For each of them that a handler has seen, its reply. None if someone else is to give it."""
        self.denied: list[models.PermissionAsk] = []
        self.unconfirmed: dict[str, Ask] = {}
        """Asks of the root that name no step. They are the turn's if a later read finds a call of it still open."""
        self.current_step: str | None = None
        """The turn's step that can ask now. The asks of an aborted step stay listed, so the list alone will not do."""
        self.subagents: set[str] = set()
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

    def adopt(self, ask: Ask, runtime: Runtime) -> None:
        """Queue an ask from the session of one of the turn's subagents."""
        if ask.id not in self._seen:
            self._accept(ask)
        if ask.id in self.open:
            self._memory.on_subagents_ask(ask.id, runtime)

    def mark_handled(self, ask: Ask, reply: Reply | None) -> None:
        """Take a handler's reply, or None if someone else is to give it."""
        if ask.id in self.open:
            self._replies[ask.id] = reply
        if reply and isinstance(ask, models.PermissionAsk):
            if reply.refuses:
                self.denied.append(ask)
            if reply.is_always:
                self._memory.on_allowed_always(ask.id, ask)

    def settle(self, ask_id: str) -> None:
        self._seen.add(ask_id)
        self.open.pop(ask_id, None)
        self._replies.pop(ask_id, None)
        self.unconfirmed.pop(ask_id, None)
        self._memory.on_settled(ask_id)

    def settle_all(self) -> None:
        for ask_id in list(self.open):
            self.settle(ask_id)

    def on_step(self, step_id: str | None) -> None:
        """Take the step that can ask now, or None if the turn has no such step."""
        self.current_step = step_id

    def on_conversation(self, conversation: models.Conversation, root: str) -> None:
        if conversation.parent_id in self.subagents or (conversation.parent_id == root and self.current_step):
            self.subagents.add(conversation.id)

    def on_parts(self, parts: Iterable[models.Part]) -> None:
        self.subagents.update(filter(None, map(subagent_of, parts)))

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
        self.open[ask.id] = ask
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
