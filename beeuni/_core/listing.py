"""Lists that come in pages."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ..errors import ApiError
from ..types import Page
from . import checks, older
from .steps import Steps, send

T = TypeVar("T")
PageAt: TypeAlias = Callable[[str | None], Steps[Page[T]]]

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
    filters: dict[str, Any] = {"label": label, "q": search, "started_by": started_by, "parent": parent_id}
    unproven = {name: value for name, value in filters.items() if value}

    def page_at(cursor: str | None) -> Steps[Page[models.SessionInfo]]:
        request = partial(api.list_sessions, project_id, scope=scope)
        page = yield from send(paged(request(limit=limit, cursor=cursor, **filters)))
        for name, value in list(unproven.items()):
            if not all(_shows_match(info, name, value) for info in page.items):
                yield from _require_filter(request, name, value, page.items[0])
                del unproven[name]
        return Page(_own_matches(page.items, label, search), page.next_cursor)

    return page_at


def _own_matches(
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
        and (not label or _shows_match(info, "label", label))
        and (not search or info.session_id not in ancestors or _shows_match(info, "q", search))
    ]


def _shows_match(info: models.SessionInfo, name: str, value: Any) -> bool:
    """Whether the record itself shows that it passes a filter. The server also matches on what no record shows."""
    match name:
        case "label":
            return set(value) <= set(info.labels or ())
        case "q":
            texts = (info.name, info.agent_name, info.owner_name, info.owner_email, *(info.labels or ()))
            search = value.strip().lower()
            return info.session_id.startswith(search) or any(search in text.lower() for text in texts if text)
    return name == "parent" and info.parent_session_id == value


def _require_filter(
    request: Callable[..., Call[list[models.SessionInfo]]], name: str, value: Any, listed: models.SessionInfo
) -> Steps[None]:
    """Ask with a value that excludes a session just listed. A server that ignores the filter lists sessions still."""
    if name == "started_by":
        others = yield from send(request(started_by="me" if value == "others" else "others"))
        is_ignored = listed.session_id in (info.session_id for info in others)
    else:
        unused = str(uuid.uuid4())
        is_ignored = bool((yield from send(request(limit=1, **{name: [unused] if name == "label" else unused}))))
    if is_ignored:
        argument = {"label": "labels", "q": "search"}.get(name, name)
        raise older.too_old(f"{argument}=", "it lists every session, whether or not it matches")
