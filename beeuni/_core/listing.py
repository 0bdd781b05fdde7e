"""Lists that come in pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias, TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ..errors import ApiError
from ..types import Page
from . import checks

T = TypeVar("T")
PageAt: TypeAlias = Callable[[str | None], Call[Page[T]]]

LARGEST_PAGE = 200
LONGEST_SEARCH = 200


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


def paged(call: Call[list[T]]) -> Call[Page[T]]:
    """Read the next cursor from the reply's header too."""
    return Call(
        call.operation,
        call.kwargs,
        lambda response: Page(call.parse(response), response.headers.get("x-next-cursor") or None),
        call.authenticated,
    )


def sessions(
    project_id: str,
    labels: Iterable[str] | None,
    search: str | None,
    started_by: Literal["me", "others", "automated"] | None,
    parent: checks.Id | None,
    scope: Literal["visible", "project"],
    limit: int,
) -> PageAt[models.SessionInfo]:
    if search is not None:
        checks.short_text("search", search, LONGEST_SEARCH)
    if started_by is not None:
        checks.choice("started_by", started_by, "me", "others", "automated")
    checks.choice("scope", scope, "visible", "project")
    label = None if labels is None else checks.labels(labels)
    parent_id = checks.optional_identifier("parent", parent)
    return lambda cursor: paged(
        api.list_sessions(
            project_id,
            limit=limit,
            cursor=cursor,
            label=label,
            q=search,
            started_by=started_by,
            parent=parent_id,
            scope=scope,
        )
    )
