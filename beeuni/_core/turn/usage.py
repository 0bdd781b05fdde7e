"""Counts what a turn has used, with its subagents."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from attrs import evolve

from beeuni_client import api, models

from ...errors import ApiError
from ...events import Event
from ...turns import Usage
from ...types import Runtime
from .. import boot, retry
from ..steps import Steps, send
from . import saved
from .child_asks import CONVERSATION_PREFIX
from .messages import is_complete, is_step, subagent_of
from .state import TurnState
from .transcript import read_back


class Home(NamedTuple):
    """Where a conversation can be read."""

    session_id: str
    runtime: Runtime | None
    """None if only the saved transcript is to be read."""


class Ledger:
    """Keeps the newest state of each message, from events and reads. Whose they are is decided when they are summed."""

    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._infos: defaultdict[str, dict[str, models.MessageInfo]] = defaultdict(dict)
        """By the id of the conversation, or of a subagent's session."""
        self._children: defaultdict[str | None, set[str]] = defaultdict(set)
        self._watched: set[str] = set()
        """Conversations whose every event has come."""
        self._at_rest: set[str] = set()
        """Subagents that were last read when they were not at work."""
        self._read: set[str] = set()
        """Finished messages that were read with all before them."""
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
                    self._watched.add(created.info.id)
                case models.StreamGapEvent():
                    self._watched.clear()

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
        since, until = self._period()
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

    def read_subagents(self, *, is_over: bool, is_asleep: bool = False) -> Steps[None]:
        """Read those that may have used more than is known."""
        state, last = self._state, self._state.turn.last_step
        self._at_rest -= self._may_be_at_work()
        has_every_event = last and last.info.id in state.events.idle_after
        known = (self._watched if has_every_event else set()) if is_over else set(self._at_rest)
        home = Home(state.ids[1], None if is_asleep else state.runtime)
        waiting, seen = dict.fromkeys(sorted(state.asks.subagents), home), set()
        while waiting:
            child, home = waiting.popitem()
            seen.add(child)
            try:
                home = home if child in known else (yield from self._read_subagent(child, home))
            except ApiError as error:
                if retry.is_transient_or_moved(error):
                    raise
                retry.log.warning("the usage of subagent %s cannot be read: %s", child, error.message)
            waiting |= dict.fromkeys(sorted(self._children[child] - seen), home)
        self._at_rest = seen - self._may_be_at_work()

    def read_bill(self) -> Steps[None]:
        """Learn what the server has billed for the turn's prompts. A server that lacks the route has billed nothing."""
        project_id, session_id = self._state.ids
        prompts = {info.id for info in self.messages()} | self._state.prompt.own
        total = 0.0
        for session in session_id, *sorted(filter(_is_session, self.subagents)):
            try:
                turns = (yield from send(api.get_model_usage(project_id, session))).turns
            except ApiError as error:
                if retry.is_transient(error):
                    raise
            else:
                total += sum(turn.billed_cost for prompt, turn in turns.items() if prompt in prompts)
        self.billed = total

    def _read_subagent(self, child: str, home: Home) -> Steps[Home]:
        """Return the home of the subagent's own subagents."""
        project_id, conversation, since = self._state.ids[0], None if _is_session(child) else child, self._period()[0]
        if conversation is None:
            # The saved transcript may lack a turn that is under way.
            home = Home(child, (yield from boot.locate(project_id, child, "")).runtime)

        def is_far_enough(message: models.Message) -> bool:
            return message.info.id in self._read or (message.info.time.created or since) < since

        messages = yield from _read_conversation(project_id, home, conversation, is_far_enough)
        for message in messages:
            self._note(child, message.info)
            self._children[child].update(filter(None, map(subagent_of, message.parts)))
        self._read.update(message.info.id for message in messages[:-2] if is_complete(message.info))
        return home

    def _may_be_at_work(self) -> set[str]:
        """This runtime's statuses say nothing of the conversations in a subagent's own session."""
        return self.subagents if self._state.child_asks.at_work else set(self._state.statuses)

    def _note(self, conversation: str, info: models.MessageInfo) -> None:
        """Events and reads overtake each other, so a finished message is not replaced by an open one."""
        known = self._infos[conversation].get(info.id)
        if known is None or is_complete(info) or not is_complete(known):
            self._infos[conversation][info.id] = info

    def _period(self) -> tuple[float, float]:
        """Return when the turn began and when the next did. Other turns can give its subagents work too."""
        state, turn = self._state, self._state.turn
        later = (message.info.time.created for message in turn.later if is_step(message.info))
        until = None if turn.later and state.background_subagents else next(later, None)  # they may still be at work
        return (turn.messages[0].info.time.created if turn.messages else None) or 0, until or math.inf


def has_tokens(info: models.MessageInfo) -> bool:
    return bool(info.tokens and (info.tokens.input or info.tokens.output or info.tokens.reasoning))


def _is_session(subagent: str) -> bool:
    return not subagent.startswith(CONVERSATION_PREFIX)


def _read_conversation(
    project_id: str, home: Home, conversation: str | None, is_far_enough: Callable[[models.Message], bool]
) -> Steps[list[models.Message]]:
    if runtime := home.runtime:
        runtime = evolve(runtime, runtime_session_id=conversation or runtime.runtime_session_id)
        return (yield from read_back(runtime, is_far_enough))
    return (yield from saved.read_back((project_id, home.session_id), is_far_enough, conversation))[0]
