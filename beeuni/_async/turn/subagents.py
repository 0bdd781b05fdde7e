"""Follows and stops the subagents that a turn has left running in the background."""

from __future__ import annotations

from collections.abc import Collection

from beeuni_client import api, models

from ..._core.http.priority import Priority
from ..._core.sessions import boot
from ..._core.sessions.listing import LARGEST_PAGE
from ..._core.turn import timing
from ..._core.turn.answer import ending_for
from ..._core.turn.ending import ABORTED
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_typed, subagent_of, tool_calls
from ...types import Runtime
from ..http.transport import AsyncTransport
from ..sandbox import address, lifecycle
from . import saved
from .inbox import delete_row, waiting_rows
from .transcript import read_back, read_newest

REPORT_KEY = "subagent-finished:"


async def was_aborted(http: AsyncTransport, runtime: Runtime, conversations: Collection[str]) -> bool:
    """Whether an abort has ended one of these subagents in this runtime. Then it sends no report."""
    for conversation in sorted(conversations):
        for message in await read_newest(http, runtime, conversation, 1):
            if message.info.error and ending_for(message.info.error) == ABORTED:
                return True
    return False


async def report_waits(http: AsyncTransport, ids: tuple[str, str]) -> bool:
    rows = await waiting_rows(http, ids)
    return any(row.client_message_id.startswith(REPORT_KEY) and row.state != "failed" for row in rows)


async def spawned(http: AsyncTransport, ids: tuple[str, str]) -> list[models.SessionInfo]:
    """Return the sessions that this one has spawned. An older server ignores the filter, and lists every session."""
    project_id, session_id = ids
    listed = await http.send(api.list_sessions(project_id, parent=session_id, limit=LARGEST_PAGE))
    return [each for each in listed if each.parent_session_id == session_id]


async def sessions_at_work(
    http: AsyncTransport, ids: tuple[str, str], children: Collection[str] | None = None
) -> list[str]:
    """Return the sessions below this one that run a subagent now. Without `children`, those in the background."""
    at_work: list[str] = []
    for child in await spawned(http, ids):
        is_wanted = child.metadata.get("notify_parent") if children is None else child.session_id in children
        if is_wanted:
            at_work += [child.session_id] if is_at_work(child) else []
            at_work += await sessions_at_work(http, (ids[0], child.session_id))
    return at_work


async def locate(http: AsyncTransport, ids: tuple[str, str], memory: SessionMemory) -> Runtime | None:
    """Find the runtime of the subagent's session `ids`. Another thread or task may be stopping it meanwhile."""
    was_stopped = memory.stops_of(ids[1]).watch()
    found = await address.locate(http, ids, was_stopped)
    if found.asleep or not was_stopped():
        return found.runtime
    await _stop(http.with_priority(Priority.STOP), ids)  # asking for its address may have woken it
    return None


async def stop_sessions(
    http: AsyncTransport, ids: tuple[str, str], memory: SessionMemory, children: Collection[str] | None = None
) -> list[str]:
    """Stop and return those at work. Their parent's abort does not reach them, and they would go on being billed."""
    at_work = await sessions_at_work(http, ids, children)
    for child in at_work:
        with memory.stops_of(child).stopping():
            await _stop(http, (ids[0], child))
    return at_work


async def _stop(http: AsyncTransport, ids: tuple[str, str]) -> None:
    for _ in range(int(boot.READY_TIMEOUT / boot.POLL_PAUSE)):
        if await lifecycle.stop(http, ids):
            break
        await http.pause(boot.POLL_PAUSE)  # the server will not interrupt a boot


async def stop_after_abort(
    http: AsyncTransport, ids: tuple[str, str], memory: SessionMemory, runtime: Runtime | None
) -> bool:
    """Stop those in the background, and those of the last turn that a late answer has set to work again.

    With no `runtime` the parent's sandbox is off, which keeps neither kind from working. Returns whether one was
    due to report. Even a report that is withdrawn wakes the parent.
    """
    children = await spawned(http, ids)
    has_background = any(child.metadata.get("notify_parent") for child in children)
    stopped = await stop_sessions(http, ids, memory) if has_background else []
    await withdraw_reports(http, ids, stopped)
    others = {child.session_id for child in children if is_at_work(child) and not child.metadata.get("notify_parent")}
    if others:  # only its call tells a subagent from a session that works on its own
        if runtime:
            messages = await read_back(http, runtime, is_typed)
        else:
            messages = (await saved.read_back(http, ids, is_typed)).messages
        called = {subagent_of(call) for message in messages for call in tool_calls(message)}
        await stop_sessions(http, ids, memory, others.intersection(called))
    return bool(stopped)


async def withdraw_reports(http: AsyncTransport, ids: tuple[str, str], children: Collection[str]) -> None:
    """Delete the reports of subagents that have just been stopped. Each would set the agent to work again."""
    due = {f"{REPORT_KEY}{child}:" for child in children}
    for _ in range(int(timing.LATEST_REPORT / timing.REPORT_POLL)) if due else ():
        for row in await waiting_rows(http, ids):
            if row.client_message_id.startswith(tuple(due)):
                await delete_row(http, ids, row.prompt_id)
                due = {key for key in due if not row.client_message_id.startswith(key)}
        if not due:
            break
        await http.pause(timing.REPORT_POLL)


def is_at_work(session: models.SessionInfo) -> bool:
    if session.status in boot.BOOTING:
        return True
    return session.working.state == "working" if session.working else session.status not in boot.ASLEEP
