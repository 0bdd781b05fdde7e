"""Which asks are a turn's own, and which of them still wait for their handler."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from beeuni_client import api, models
from beeuni_client.models.message import MessageParts

from ...turns import TurnEvent, TurnPermission, TurnQuestion
from ...types import Runtime
from ..steps import Steps, send

Ask: TypeAlias = models.PermissionAsk | models.QuestionAsk


class Asks:
    def __init__(self, output: list[TurnEvent]) -> None:
        self._output = output
        self._seen: set[str] = set()
        self.waiting: dict[str, Ask] = {}
        self.open_steps: set[str] = set()
        """The turn's assistant messages that have not ended. The asks of an aborted one stay listed."""
        self.subagents: set[str] = set()

    def offer(self, ask: Ask, root: str) -> bool:
        """Queue the ask if it is the turn's own and new. Returns False if its owner is not known."""
        if ask.id in self._seen:
            return True
        if ask.session_id != root:
            ours = ask.session_id in self.subagents
        else:
            ours = ask.tool.message_id in self.open_steps if ask.tool else bool(self.open_steps)
        if ours:
            self._seen.add(ask.id)
            self.waiting[ask.id] = ask
            self._output.append(TurnPermission(ask) if isinstance(ask, models.PermissionAsk) else TurnQuestion(ask))
        return ours

    def settle(self, ask_id: str) -> None:
        self._seen.add(ask_id)
        self.waiting.pop(ask_id, None)

    def on_conversation(self, conversation: models.Conversation, root: str) -> None:
        if conversation.parent_id in self.subagents or (conversation.parent_id == root and self.open_steps):
            self.subagents.add(conversation.id)

    def on_parts(self, parts: Iterable[MessageParts]) -> None:
        for part in parts:
            if isinstance(part, models.ToolPart) and isinstance(
                child := (part.state.metadata or {}).get("sessionId"), str
            ):
                self.subagents.add(child)

    def refresh(self, runtime: Runtime, busy: set[str]) -> Steps[None]:
        """Read the open asks. `busy` holds the conversations that are at work."""
        listed: list[Ask] = [
            *(yield from send(api.list_permissions(runtime.sandbox_id))),
            *(yield from send(api.list_questions(runtime.sandbox_id))),
        ]
        for settled in self.waiting.keys() - {ask.id for ask in listed}:
            self.settle(settled)
        root = runtime.runtime_session_id
        unplaced = [ask for ask in listed if ask.session_id in busy and not self.offer(ask, root)]
        # A subagent's own subagents are named only in its transcript.
        searched: set[str] = set()
        while any(ask.session_id != root for ask in unplaced) and (unsearched := (self.subagents & busy) - searched):
            searched.add(child := min(unsearched))
            page = yield from send(api.list_messages(runtime.sandbox_id, child, limit=2))
            self.on_parts(part for message in page.messages for part in message.parts)
            unplaced = [ask for ask in unplaced if not self.offer(ask, root)]
