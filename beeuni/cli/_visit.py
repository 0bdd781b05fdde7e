"""What becomes of the session and its turn when `beeuni run` ends."""

import os
import shlex
import uuid

from beeuni import BeeuniError, Session, TurnError

from ._exits import CommandError, Exit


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
                self._stop(error)
        # Whoever names the work means to come back to it, and another process may be waiting for it now.
        elif self._is_named or not self._stops:
            state = "the turn goes on" if self.is_sent else "the prompt may not have been sent"
            flags = "" if self._is_named else f" with --session {self._session.session_id} --idempotency-key {self.key}"
            error.add_note(f"{state}: repeat the command{flags} to rejoin it, or end it with `{self._stop_command}`")
        else:
            self._stop(error)
            error.add_note(
                f"the session is stopped, which ends its turn: go on with --session {self._session.session_id}"
                ", or pass --keep for a turn that you can rejoin"
            )

    def _stop(self, cause: BaseException | None) -> None:
        try:
            self._session.stop()
        except (BeeuniError, KeyboardInterrupt) as failure:
            (cause or failure).add_note(f"the session may still be running: stop it with `{self._stop_command}`")
            raise (cause or failure) from None

    @property
    def _stop_command(self) -> str:
        project_id = self._session.project_id
        project = [] if os.environ.get("BEEUNI_PROJECT_ID") == project_id else ["--project", project_id]
        return shlex.join(["beeuni", "sessions", "stop", self._session.session_id, *project])


def _leaves_work_open(error: BaseException) -> bool:
    match error:
        case TurnError():
            return error.code in ("TIMEOUT", "HELD")
        case BeeuniError():
            return error.receipt is not None
        case CommandError():
            return error.status is Exit.INPUT_REQUIRED
    return isinstance(error, KeyboardInterrupt)
