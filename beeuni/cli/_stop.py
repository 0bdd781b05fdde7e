"""`beeuni sessions stop`."""

from concurrent.futures import ThreadPoolExecutor

from beeuni import BeeuniError, Session

from ._exits import CommandError, explain
from ._lookup import full_ids
from ._options import Json, ProjectId, Yes, connect, required
from ._sessions import BILLED, running_row
from ._terminal import confirm, note, one_line, require_a_person, write_json

AT_ONCE = 16


def stop(
    *sessions: str,
    label: list[str] | None = None,
    all: bool = False,
    unless_busy: bool = False,
    yes: Yes = False,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """Stop sandboxes, which ends their turns and their billing. The sessions and their files stay.

    Args:
        sessions: The sessions' ids, or the start of each.
        label: Stop those with this label. Repeat it to require several.
        all: Stop all that run in the project, other people's too. It asks first.
        unless_busy: Leave a sandbox running if a turn or a command is under way there.
    """
    if sum(map(bool, (sessions, label, all))) != 1:
        raise CommandError("say which sessions to stop, in one way: by their ids, with --label, or with --all")
    if all and not yes:
        require_a_person("--all stops other people's sessions too")
    with connect() as client:
        project = required(project)
        if sessions:
            ids = full_ids(client.project(project), sessions)
        else:
            infos = list(client.project(project).sessions.list(labels=label, status=BILLED))
            ids = [info.session_id for info in infos]
            if all and infos and not yes:
                note("\n".join(one_line(" ".join(running_row(info))) for info in infos), "")
                confirm(f"Stop the sessions above, {len(infos)} in all?", "nothing was stopped")
        outcomes = _stop_each([client.session(project, each) for each in dict.fromkeys(ids)], unless_busy)
    _report(outcomes, json)


def _stop_each(sessions: list[Session], unless_busy: bool) -> dict[str, bool | BeeuniError]:
    """`sessions.stop_all` takes no ids, and would also stop what has started since the person agreed."""

    def stop_one(session: Session) -> bool | BeeuniError:
        try:
            is_stopped = session.stop(unless_busy=unless_busy)
        except BeeuniError as error:
            return error
        # Said at once, as hundreds of stops take minutes under a rate limit.
        note(f"Stopped {session.session_id}." if is_stopped else f"Left {session.session_id} running, as it is busy.")
        return is_stopped

    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        return dict(zip((each.session_id for each in sessions), pool.map(stop_one, sessions), strict=True))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # after Ctrl-C, closing the client ends those under way


def _report(outcomes: dict[str, bool | BeeuniError], json: bool) -> None:
    stopped = [session_id for session_id, outcome in outcomes.items() if outcome is True]
    busy = [session_id for session_id, outcome in outcomes.items() if outcome is False]
    errors = {session_id: outcome for session_id, outcome in outcomes.items() if isinstance(outcome, BeeuniError)}
    if not outcomes:
        note("No such session is running.")
    if json:
        failed = {session_id: explain(error)[1] for session_id, error in errors.items()}
        write_json({"stopped": stopped, "busy": busy, "failed": failed})
    if errors:
        first = next(iter(errors.values()))
        first.add_note(f"not stopped: {', '.join(errors)}")
        raise first
