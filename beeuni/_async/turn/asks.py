"""Reads the asks that are open in a runtime."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn.asks import Ask, has_moved_on, input_required
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_open, tool_calls
from ..._core.turn.state import TurnState
from ..._core.turn.unlisted import rebuild
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import AsyncTransport
from .transcript import read_back, read_newest


async def list_permissions(http: AsyncTransport, runtime: Runtime) -> list[models.PermissionAsk] | None:
    """Return None if the runtime cannot. OpenCode cannot while an open ask lacks an optional argument of its tool."""
    try:
        return await http.send(api.list_permissions(runtime.sandbox_id))
    except ApiError as error:
        if error.status != 400:
            raise
        return None


async def read_permissions(
    http: AsyncTransport, runtime: Runtime, memory: SessionMemory, *, must_be_whole: bool = False
) -> list[models.PermissionAsk]:
    """Return the open permission asks. With no list and no snapshot, return those seen, unless `must_be_whole`."""
    try:
        return await http.send(api.list_permissions(runtime.sandbox_id))
    except ApiError as error:
        if error.status != 400:
            raise
        records = await _read_snapshot(http, runtime)
        if records is None and must_be_whole:
            raise
    return await _recover_permissions(http, runtime, memory, records or [])


async def _read_snapshot(http: AsyncTransport, runtime: Runtime) -> list[models.SnapshotAsk] | None:
    """The sandbox keeps a record of the open asks from its own events. An older one does not."""
    try:
        snapshot = (await http.send(api.get_snapshot(runtime.sandbox_id))).permissions
    except ApiError as error:
        if retry.is_transient(error) and not retry.is_damaged(error):
            raise
        return None
    return snapshot.value if snapshot.known else None


async def _recover_permissions(
    http: AsyncTransport, runtime: Runtime, memory: SessionMemory, records: list[models.SnapshotAsk]
) -> list[models.PermissionAsk]:
    """Return the asks that this client has seen, and those in the snapshot."""
    asks = dict(memory.open_asks)
    unseen = [record for record in records if record.id not in asks]
    for conversation in sorted({record.session_id for record in unseen if record.session_id}):
        own = [record for record in unseen if record.session_id == conversation]
        calls = await find_calls(http, runtime, conversation, {record.id: record.tool for record in own})
        asks |= {record.id: ask for record in own if (ask := rebuild(record, calls.get(record.id)))}
    return list(asks.values())


async def find_calls(
    http: AsyncTransport, runtime: Runtime, conversation: str, sources: Mapping[str, models.ToolRef | None]
) -> dict[str, models.ToolPart]:
    """Take the `tool` of some asks, by id, and return their calls likewise. A transcript that lags may lack some."""
    wanted = {ask_id: (tool.message_id, tool.call_id) for ask_id, tool in sources.items() if tool}
    unread = {step_id for step_id, _ in wanted.values()}

    def is_far_enough(message: models.Message) -> bool:
        unread.discard(message.info.id)
        return not unread

    steps = await read_back(http, evolve(runtime, runtime_session_id=conversation), is_far_enough, 2) if unread else []
    calls = {(step.info.id, call.call_id): call for step in steps for call in tool_calls(step)}
    return {ask_id: calls[source] for ask_id, source in wanted.items() if source in calls}


async def refresh(http: AsyncTransport, state: TurnState, busy: set[str]) -> set[str]:
    """Read the open asks of the conversations in `busy`. Returns the ids of those not known to be the turn's."""
    asks = state.asks
    permissions = await list_permissions(http, state.runtime)
    is_unlisted = permissions is None
    if permissions is None:
        records = await _read_snapshot(http, state.runtime)
        permissions = await _recover_permissions(http, state.runtime, state.memory, records or [])
    questions = await http.send(api.list_questions(state.runtime.sandbox_id))
    unplaced = asks.place(asks.on_listed(permissions, questions, busy, is_unlisted=is_unlisted), state.root)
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
    listed: Sequence[Ask]
    if isinstance(ask, models.QuestionAsk):
        listed = await http.send(api.list_questions(runtime.sandbox_id))
    else:
        listed = await read_permissions(http, runtime, memory)
    if all(other.id != ask.id for other in listed):
        return False
    newest = await read_newest(http, runtime, ask.session_id)
    return any(not has_moved_on(ask, message) and any(map(is_open, tool_calls(message))) for message in newest)
