"""What becomes of the session and its turn when a command ends."""

import os
import shlex
import uuid

from beeuni import BeeuniError, Session, TurnError

from ._exits import CommandError, Exit
from ._terminal import note


class Visit:
    """On exit, stops a session of our own, which is billed while it runs, or says how to get back to its turn."""

    def __init__(self, session: Session, key: str | None, *, stops: bool) -> None:
        self._session = session
        self._stops = stops
        self._is_named = key is not None
        # Every prompt gets a key, so that there is a way back into its turn.
        self.key = uuid.uuid4().hex if key is None else key
        self.is_sent = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or not _leaves_work_open(error):
            if self._stops:
                # An attempt that never got to join named work must not end it.
                stop(self._session, error, unless_busy=self._is_named and not self.is_sent)
        # Whoever names the work means to come back to it, and another process may be waiting for it now.
        elif self._is_named or not self._stops:
            state = "the turn goes on" if self.is_sent else "the prompt may not have been sent"
            flags = "" if self._is_named else f" with --session {self._session.session_id} --idempotency-key {self.key}"
            way_out = _stop_command(self._session)
            error.add_note(f"{state}: repeat the command{flags} to rejoin it, or end it with `{way_out}`")
        else:
            stop(self._session, error)
            error.add_note(
                f"the session is stopped, which ends its turn: go on with --session {self._session.session_id}"
                ", or pass --keep for a turn that you can rejoin"
            )


def stop(session: Session, cause: BaseException | None, *, unless_busy: bool = False) -> None:
    """Stop a session on the way out. A failure to do so does not hide the `cause` of leaving."""
    try:
        if unless_busy and session.get().status == "running" and session.pending().statuses:
            note(f"[sandbox] left running for the turn that is under way; `{_stop_command(session)}` ends it")
            return
        if cause:
            note("[sandbox] stopping")  # which has to wait for a boot
        session.stop()
    except (BeeuniError, KeyboardInterrupt) as failure:
        (cause or failure).add_note(f"the session may still be running: stop it with `{_stop_command(session)}`")
        raise (cause or failure) from None


def _stop_command(session: Session) -> str:
    project = [] if os.environ.get("BEEUNI_PROJECT_ID") == session.project_id else ["--project", session.project_id]
    return shlex.join(["beeuni", "sessions", "stop", session.session_id, *project])


def _leaves_work_open(error: BaseException) -> bool:
    match error:
        case TurnError():
            return error.code in ("TIMEOUT", "HELD", "PROVIDER_WAIT")
        case BeeuniError():
            return error.receipt is not None
        case CommandError():
            return error.status is Exit.INPUT_REQUIRED
    return isinstance(error, KeyboardInterrupt)
