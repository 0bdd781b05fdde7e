"""Finds out whether any turn is under way in a session that is about to be stopped."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from beeuni_client import api, models

from ..._concurrency.tasks import Work
from ..._core.http import retry
from ..._core.sessions import boot
from ..._core.turn import resume, timing
from ..._core.turn.activity import Activity, SessionObservation, decide_activity, is_live
from ..._core.turn.harness import harness_of
from ..._core.turn.messages import is_complete, is_step
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import AsyncTransport
from ..sandbox.address import locate
from . import subagents
from .inbox import if_served, server_time, waiting_rows
from .transcript import read_newest, read_resume_wait

OFF = SessionObservation(is_off=True)
AT_WORK = SessionObservation(is_at_work=True)

AsyncOtherWork: TypeAlias = Callable[[Runtime], Work[bool]]
"""Says whether the sandbox is busy with something that is no turn."""


async def find_activity(
    http: AsyncTransport,
    ids: tuple[str, str],
    has_first_prompt: bool,
    known: Runtime | None,
    other_work: AsyncOtherWork,
) -> Activity:
    """`has_first_prompt` says that the session was created with a prompt, which the inbox may not list.

    `known` is the runtime's last address, which saves asking for it.
    """
    began_at = None
    while True:
        try:
            seen = await _observe(http, ids, has_first_prompt, known, other_work)
        except ApiError as error:
            if not (known and retry.is_transient_or_moved(error)):
                raise
            known = began_at = None
            continue
        began_at = began_at or http.clock.now()  # slow or failed reads are no part of a grace
        decision = decide_activity(seen, http.clock.now() - began_at)
        if isinstance(decision, Activity):
            return decision
        await http.pause(decision.after)


async def _observe(
    http: AsyncTransport,
    ids: tuple[str, str],
    has_first_prompt: bool,
    known: Runtime | None,
    other_work: AsyncOtherWork,
) -> SessionObservation:
    """The reads follow a prompt's own path, so it cannot slip between them."""
    session = await http.send(api.get_session(*ids))
    if session.status in boot.ASLEEP:
        return OFF
    rows = await waiting_rows(http, ids)
    if any(is_live(row) and row.state != "delivering" for row in rows):
        return AT_WORK
    log = await if_served(http, api.get_turns(*ids)) or models.TurnLog(turns=[])
    is_first_due = has_first_prompt and not log.last_ended
    if session.status in boot.BOOTING:
        found = boot.Location()
    else:
        found = boot.Location(known) if known else await locate(http, ids)
    if found.asleep or found.failure:
        return OFF
    if (runtime := found.runtime) is None:
        return SessionObservation(
            is_booting=True, rows=rows, has_logged_turn=bool(log.turns), awaits_first_prompt=is_first_due
        )
    # Other work may take long to find, and a turn can begin meanwhile. So the status is read after it.
    if await other_work(runtime) or await _is_busy(http, runtime):
        return AT_WORK
    newest = await read_newest(http, runtime, runtime.runtime_session_id, 1)
    children = await subagents.spawned(http, ids) if harness_of(runtime).subagents_have_sessions else []
    if children and await subagents.sessions_at_work(http, ids):
        return AT_WORK
    return SessionObservation(
        rows=rows,
        has_logged_turn=bool(log.turns),
        awaits_first_prompt=is_first_due and not newest,
        resume_within=await _resume_within(http, ids, runtime, newest[-1]) if newest else 0,
        report_within=await _report_within(http, ids, children),
        is_cut_off=any(is_step(message.info) and not is_complete(message.info) for message in newest),
        is_unanswered=any(message.info.role == "user" for message in newest),
    )


async def _is_busy(http: AsyncTransport, runtime: Runtime) -> bool:
    statuses = await http.send(api.get_statuses(runtime.sandbox_id))
    return any(status.type != "idle" for status in statuses.values())


async def _report_within(http: AsyncTransport, ids: tuple[str, str], children: list[models.SessionInfo]) -> float:
    works = [child.working for child in children if child.working and child.metadata.get("notify_parent")]
    if any(work.state == "working" for work in works):  # it has ended since this list was read
        return timing.LATEST_REPORT
    ends = [work.since.timestamp() for work in works if work.since]
    if not ends:
        return 0
    age = max(await server_time(http, ids) / 1000 - max(ends), 0)
    return timing.LATEST_REPORT - age / http.clock.real_seconds(1)


async def _resume_within(http: AsyncTransport, ids: tuple[str, str], runtime: Runtime, last: models.Message) -> float:
    if not (harness_of(runtime).server_resumes and resume.may_be_resumed(last)):
        return 0
    wait = await read_resume_wait(http, runtime, last)
    age_ms = await server_time(http, ids) - (last.info.time.completed or 0)
    return wait - age_ms / 1000 / http.clock.real_seconds(1)
