"""Finds the session that a person means by the start of its id."""

import re
from collections.abc import Sequence

from beeuni import Project

from ._exits import CommandError, Exit

# As in git. With fewer, a slip of the hand would too often name some session.
SHORTEST_PREFIX = 4
MOST_CANDIDATES_SHOWN = 5
_PREFIX = re.compile(r"[0-9a-f][0-9a-f-]{0,34}")  # a whole UUID has 36 characters

_WHOLE = re.compile(r"[0-9a-f-]{36}")


def full_ids(project: Project, given: Sequence[str]) -> list[str]:
    """Complete each prefix. Together they cost one listing, as the server cannot search by id; whole ids cost none."""
    words = list(map(_tidied, given))
    prefixes = list(filter(_PREFIX.fullmatch, words))
    for prefix in prefixes:
        if len(prefix) < SHORTEST_PREFIX:
            raise CommandError(f"{prefix!r} is too short for a session's id; give {SHORTEST_PREFIX} characters or more")
    known = [info.session_id for info in project.sessions.list()] if prefixes else []
    return [_only_match(word, known) if word in prefixes else word for word in words]


def full_id(project: Project, given: str) -> str:
    return full_ids(project, [given])[0]


def _tidied(word: str) -> str:
    """An id may come in capitals, or with the end of a line from a Windows file."""
    tidy = word.strip().lower()
    return tidy if _PREFIX.fullmatch(tidy) or _WHOLE.fullmatch(tidy) else word


def _only_match(prefix: str, known: list[str]) -> str:
    matches = [session_id for session_id in known if session_id.startswith(prefix)]
    if not matches:
        raise CommandError(f"no session's id starts with {prefix}; see `beeuni sessions list`", Exit.NOT_FOUND)
    if len(matches) > 1:
        shown = ", ".join(matches[:MOST_CANDIDATES_SHOWN])
        raise CommandError(f"{len(matches)} sessions' ids start with {prefix}, such as {shown}; give more of it")
    return matches[0]
