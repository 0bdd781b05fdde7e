"""Following and stopping the subagents that a turn has left running in the background."""

from __future__ import annotations

from collections.abc import Collection

from beeuni_client import api, models

from ...types import Runtime
from .. import boot, lifecycle
from ..steps import Pause, Steps, send
from .answer import ending_for
from .ending import ABORTED
from .prompt import delete_row, waiting_rows
from .transcript import read_newest

REPORT_KEY = "subagent-finished:"
LARGEST_PAGE = 200
LATEST_REPORT = 5.0
"""How long after a subagent's end its report may come."""
REPORT_POLL = 0.25
"""A report is listed in the inbox for only 1.5 s."""


def was_aborted(runtime: Runtime, conversations: Collection[str]) -> Steps[bool]:
    """Whether an abort has ended one of these subagents in this runtime. Then it sends no report."""
    for conversation in sorted(conversations):
        for message in (yield from read_newest(runtime, conversation, 1)):
            if message.info.error and ending_for(message.info.error) == ABORTED:
                return True
    return False


def report_is_due(project_id: str, session_id: str, children: Collection[str]) -> Steps[bool]:
    """Whether one of these subagents, each a session of its own, is at work, or a report waits in the inbox."""
    at_work = yield from sessions_at_work(project_id, session_id, children)
    return bool(at_work) or (yield from report_waits(project_id, session_id))


def report_waits(project_id: str, session_id: str) -> Steps[bool]:
    inbox = yield from send(api.list_prompts(project_id, session_id))
    return any(row.client_message_id.startswith(REPORT_KEY) and row.state != "failed" for row in inbox.prompts)


def sessions_at_work(project_id: str, session_id: str, children: Collection[str] | None = None) -> Steps[list[str]]:
    """Return the sessions below this one that run a subagent now. Without `children`, those in the background."""
    at_work: list[str] = []
    for child in (yield from send(api.list_sessions(project_id, parent=session_id, limit=LARGEST_PAGE))):
        # An older server ignores the filter, and lists every session.
        is_wanted = child.metadata.get("notify_parent") if children is None else child.session_id in children
        if is_wanted and child.parent_session_id == session_id:
            at_work += [child.session_id] if _is_at_work(child) else []
            at_work += yield from sessions_at_work(project_id, child.session_id)
    return at_work


def stop_sessions(project_id: str, session_id: str, children: Collection[str] | None = None) -> Steps[list[str]]:
    """Stop and return those at work. Their parent's abort does not reach them, and they would go on being billed."""
    at_work = yield from sessions_at_work(project_id, session_id, children)
    for child in at_work:
        for _ in range(int(boot.READY_TIMEOUT / boot.POLL_PAUSE)):
            if (yield from lifecycle.stop(project_id, child)):
                break
            yield Pause(boot.POLL_PAUSE)  # the server will not interrupt a boot
    return at_work


def withdraw_reports(project_id: str, session_id: str, children: Collection[str]) -> Steps[None]:
    """Delete the reports of subagents that have just been stopped. Each would set the aborted agent to work again."""
    due = {f"{REPORT_KEY}{child}:" for child in children}
    for _ in range(int(LATEST_REPORT / REPORT_POLL)) if due else ():
        for row in (yield from waiting_rows(project_id, session_id)):
            if row.client_message_id.startswith(tuple(due)):
                yield from delete_row(project_id, session_id, row.prompt_id)
                due = {key for key in due if not row.client_message_id.startswith(key)}
        if not due:
            break
        yield Pause(REPORT_POLL)


def _is_at_work(session: models.SessionInfo) -> bool:
    if session.status in lifecycle.BOOTING:
        return True
    return session.working.state == "working" if session.working else session.status not in boot.ASLEEP
