"""Reads the asks that are open in a runtime."""

from __future__ import annotations

from collections.abc import Sequence

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn.asks import Ask, has_moved_on, input_required
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_open, tool_calls
from ..._core.turn.state import TurnState
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import AsyncTransport
from .transcript import read_newest


async def list_permissions(http: AsyncTransport, runtime: Runtime) -> list[models.PermissionAsk] | None:
    """Return None if the runtime cannot. OpenCode cannot while an open ask lacks an optional argument of its tool."""
    try:
        return await http.send(api.list_permissions(runtime.sandbox_id))
    except ApiError as error:
        if error.status != 400:
            raise
        return None


async def refresh(http: AsyncTransport, state: TurnState, busy: set[str]) -> set[str]:
    """Read the open asks of the conversations in `busy`. Returns the ids of those not known to be the turn's."""
    asks = state.asks
    permissions = await list_permissions(http, state.runtime)
    questions = await http.send(api.list_questions(state.runtime.sandbox_id))
    unplaced = asks.place(asks.on_listed(permissions, questions, busy), state.root)
    # A subagent's own subagents are named only in its transcript.
    searched: set[str] = set()
    while any(ask.session_id != state.root for ask in unplaced) and (unsearched := (asks.subagents & busy) - searched):
        child = min(unsearched)
        searched.add(child)
        for message in await read_newest(http, state.runtime, child):
            asks.on_parts(message.parts)
        unplaced = asks.place(unplaced, state.root)
    return {ask.id for ask in unplaced}


async def find_hidden(http: AsyncTransport, state: TurnState) -> models.ToolPart | None:
    """Return a call whose ask was missed, and cannot be listed."""
    now = http.clock.now()
    conversations = state.asks.subagents | ({state.root} if state.asks.current_step else set())
    calls: list[models.ToolPart] = []
    for conversation in sorted(conversations & state.statuses.keys()):
        for step in await read_newest(http, state.runtime, conversation):
            calls += tool_calls(step)
    return state.asks.find_hidden(calls, now)


async def check_none_left_open(http: AsyncTransport, memory: SessionMemory, key: str | None, runtime: Runtime) -> None:
    """Raise the last `InputRequiredError` again while its ask is open: a new prompt would wait behind it for ever."""
    error = memory.input_required
    if error is None or (error.receipt and error.receipt.request["client_message_id"] == key):
        return
    left: list[Ask] = [*error.permissions, *error.questions]
    asks: list[Ask] = []
    for ask in left:
        its_runtime = memory.ask_runtimes.get(ask.id, runtime)
        try:
            if await _holds_up_a_turn(http, its_runtime, ask, memory):
                asks.append(ask)
        except ApiError as failure:
            if its_runtime is runtime or not retry.missed_runtime(failure):  # or else that subagent has been stopped
                raise
    if asks:
        message = "an earlier turn still waits at an ask, so this prompt was not sent"
        raise input_required(f"{message}; pass a handler to session.wait(error.receipt), or abort", asks, error.result)
    memory.on_no_longer_at_ask(error)


async def _holds_up_a_turn(http: AsyncTransport, runtime: Runtime, ask: Ask, memory: SessionMemory) -> bool:
    status = (await http.send(api.get_statuses(runtime.sandbox_id))).get(ask.session_id)
    if status is None or status.type == "idle":
        return False
    listed: Sequence[Ask] | None
    if isinstance(ask, models.QuestionAsk):
        listed = await http.send(api.list_questions(runtime.sandbox_id))
    else:
        listed = await list_permissions(http, runtime)
    if all(other.id != ask.id for other in (memory.open_asks.values() if listed is None else listed)):
        return False
    newest = await read_newest(http, runtime, ask.session_id)
    return any(not has_moved_on(ask, message) and any(map(is_open, tool_calls(message))) for message in newest)
