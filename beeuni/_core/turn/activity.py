"""What is going on in a session that is about to be stopped, and the hold that the stop leaves."""

from __future__ import annotations

import time
from enum import Enum, auto

from beeuni_client import api, models

from ...turns import Receipt
from ...types import Clock, Runtime
from .. import boot, lifecycle
from ..steps import Pause, Steps, send
from . import resume, subagents
from .harness import harness_of
from .memory import SessionMemory
from .prompt import if_served, waiting_rows
from .transcript import read_newest

SETTLE_TIME = 4.0
"""How far the server's record of a turn may be behind or ahead of the runtime."""


class Activity(Enum):
    OFF = auto()
    BOOTING = auto()
    """No prompt waits for it, but only the runtime can tell the rest."""
    BUSY = auto()
    IDLE = auto()
    HELD = auto()
    """Idle, with prompts that someone holds back."""


def look(project_id: str, session_id: str, base_url: str, clock: Clock, has_first_prompt: bool) -> Steps[Activity]:
    """Find out whether a turn is under way. The reads follow a prompt's own path, so it cannot slip between them.

    `has_first_prompt` says that the session was created with a prompt, which the inbox may not list.
    """
    ids, settled_at = (project_id, session_id), clock.now() + SETTLE_TIME
    while True:
        session = yield from send(api.get_session(*ids))
        if session.status in boot.ASLEEP:
            return Activity.OFF
        rows = yield from waiting_rows(*ids)
        live = {row.state for row in rows if row.state != "failed" and row.reason != "held"}
        if live - {"delivering"}:
            return Activity.BUSY
        log = (yield from if_served(api.get_turns(*ids))) or models.TurnLog(turns=[])
        is_first_due = has_first_prompt and not log.last_ended
        found = boot.Location() if session.status in lifecycle.BOOTING else (yield from boot.locate(*ids, base_url))
        if (runtime := found.runtime) is None:
            if found.asleep or found.failure:
                return Activity.OFF
            return Activity.BUSY if live or log.turns or is_first_due else Activity.BOOTING
        statuses = yield from send(api.get_statuses(runtime.sandbox_id))
        if any(status.type != "idle" for status in statuses.values()):
            return Activity.BUSY
        newest = yield from read_newest(runtime, runtime.runtime_session_id, 1)
        if harness_of(runtime).subagents_have_sessions and (yield from subagents.sessions_at_work(*ids)):
            return Activity.BUSY
        if (resume_within := (yield from _resume_within(*ids, runtime, newest, clock))) > SETTLE_TIME:
            return Activity.BUSY
        # The server lists a turn a moment before the runtime begins it, and a moment after it has ended.
        in_doubt = live or log.turns or (is_first_due and not newest)
        if resume_within <= 0 and not (in_doubt and clock.now() < settled_at):
            is_held = any(row.reason == "held" for row in rows)
            return Activity.BUSY if live else Activity.HELD if is_held else Activity.IDLE
        if clock.now() >= settled_at + SETTLE_TIME:
            return Activity.IDLE
        yield Pause(boot.POLL_PAUSE / 2)


def note_waiting_prompts(project_id: str, session_id: str, memory: SessionMemory) -> Steps[None]:
    """Before a stop, which holds the inbox: tell the prompts that it will hold from those that someone holds now."""
    rows = yield from waiting_rows(project_id, session_id)
    memory.held_by_stop |= {row.prompt_id for row in rows if row.reason != "held"}


def release_own_hold(receipt: Receipt, memory: SessionMemory) -> Steps[None]:
    """Let a prompt run that this client's stop has held. That is for a caller who has come back for its answer."""
    if receipt.prompt_id in memory.held_by_stop:
        ids = receipt.project_id, receipt.session_id
        if any(row.prompt_id == receipt.prompt_id and row.reason == "held" for row in (yield from waiting_rows(*ids))):
            yield api.hold_prompts(*ids, body=models.Hold(held=False))
        memory.held_by_stop.clear()


def release_latecomer(project_id: str, session_id: str) -> Steps[bool]:
    """After the stop of an idle session: if it has held a prompt that came just before it, let that run after all."""
    if not any(row.reason == "held" for row in (yield from waiting_rows(project_id, session_id))):
        return False
    yield api.hold_prompts(project_id, session_id, body=models.Hold(held=False))
    yield api.start_session(project_id, session_id, body={})
    return True


def running_subagents(project_id: str, session_id: str) -> Steps[list[models.SessionInfo]]:
    """Return the sessions that this one has spawned, and that are billed now, at work or not."""
    listed = yield from send(api.list_sessions(project_id, parent=session_id, limit=subagents.LARGEST_PAGE))
    # An older server ignores the filter, and lists every session.
    return [each for each in listed if each.parent_session_id == session_id and each.status not in boot.ASLEEP]


def _resume_within(
    project_id: str, session_id: str, runtime: Runtime, newest: list[models.Message], clock: Clock
) -> Steps[float]:
    """Return the seconds within which the server may yet resume the turn that ended with `newest`."""
    if not (newest and harness_of(runtime).server_resumes and resume.may_be_resumed(newest[-1])):
        return 0
    wait = yield from resume.longest_wait(runtime, newest[-1])
    inbox = yield from if_served(api.list_prompts(project_id, session_id))
    now = inbox.observed_at.timestamp() if inbox and inbox.observed_at else time.time()
    return wait - (now - (newest[-1].info.time.completed or 0) / 1000) / clock.real_seconds(1)
