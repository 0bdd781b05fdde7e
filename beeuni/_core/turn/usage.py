"""Counts what a turn has used, with its subagents."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from beeuni_client import models

from ...events import Event
from ...turns import Usage
from .messages import is_complete, is_step, subagent_of
from .state import TurnState


class Ledger:
    """Keeps the newest state of each message, from events and reads. Whose they are is decided when they are summed."""

    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._infos: defaultdict[str, dict[str, models.MessageInfo]] = defaultdict(dict)
        """By the id of the conversation, or of a subagent's session."""
        self._children: defaultdict[str | None, set[str]] = defaultdict(set)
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
                case models.PartUpdatedEvent(properties=update) if child := subagent_of(update.part):
                    self._children[update.part.session_id].add(child)
                case models.SessionCreatedEvent(properties=created):
                    self.watched.add(created.info.id)
                case models.StreamGapEvent():
                    self.watched.clear()

    @property
    def subagents(self) -> set[str]:
        """The conversations and sessions of the turn's subagents, and of theirs."""
        found, waiting = set[str](), list(self._state.asks.subagents)
        while waiting:
            if (child := waiting.pop()) not in found:
                found.add(child)
                waiting += self._children[child]
        return found

    def messages(self) -> list[models.MessageInfo]:
        """Return the messages of the turn and of its subagents."""
        state = self._state
        for message in state.turn.messages:
            self._note(state.root, message.info)
        own = state.message_ids
        infos = [info for info in self._infos[state.root].values() if info.id in own or info.parent_id in own]
        since, until = self.period()
        for child in self.subagents:
            infos += [info for info in self._infos[child].values() if since <= (info.time.created or since) < until]
        return infos

    def usage(self) -> Usage:
        replies = [info for info in self.messages() if info.role == "assistant"]
        tokens = [info.tokens for info in replies if info.tokens]
        caches = [each.cache for each in tokens if each.cache]
        return Usage(
            input_tokens=int(sum(each.input or 0 for each in tokens)),
            output_tokens=int(sum(each.output or 0 for each in tokens)),
            reasoning_tokens=int(sum(each.reasoning or 0 for each in tokens)),
            cache_read_tokens=int(sum(each.read or 0 for each in caches)),
            cache_write_tokens=int(sum(each.write or 0 for each in caches)),
            cost=max(round(math.fsum(info.cost or 0 for info in replies), 12), self.billed),
            steps=sum(is_step(info) and is_complete(info) and (has_tokens(info) or not info.error) for info in replies),
        )

    def children_of(self, subagent: str) -> set[str]:
        return self._children[subagent]

    def on_subagents_messages(self, subagent: str, messages: list[models.Message]) -> None:
        for message in messages:
            self._note(subagent, message.info)
            self._children[subagent].update(filter(None, map(subagent_of, message.parts)))

    def on_bill(self, billed: float) -> None:
        self.billed = billed

    def _note(self, conversation: str, info: models.MessageInfo) -> None:
        """Events and reads overtake each other, so a finished message is not replaced by an open one."""
        known = self._infos[conversation].get(info.id)
        if known is None or is_complete(info) or not is_complete(known):
            self._infos[conversation][info.id] = info

    def period(self) -> tuple[float, float]:
        """Return when the turn began and when the next did. Other turns can give its subagents work too."""
        turn = self._state.turn
        later = (message.info.time.created for message in turn.later if is_step(message.info))
        until = None if turn.later and turn.background_subagents else next(later, None)  # they may still be at work
        return (turn.messages[0].info.time.created if turn.messages else None) or 0, until or math.inf


def has_tokens(info: models.MessageInfo) -> bool:
    return bool(info.tokens and (info.tokens.input or info.tokens.output or info.tokens.reasoning))
