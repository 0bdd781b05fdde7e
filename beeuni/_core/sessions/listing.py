"""Lists that come in pages."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

from beeuni_client import models
from beeuni_client.types import Call

from ...errors import ApiError
from ...types import Page
from .. import checks

T = TypeVar("T")

LARGEST_PAGE = 200


class Cursors:
    """The place in a list. It refuses to go round in a circle."""

    def __init__(self) -> None:
        self.exhausted = False
        self._next: str | None = None
        self._used: set[str | None] = set()

    def take(self) -> str | None:
        if self._next in self._used:
            raise ApiError("the server repeated a cursor, so the list would never end", code="CURSOR_LOOP")
        return self._next

    def note(self, next_cursor: str | None) -> None:
        self._used.add(self._next)
        self._next, self.exhausted = next_cursor, next_cursor is None


def statuses(given: str | Iterable[str] | None) -> set[str] | None:
    """Check a filter by status. The server has none, so the client applies it."""
    if given is None:
        return None
    names = checks.strings("status", [given] if isinstance(given, str) else given)
    return {checks.choice("status", name, *get_args(models.SessionStatus)) for name in names}


def was_created_by(info: models.SessionInfo, timestamp: float) -> bool:
    """A record that does not say counts as brand new."""
    return (info.created_at.timestamp() if info.created_at else math.inf) <= timestamp


def paged(call: Call[list[T]]) -> Call[Page[T]]:
    """Read the next cursor from the reply's header too."""
    return Call(
        call.operation,
        call.kwargs,
        lambda response: Page(call.parse(response), response.headers.get("x-next-cursor") or None),
        call.authenticated,
    )


def own_matches(
    listed: list[models.SessionInfo], label: list[str] | None, search: str | None
) -> list[models.SessionInfo]:
    """Leave out each session that is listed only because one that it spawned matches. A clean-up would delete it.

    `started_by` needs no such check, as a spawned session counts as started by whoever started its parent.
    """
    ancestors = {info.parent_session_id or info.metadata.get("spawned_by_session") for info in listed}
    return [
        info
        for info in listed
        if info.search_match != "child"
        and (not label or shows_match(info, "label", label))
        and (not search or info.session_id not in ancestors or shows_match(info, "q", search))
    ]


def shows_match(info: models.SessionInfo, name: str, value: Any) -> bool:
    """Whether the record itself shows that it passes a filter. The server also matches on what no record shows."""
    match name:
        case "label":
            return set(value) <= set(info.labels or ())
        case "q":
            texts = (info.name, info.agent_name, info.owner_name, info.owner_email, *(info.labels or ()))
            search = value.strip().lower()
            return info.session_id.startswith(search) or any(search in text.lower() for text in texts if text)
    return name == "parent" and info.parent_session_id == value
