# Generated from beeuni/_async/turn/child_asks.py by `make generate`. Do not edit.
"""The asks of subagents that have sessions of their own. None of their events reach the parent's stream."""

from __future__ import annotations

from beeuni_client import api

from ..._core.http import retry
from ..._core.turn.asks import Ask
from ..._core.turn.messages import is_open, is_session, subagent_of, tool_calls
from ..._core.turn.state import TurnState
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import Transport
from .subagents import locate, sessions_at_work


class ChildAsks:
    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._runtimes: dict[str, Runtime] = {}
        self._listed: dict[str, set[str]] = {}
        """The asks that each session had open."""
        self.awaited: set[str] = set()
        """The sessions that the turn waits for, whether or not the server lists them as at work."""

    def refresh(self, http: Transport) -> None:
        """Read the asks of the sessions that the turn waits for. With no such session, this makes no request."""
        state, turn = self._state, self._state.turn
        called = {subagent_of(call) for message in turn.messages[-1:] for call in tool_calls(message) if is_open(call)}
        self.awaited = {child for child in called | turn.background_subagents if child and is_session(child)}
        state.on_subagent_sessions(sessions_at_work(http, state.ids, self.awaited) if self.awaited else [])
        for child in sorted({*state.sessions_at_work, *self._listed}):
            listed = self._read(http, child) if child in state.sessions_at_work else []
            if listed is None:
                continue
            for settled in self._listed.pop(child, set()) - {ask.id for ask in listed}:
                state.asks.settle(settled)
            for ask in listed:
                self._listed.setdefault(child, set()).add(ask.id)
                state.asks.adopt(ask, child, self._runtimes[child])

    def _read(self, http: Transport, child: str) -> list[Ask] | None:
        """Return None while the child's runtime is away, which is no outage of the turn's."""
        state = self._state
        try:
            runtime = self._runtimes.pop(child, None) or locate(http, (state.ids[0], child), state.memory)
            if runtime is None:
                return None
            permissions = http.send(api.list_permissions(runtime.sandbox_id))
            questions = http.send(api.list_questions(runtime.sandbox_id))
        except ApiError as error:
            if not retry.is_transient_or_moved(error):
                raise
            return None
        self._runtimes[child] = runtime
        return [*permissions, *questions]
