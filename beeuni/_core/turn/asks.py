"""Which asks are a turn's own, and which of them still wait for their handler."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from beeuni_client import api, models

from ...errors import ApiError, InputRequiredError
from ...turn_events import TurnEvent, TurnPermission, TurnQuestion
from ...turns import TurnResult
from ...types import Runtime
from .. import retry
from ..steps import Steps, send
from .memory import SessionMemory
from .messages import is_open, subagent_of, tool_calls
from .transcript import read_newest

Ask: TypeAlias = models.PermissionAsk | models.QuestionAsk

LONGEST_CALL = 150.0
"""OpenCode's tools time out within two minutes, unless a command is given longer."""
LONGEST_QUICK_CALL = 45.0
QUICK_TOOLS = ("webfetch", "websearch", "glob", "grep", "apply_patch")


class Asks:
    def __init__(self, output: list[TurnEvent], memory: SessionMemory) -> None:
        self._output = output
        self._memory = memory
        self._seen: set[str] = set()
        self.open: dict[str, Ask] = {}
        """The turn's asks that are not known to be settled."""
        self.waiting: dict[str, Ask] = {}
        """Those of them that no handler has seen."""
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
            self._memory.ask_runtimes[ask.id] = runtime

    def settle(self, ask_id: str) -> None:
        self._seen.add(ask_id)
        for asks in self.open, self.waiting, self.unconfirmed, self._memory.open_asks, self._memory.ask_runtimes:
            asks.pop(ask_id, None)

    def settle_all(self) -> None:
        for ask_id in list(self.open):
            self.settle(ask_id)

    def on_conversation(self, conversation: models.Conversation, root: str) -> None:
        if conversation.parent_id in self.subagents or (conversation.parent_id == root and self.current_step):
            self.subagents.add(conversation.id)

    def on_parts(self, parts: Iterable[models.Part]) -> None:
        self.subagents.update(filter(None, map(subagent_of, parts)))

    def on_transcript(self, step: models.Message | None, root: str) -> None:
        """Take the step that can ask now, from a transcript that was read after every ask so far."""
        self.current_step = step.info.id if step else None
        unconfirmed, self.unconfirmed = self.unconfirmed, {}
        self._has_open_call = step is not None and any(map(is_open, tool_calls(step)))
        for ask in unconfirmed.values() if self._has_open_call else ():
            self._accept(ask)
        for ask in list(self.open.values()):
            if ask.session_id == root and (step is None or _has_moved_on(ask, step)):
                self.settle(ask.id)

    def refresh(self, runtime: Runtime, busy: set[str]) -> Steps[set[str]]:
        """Read the open asks of the conversations in `busy`. Returns the ids of those not known to be the turn's."""
        permissions = yield from list_permissions(runtime)
        self.is_unlisted = permissions is None
        known = permissions if permissions is not None else list(self._memory.open_asks.values())
        everyones: list[Ask] = [*known, *(yield from send(api.list_questions(runtime.sandbox_id)))]
        self.listed_ids = {ask.id for ask in everyones}
        listed = [ask for ask in everyones if ask.session_id in busy]
        for settled in self.open.keys() - {ask.id for ask in listed} - self._memory.ask_runtimes.keys():
            self.settle(settled)
        root = runtime.runtime_session_id
        may_be_ours = (ask for ask in listed if ask.tool or ask.session_id != root or self._has_open_call)
        unplaced = [ask for ask in may_be_ours if not self.offer(ask, root)]
        # A subagent's own subagents are named only in its transcript.
        searched: set[str] = set()
        while any(ask.session_id != root for ask in unplaced) and (unsearched := (self.subagents & busy) - searched):
            searched.add(child := min(unsearched))
            self.on_parts(part for message in (yield from read_newest(runtime, child)) for part in message.parts)
            unplaced = [ask for ask in unplaced if not self.offer(ask, root)]
        return {ask.id for ask in listed} - self._seen

    def find_hidden(self, runtime: Runtime, busy: set[str], now: float) -> Steps[models.ToolPart | None]:
        """Return a call that has been open for longer than it can run. Its ask was missed, and cannot be listed."""
        asking = {ask.tool.call_id for ask in self.open.values() if ask.tool}
        conversations = self.subagents | ({runtime.runtime_session_id} if self.current_step else set())
        unexplained: list[models.ToolPart] = []
        for conversation in sorted(conversations & busy):
            calls = [call for step in (yield from read_newest(runtime, conversation)) for call in tool_calls(step)]
            unexplained += [c for c in calls if is_open(c) and c.call_id not in asking and not subagent_of(c)]
        self._open_since = {call.id: self._open_since.get(call.id, now) for call in unexplained}
        return next((call for call in unexplained if now - self._open_since[call.id] > _longest_run(call)), None)

    def _accept(self, ask: Ask) -> None:
        self._seen.add(ask.id)
        self.open[ask.id] = self.waiting[ask.id] = ask
        if isinstance(ask, models.PermissionAsk):
            self._memory.open_asks[ask.id] = ask
            self._output.append(TurnPermission(ask))
        else:
            self._output.append(TurnQuestion(ask))


def list_permissions(runtime: Runtime) -> Steps[list[models.PermissionAsk] | None]:
    """Return None if the runtime cannot. OpenCode cannot while an open ask lacks an optional argument of its tool."""
    try:
        return (yield from send(api.list_permissions(runtime.sandbox_id)))
    except ApiError as error:
        if error.status != 400:
            raise
        return None


def input_required(message: str, asks: list[Ask], result: TurnResult | None) -> InputRequiredError:
    permissions = [ask for ask in asks if isinstance(ask, models.PermissionAsk)]
    questions = [ask for ask in asks if isinstance(ask, models.QuestionAsk)]
    return InputRequiredError(message, permissions=permissions, questions=questions, result=result)


def check_none_left_open(runtime: Runtime, memory: SessionMemory, key: str | None) -> Steps[None]:
    """Raise the last `InputRequiredError` again while its ask is open: a new prompt would wait behind it for ever."""
    error = memory.input_required
    if error is None or (error.receipt and error.receipt.request["client_message_id"] == key):
        return
    left: list[Ask] = [*error.permissions, *error.questions]
    asks: list[Ask] = []
    for ask in left:
        its_runtime = memory.ask_runtimes.get(ask.id, runtime)
        try:
            asks += [ask] if (yield from _holds_up_a_turn(its_runtime, ask, memory)) else []
        except ApiError as failure:
            if its_runtime is runtime or not retry.missed_runtime(failure):  # or else that subagent has been stopped
                raise
    if asks:
        message = "an earlier turn still waits at an ask, so this prompt was not sent"
        raise input_required(f"{message}; pass a handler to session.wait(error.receipt), or abort", asks, error.result)
    if memory.input_required is error:
        memory.input_required = None


def _holds_up_a_turn(runtime: Runtime, ask: Ask, memory: SessionMemory) -> Steps[bool]:
    status = (yield from send(api.get_statuses(runtime.sandbox_id))).get(ask.session_id)
    if status is None or status.type == "idle":
        return False
    listed: Sequence[Ask] | None
    if isinstance(ask, models.QuestionAsk):
        listed = yield from send(api.list_questions(runtime.sandbox_id))
    elif (listed := (yield from list_permissions(runtime))) is None:
        listed = list(memory.open_asks.values())
    if all(other.id != ask.id for other in listed):
        return False
    newest = yield from read_newest(runtime, ask.session_id)
    return any(not _has_moved_on(ask, message) and any(map(is_open, tool_calls(message))) for message in newest)


def _has_moved_on(ask: Ask, step: models.Message) -> bool:
    """Whether `step` shows that the ask's tool call is over."""
    if ask.tool is None:
        return False
    calls = [call for call in tool_calls(step) if call.call_id == ask.tool.call_id]
    return ask.tool.message_id != step.info.id or (bool(calls) and not any(map(is_open, calls)))


def _longest_run(call: models.ToolPart) -> float:
    timeout = (call.state.input or {}).get("timeout")
    if not isinstance(timeout, int | float):
        return LONGEST_QUICK_CALL if call.tool in QUICK_TOOLS else LONGEST_CALL
    return LONGEST_CALL + (timeout / 1000 if call.tool == "bash" else 0)
