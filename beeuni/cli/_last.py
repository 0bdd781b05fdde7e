"""Remembers the session of the latest `run` or `chat`, for `chat --last`.

The project's newest session would not do: it may be a colleague's, or one of a script's.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from beeuni import Session

from ._exits import CommandError, Exit
from ._options import state_folder

VERSION = 1


def remember(session: Session) -> None:
    with suppress(OSError):  # a home that is read-only costs only `--last`
        _path(session.project_id).write_text(json.dumps({"version": VERSION, "session_id": session.session_id}))


def recall(project_id: str) -> str:
    with suppress(OSError, ValueError):
        match json.loads(_path(project_id).read_bytes()):
            case {"version": 1, "session_id": str(session_id)}:
                return session_id
    fix = "find one with `beeuni sessions list`"
    raise CommandError(f"no run or chat in this project is remembered on this machine; {fix}", Exit.NOT_FOUND)


def _path(project_id: str) -> Path:
    name = hashlib.sha256(os.fsencode(project_id)).hexdigest()
    return state_folder("last") / f"{name}.json"
