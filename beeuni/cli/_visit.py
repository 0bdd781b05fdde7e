"""What a command says of the session and its turn when it ends. The SDK does the stopping."""

import os
import shlex
import uuid
from contextlib import suppress

from beeuni import ApiError, BeeuniError, Session, TurnError

from ._exits import CommandError, Exit
from ._terminal import note


class Visit:
    """Leaves the `with` block of a session of our own, and says how to get back to a turn that goes on."""

    def __init__(
        self, session: Session, key: str | None, reported: list[ApiError], *, stops: bool, has_budget: bool
    ) -> None:
        """`reported` is filled by the client's `on_error`, which is how the SDK tells of a stop that failed."""
        self._session = session
        self._reported = reported
        self._stops = stops
        self._is_named = key is not None
        # A key is the way back into a turn. But it also lets the turn outlive the command, and so its budget.
        self.key = key if self._is_named or has_budget else uuid.uuid4().hex
        self.is_sent = False

    def __enter__(self) -> None:
        if self._stops:
            self._session.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._stops:
            if error and not self._is_named:
                note("[sandbox] stopping")  # which has to wait for a boot
            self._reported.clear()
            self._session.__exit__(kind, error, traceback)
            if self._reported:
                raise _not_stopped(self._session, error or self._reported[0]) from None
        if error and leaves_work_open(error):
            error.add_note(self._way_back(error))
        elif self._stops and self._is_named:
            with suppress(ApiError):
                if self._session.get().status == "running":
                    _note_left_running(self._session)

    def _way_back(self, error: BaseException) -> str:
        session_id = self._session.session_id
        flag = "--keep" if self.key else "--idempotency-key"
        ways = f"go on with --session {session_id}, or pass {flag} for a turn that you can rejoin"
        if self._stops and not self._is_named:
            return f"the session is stopped, which ends its turn: {ways}"
        if self.key is None and isinstance(error, CommandError):
            return f"the turn waits at that ask: end it with `{_command(self._session, 'abort')}`, then {ways}"
        if self.key is None:
            return ways
        state = "the turn goes on" if self.is_sent else "the prompt may not have been sent"
        flags = "" if self._is_named else f" with --session {session_id} --idempotency-key {self.key}"
        return f"{state}: repeat the command{flags} to rejoin it, or end it with `{_stop_command(self._session)}`"


def stop_unless_busy(session: Session, cause: BaseException | None) -> None:
    """Stop a session that the command has woken. A failure to do so does not hide the `cause` of leaving."""
    try:
        if not session.stop(unless_busy=True):
            _note_left_running(session)
    except (BeeuniError, KeyboardInterrupt) as failure:
        raise _not_stopped(session, cause or failure) from None


def _note_left_running(session: Session) -> None:
    note(f"[sandbox] left running for the turn or command that is under way; `{_stop_command(session)}` ends it")


def _not_stopped(session: Session, error: BaseException) -> BaseException:
    error.add_note(f"the session may still be running: stop it with `{_stop_command(session)}`")
    return error


def _stop_command(session: Session) -> str:
    return _command(session, "sessions", "stop")


def _command(session: Session, *words: str) -> str:
    project = [] if os.environ.get("BEEUNI_PROJECT_ID") == session.project_id else ["--project", session.project_id]
    return shlex.join(["beeuni", *words, session.session_id, *project])


def leaves_work_open(error: BaseException) -> bool:
    match error:
        case TurnError():
            return error.code in ("TIMEOUT", "HELD", "PROVIDER_WAIT")
        case ApiError(code="IDEMPOTENCY_KEY_REUSED"):
            return False
        case BeeuniError():
            return error.receipt is not None
        case CommandError():
            return error.status is Exit.INPUT_REQUIRED
    return isinstance(error, KeyboardInterrupt)
