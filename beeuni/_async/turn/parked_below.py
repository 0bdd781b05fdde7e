"""The parked asks of subagents that have sessions of their own. A newer server parks those at once.

Such a subagent ends its turn without the call, and its parent goes on. A late answer starts a turn in the subagent's
session only, so the parent's answer stands. But the work is not done before that turn is over.
"""

from __future__ import annotations

from beeuni_client import models

from ..._core.sessions import boot
from ..._core.turn import ending, parked
from ..._core.turn.answer import ending_of
from ..._core.turn.messages import is_session, is_typed, subagent_of, tool_calls
from ..._core.turn.observation import AwaitingSubagents, Ended, Observation, Obstacles, Parked
from ..._core.turn.state import Phase, TurnState
from ..http.transport import AsyncTransport
from . import saved, subagents
from .parked import list_stored


async def observe(http: AsyncTransport, state: TurnState, *, is_asleep: bool = False) -> Observation | None:
    """Return None if no such subagent keeps an answered turn from ending. With none, this makes no request."""
    calls = (call for message in state.turn.messages for call in tool_calls(message))
    origins = {child: call for call in calls if (child := subagent_of(call)) and is_session(child)}
    if not origins or not _is_answered(state):
        return None
    children = [child for child in await subagents.spawned(http, state.ids) if child.session_id in origins]
    asking = {child.session_id for child in children if child.attention}
    stored = await list_stored(http, state.ids) if asking else None
    rows = [row for row in stored.rows if row.session_id in asking] if stored else []
    state.asks.on_parked([parked.subagents_ask(row, origins[row.session_id or ""]) for row in reversed(rows)])
    at_work = [child.session_id for child in children if child.working and child.working.state == "working"]
    state.on_subagent_sessions(at_work)
    if not (asking or at_work):
        return await _find_cut_short(http, state, children)
    state.on_late_subagents(asking.union(at_work))
    state.enter(Phase.AWAITING_SUBAGENTS)
    if rows:
        return Parked(is_open=True, closed_for=0, is_asleep=is_asleep)
    if asking and await _still_ask(http, state, asking):
        return Ended(ending.PARKED_OUT_OF_REACH)
    return AwaitingSubagents(obstacles=Obstacles(), was_aborted=False, idle_for=0)


def _is_answered(state: TurnState) -> bool:
    """Whether nothing else is awaited. After a later turn the subagents' work may be that turn's."""
    if not state.harness.is_newer or state.is_running or state.turn.overtaken or state.turn.background_subagents:
        return False
    shown = state.shown_ending()
    return shown == ending.ANSWERED and not (state.own_ending(shown) or state.parked_calls)


async def _find_cut_short(http: AsyncTransport, state: TurnState, children: list[models.SessionInfo]) -> Ended | None:
    """None is at work any more. The parent's transcript does not show whether they have finished."""
    for child in children:
        if state.memory.stops_of(child.session_id).has_begun and (own := state.own_ending(None)):
            return Ended(own)
        if child.session_id in state.late_subagents and child.status in boot.ASLEEP:
            # The log of turns would not do: it calls an aborted turn completed.
            messages = (await saved.read_back(http, (state.ids[0], child.session_id), is_typed)).messages
            if messages and ending_of(messages, state.harness) not in (ending.ANSWERED, ending.EMPTY):
                return Ended(ending.LATE_TURN_CUT_SHORT)
    return None


async def _still_ask(http: AsyncTransport, state: TurnState, asking: set[str]) -> bool:
    """Whether the list lacked their asks because this key may not see them, and not because they were just answered."""
    return any(child.attention for child in await subagents.spawned(http, state.ids) if child.session_id in asking)
