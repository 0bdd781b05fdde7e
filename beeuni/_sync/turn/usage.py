# Generated from beeuni/_async/turn/usage.py by `make generate`. Do not edit.
"""Reads what a turn's events do not show of its usage: its subagents' messages, and the server's bill."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core.http import retry
from ..._core.turn.messages import is_complete, is_session
from ..._core.turn.state import TurnState
from ..._core.turn.usage import Ledger
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import Transport
from . import saved, subagents
from .transcript import read_back

T = TypeVar("T")


class Home(NamedTuple):
    """Where a conversation can be read."""

    session_id: str
    runtime: Runtime | None
    """None if only the saved transcript is to be read."""


class UsageReader:
    def __init__(self, state: TurnState, ledger: Ledger) -> None:
        self._state = state
        self._ledger = ledger
        self._at_rest: set[str] = set()
        """Subagents that were last read when they were not at work."""
        self._read: set[str] = set()
        """Finished messages that were read with all before them."""
        self._billed = self._provider_part = 0.0

    def read_subagents(self, http: Transport, *, is_over: bool, is_asleep: bool = False) -> None:
        """Read those that may have used more than is known."""
        state, last = self._state, self._state.turn.last_step
        self._at_rest -= self._may_be_at_work()
        if not is_over:
            known = self._at_rest
        elif last and last.info.id in state.events.idle_after:  # so every event has come
            known = self._ledger.watched
        else:
            known = set()
        waiting = dict.fromkeys(sorted(state.asks.subagents), Home(state.ids[1], None if is_asleep else state.runtime))
        seen: set[str] = set()
        while waiting:
            child, home = waiting.popitem()
            seen.add(child)
            try:
                home = home if child in known else self._read_subagent(http, child, home)
            except ApiError as error:
                if retry.is_transient_or_moved(error):
                    raise
                retry.log.warning("the usage of subagent %s cannot be read: %s", child, error.message)
            waiting |= dict.fromkeys(sorted(self._ledger.children_of(child) - seen), home)
        self._at_rest = seen - self._may_be_at_work()

    def read_bill(self, http: Transport) -> None:
        """Learn the turn's cost from the server: what it has billed, and what went to the user's own provider."""
        project_id, session_id = self._state.ids
        prompts = self._ledger.prompts
        turns: dict[str, float] = {}
        for session in session_id, *sorted(filter(is_session, self._ledger.subagents)):
            usage = _if_readable(http, api.get_model_usage(project_id, session))
            turns |= {prompt: turn.billed_cost for prompt, turn in usage.turns.items()} if usage else {}
        billed = sum(cost for prompt, cost in turns.items() if prompt in prompts)
        if billed <= self._billed:  # so the newest step was not billed, or not yet
            self._read_provider_part(http, is_only_turn=bool(turns) and turns.keys() <= prompts)
        self._billed = billed
        self._ledger.on_bill(billed + self._provider_part)

    def _read_provider_part(self, http: Transport, *, is_only_turn: bool) -> None:
        """The server has it only for the whole session, so it takes the total from before the turn."""
        state = self._state
        before = state.memory.provider_cost_before.get(state.receipt.request["client_message_id"])
        if before is None and not is_only_turn:
            return
        if (total := read_provider_cost(http, state.ids)) is not None:
            self._provider_part = total - (before or 0)

    def _read_subagent(self, http: Transport, child: str, home: Home) -> Home:
        """Return the home of the subagent's own subagents."""
        project_id = self._state.ids[0]
        since, _ = self._ledger.period()
        conversation = None if is_session(child) else child
        if conversation is None:  # the saved transcript may lack a turn that is under way
            home = Home(child, subagents.locate(http, (project_id, child), self._state.memory))

        def is_far_enough(message: models.Message) -> bool:
            return message.info.id in self._read or (message.info.time.created or since) < since

        if home.runtime:
            runtime = evolve(home.runtime, runtime_session_id=conversation or home.runtime.runtime_session_id)
            messages = read_back(http, runtime, is_far_enough)
        else:
            messages = (saved.read_back(http, (project_id, home.session_id), is_far_enough, conversation)).messages
        self._ledger.on_subagents_messages(child, messages)
        self._read.update(message.info.id for message in messages[:-2] if is_complete(message.info))
        return home

    def _may_be_at_work(self) -> set[str]:
        """This runtime's statuses say nothing of the conversations in a subagent's own session."""
        return self._ledger.subagents if self._state.sessions_at_work else set(self._state.statuses)


def read_provider_cost(http: Transport, ids: tuple[str, str]) -> float | None:
    """Return what a session and its subagents have spent on the user's own keys. Only a newer server knows."""
    usage = _if_readable(http, api.get_usage(*ids))
    return usage.total.provider_cost if usage else None


def read_session_cost(http: Transport, ids: tuple[str, str]) -> float:
    """Return what all of a session's turns have cost, as far as the server knows."""
    billed = _if_readable(http, api.get_model_usage(*ids))
    return (billed.billed_cost if billed else 0) + (read_provider_cost(http, ids) or 0)


def _if_readable(http: Transport, call: Call[T]) -> T | None:
    """The server may lack the route, or the key the right."""
    try:
        return http.send(call)
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return None
