# Generated from beeuni/_async/resources/listing.py by `make generate`. Do not edit.
"""Reads pages of a project's sessions, and makes sure that the server has applied each filter."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, TypeAlias

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.threads import Work
from ..._core import checks
from ..._core.sessions import older
from ..._core.sessions.listing import own_matches, paged, shows_match
from ...types import Page
from ..http.transport import Transport

PageAt: TypeAlias = Callable[[Transport, str | None], Work[Page["models.SessionInfo"]]]

LONGEST_SEARCH = 200


def sessions(
    project_id: str,
    labels: Iterable[str] | None,
    search: str | None,
    started_by: Literal["me", "others", "automated"] | None,
    parent: checks.Id | None,
    scope: Literal["visible", "project"],
    limit: int,
) -> PageAt:
    if search is not None:
        checks.short_text("search", search, LONGEST_SEARCH)
    if started_by is not None:
        checks.choice("started_by", started_by, "me", "others", "automated")
    checks.choice("scope", scope, "visible", "project")
    label = None if labels is None else checks.labels(labels)
    parent_id = checks.optional_identifier("parent", parent)
    filters: dict[str, Any] = {"label": label, "q": search, "started_by": started_by, "parent": parent_id}
    unproven = {name: value for name, value in filters.items() if value}

    def page_at(http: Transport, cursor: str | None) -> Page[models.SessionInfo]:
        request = partial(api.list_sessions, project_id, scope=scope)
        page = http.send(paged(request(limit=limit, cursor=cursor, **filters)))
        for name, value in list(unproven.items()):
            if not all(shows_match(info, name, value) for info in page.items):
                _require_filter(http, request, name, value, page.items[0])
                del unproven[name]
        return Page(own_matches(page.items, label, search), page.next_cursor)

    return page_at


def _require_filter(
    http: Transport,
    request: Callable[..., Call[list[models.SessionInfo]]],
    name: str,
    value: Any,
    listed: models.SessionInfo,
) -> None:
    """Ask with a value that excludes a session just listed. A server that ignores the filter lists sessions still."""
    if name == "started_by":
        others = http.send(request(started_by="me" if value == "others" else "others"))
        is_ignored = listed.session_id in (info.session_id for info in others)
    else:
        unused = str(uuid.uuid4())
        is_ignored = bool(http.send(request(limit=1, **{name: [unused] if name == "label" else unused})))
    if is_ignored:
        argument = {"label": "labels", "q": "search"}.get(name, name)
        raise older.too_old(f"{argument}=", "it lists every session, whether or not it matches")
