# Generated from beeuni/_async/turn/transcript.py by `make generate`. Do not edit.
"""The newest messages of the conversation, kept fresh by reading as little as will do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from beeuni_client import api, models

from ..._core.turn import resume
from ..._core.turn.messages import is_complete, is_open, tool_calls
from ...types import Runtime
from ..http.transport import Transport

FIRST_PAGE, LARGEST_PAGE = 8, 200
# An aborted step may be completed after the next prompt and its first step are stored.
UNSETTLED_MESSAGES = 3


class RecentMessages:
    """The messages after `after_id`. Without one, those back to the prompt."""

    def __init__(self, after_id: str | None) -> None:
        self._after_id = after_id
        self.messages: list[models.Message] = []
        self.newest: models.MessageInfo | None = None

    def refresh(self, http: Transport, runtime: Runtime, prompt_ids: set[str], touched: set[str] | None = None) -> None:
        """`touched` has every message that events have named since the last read, so that no other is read again."""
        older = self.messages[: 1 - UNSETTLED_MESSAGES] or self.messages[:1]
        while touched is not None and len(older) < len(self.messages) and _is_final(older[-1], touched):
            older.append(self.messages[len(older)])
        while older and not older[-1].info.id:  # a message that could not be read may have no id
            older.pop()
        anchor = older.pop().info.id if older else None

        def is_far_enough(message: models.Message) -> bool:
            return message.info.id in (anchor, self._after_id) or (anchor is None and message.info.id in prompt_ids)

        new = len(touched - {message.info.id for message in self.messages}) if touched else 0
        expected = FIRST_PAGE if touched is None else len(self.messages) - len(older) + new
        if not (self.messages or self._after_id):
            expected += 1  # to see whether a session that was taken to be new has an earlier message
        limit = min(max(expected, 1), LARGEST_PAGE)
        fresh = read_back(http, runtime, is_far_enough, limit)
        if touched is None and anchor is None and len(fresh) >= limit and fresh[0].info.id in prompt_ids:
            # Only the message before a prompt shows whether it joined a turn under way.
            call = api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=1, before=fresh[0].info.id)
            fresh = (http.send(call)).messages + fresh
        self.newest = fresh[-1].info if fresh else None
        ids = [message.info.id for message in fresh]
        if anchor in ids:
            self.messages = older + fresh[ids.index(anchor) :]
        else:
            self.messages = fresh[ids.index(self._after_id) + 1 :] if self._after_id in ids else fresh


def _is_final(message: models.Message, touched: set[str]) -> bool:
    """Whether a message that others follow can no longer change."""
    if message.info.role == "user":
        return bool(message.parts)
    return is_complete(message.info) and message.info.id not in touched and not any(map(is_open, tool_calls(message)))


def read_back(
    http: Transport, runtime: Runtime, is_far_enough: Callable[[models.Message], bool], limit: int = FIRST_PAGE
) -> list[models.Message]:
    """Read pages from the newest back, until one has a message that is far enough. Oldest first."""
    pages: dict[str, list[models.Message]] = {}
    before = None
    while True:
        call = api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=limit, before=before)
        page = http.send(call)
        first = next((index for index, message in enumerate(page.messages) if message.info.id), None)
        if first is None or page.messages[first].info.id in pages:
            break
        limit, before = min(max(limit * 5, FIRST_PAGE), LARGEST_PAGE), page.messages[first].info.id
        pages[before] = page.messages[first:]
        if not page.has_more or any(map(is_far_enough, page.messages)):
            break
    return [message for messages in reversed(pages.values()) for message in messages]


def read_newest(http: Transport, runtime: Runtime, conversation: str, limit: int = 2) -> list[models.Message]:
    return (http.send(api.list_messages(runtime.sandbox_id, conversation, limit=limit))).messages


def read_resume_wait(http: Transport, runtime: Runtime, failed: models.Message) -> float:
    """Return the seconds after the failure within which the server's resume must show."""
    return resume.longest_wait(failed, read_back(http, runtime, partial(resume.is_before_window, failed)))
