"""Counts what a turn has used, with its subagents."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from attrs import evolve

from beeuni_client import models

from ...events import Event
from ...turns import Usage
from .attribution import TurnMessages
from .messages import is_step, subagent_of
from .state import TurnState
from .tally import Replies, Tally, followed_without_a_call


class Ledger:
    """Keeps the newest state of each message, from events and reads. Whose they are is decided when they are summed."""

    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._replies: defaultdict[str, defaultdict[str, Replies]] = defaultdict(lambda: defaultdict(Replies))
        """By the id of the conversation, or of a subagent's session, and then by the prompt that they answer."""
        self._noted: TurnMessages | None = None
        self._prompts: set[str] = set()
        """Those that the replies in `_noted` answer."""
        self._children: defaultdict[str | None, set[str]] = defaultdict(set)
        self._last_heard: dict[str, models.MessageInfo] = {}
        """The message that each conversation's events last named."""
        self.watched: set[str] = set()
        """Conversations whose every event has come."""
        self.billed = 0.0

    def on_events(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case models.PartDeltaEvent():
                    pass
                case models.MessageUpdatedEvent(properties=change):
                    self._note(change.info.session_id, change.info)
                    self._last_heard[change.info.session_id] = change.info
                case models.SessionStatusEvent(properties=now) if now.status.type == "retry":
                    self._note_repeated(now.session_id, self._last_heard.get(now.session_id))
                case models.PartUpdatedEvent(properties=update) if child := subagent_of(update.part):
                    self._children[update.part.session_id].add(child)
                case models.SessionCreatedEvent(properties=created):
                    self.watched.add(created.info.id)
                case models.StreamGapEvent():
                    self.watched.clear()
                    self._last_heard.clear()

    @property
    def subagents(self) -> set[str]:
        """The conversations and sessions of the turn's subagents, and of theirs."""
        found, waiting = set[str](), list(self._state.asks.subagents)
        while waiting:
            if (child := waiting.pop()) not in found:
                found.add(child)
                waiting += self._children[child]
        return found

    @property
    def prompts(self) -> set[str]:
        """The prompts of the turn and of its subagents."""
        since, until = self.period()
        replies = (each for child in self.subagents for each in self._replies[child].items())
        return self._own_prompts() | {prompt for prompt, each in replies if each.total_between(since, until) != Tally()}

    def tally(self) -> Tally:
        """Sum the replies of the turn and of its subagents."""
        own = self._own_prompts()
        totals = [replies.total() for prompt, replies in self._replies[self._state.root].items() if prompt in own]
        for child in self.subagents:
            totals += [replies.total_between(*self.period()) for replies in self._replies[child].values()]
        return sum(totals, Tally())

    def usage(self) -> Usage:
        usage = self.tally().usage
        return evolve(usage, cost=max(usage.cost, round(self.billed, 12)))

    def children_of(self, subagent: str) -> set[str]:
        return self._children[subagent]

    def on_subagents_messages(self, subagent: str, messages: list[models.Message]) -> None:
        self._note_all(subagent, messages)
        for message in messages:
            self._children[subagent].update(filter(None, map(subagent_of, message.parts)))

    def on_bill(self, billed: float) -> None:
        self.billed = billed

    def _own_prompts(self) -> set[str]:
        turn = self._state.turn
        if turn is not self._noted:
            self._noted = turn
            self._prompts = {message.info.parent_id or message.info.id for message in turn.messages}
            self._note_all(self._state.root, turn.messages)
        return self._prompts | self._state.prompt.own

    def _note(self, conversation: str, info: models.MessageInfo) -> None:
        if info.role == "assistant":
            self._replies[conversation][info.parent_id or info.id].note(info)

    def _note_all(self, conversation: str, messages: list[models.Message]) -> None:
        for message in messages:
            self._note(conversation, message.info)
        for step in followed_without_a_call(messages):
            self._note_repeated(conversation, step)

    def _note_repeated(self, conversation: str, info: models.MessageInfo | None) -> None:
        if info and is_step(info):
            self._replies[conversation][info.parent_id or info.id].note_repeated(info)

    def period(self) -> tuple[float, float]:
        """Return when the turn began and when the next did. Other turns can give its subagents work too."""
        turn = self._state.turn
        later = (message.info.time.created for message in turn.later if is_step(message.info))
        until = None if turn.later and turn.background_subagents else next(later, None)  # they may still be at work
        return (turn.messages[0].info.time.created if turn.messages else None) or 0, until or math.inf
