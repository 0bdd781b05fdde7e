# Generated from beeuni/_async/resources/history.py by `make generate`. Do not edit.
"""Reading a conversation backwards, a page at a time."""

from __future__ import annotations

from itertools import chain

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core.sessions.listing import Cursors, paged
from ...errors import ApiError
from ...types import Page, Runtime
from ..http.transport import Transport

PAGE = 100
LARGE_PAGE = 500
"""For the rest of a long conversation, as requests are scarcer than bytes."""
NEWEST = 10


def page(runtime: Runtime, child: str | None, before: str | None, limit: int = PAGE) -> Call[Page[models.Message]]:
    return paged(api.list_history(runtime.sandbox_id, child or runtime.runtime_session_id, limit=limit, before=before))


def whole(http: Transport, runtime: Runtime, child: str | None, newest: Page[models.Message]) -> list[models.Message]:
    pages, cursors = [newest.items], Cursors()
    cursors.note(newest.next_cursor)
    limit = LARGE_PAGE
    while not cursors.exhausted:
        before = cursors.take()
        try:
            older = http.send(page(runtime, child, before, limit))
        except ApiError as error:
            if error.code != "RESPONSE_TOO_LARGE" or limit == PAGE:
                raise
            limit = PAGE
            older = http.send(page(runtime, child, before, limit))
        cursors.note(older.next_cursor)
        pages.append(older.items)
    return _joined(pages)


class Window:
    """The newest messages of a conversation, with no hole. A step that fails changes nothing."""

    def __init__(self, runtime: Runtime, child: str | None) -> None:
        self._runtime = runtime
        self._child = child
        self.messages: list[models.Message] = []
        self.status: models.Status | None = None
        self.cursors = Cursors()

    def refresh(self, http: Transport) -> None:
        """Read back from the newest message until it meets what is known."""
        # The status first, so that `idle` never comes with an unfinished transcript.
        statuses = http.send(api.get_statuses(self._runtime.sandbox_id))
        known = {message.info.id: index for index, message in enumerate(self.messages)}
        pages: list[list[models.Message]] = []
        cursors = Cursors()
        while True:
            fresh = http.send(page(self._runtime, self._child, cursors.take(), PAGE if pages else NEWEST))
            cursors.note(fresh.next_cursor)
            pages.append(fresh.items)
            if cursors.exhausted or not known or any(message.info.id in known for message in fresh.items):
                break
        messages = _joined(pages)
        if messages and not cursors.exhausted and messages[0].info.id in known:
            messages = self.messages[: known[messages[0].info.id]] + messages
        else:
            self.cursors = cursors
        self.messages = messages
        self.status = statuses.get(self._child or self._runtime.runtime_session_id) or models.Status(type="idle")

    def extend(self, http: Transport) -> None:
        """Add the page before the messages that are loaded."""
        if not self.cursors.exhausted:
            older = http.send(page(self._runtime, self._child, self.cursors.take()))
            self.cursors.note(older.next_cursor)
            self.messages = _joined([self.messages, older.items])


def _joined(newest_first: list[list[models.Message]]) -> list[models.Message]:
    unique: dict[str, models.Message] = {}
    for message in chain.from_iterable(reversed(newest_first)):
        unique.setdefault(message.info.id, message)
    return list(unique.values())
