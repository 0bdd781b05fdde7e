"""The end of the transcript, kept fresh by reading as little as will do."""

from __future__ import annotations

from collections.abc import Callable

from beeuni_client import api, models

from ...types import Runtime
from ..steps import Steps, send

FIRST_PAGE, LARGEST_PAGE = 8, 200
# An aborted step may be completed after the next prompt and its first step are stored.
UNSETTLED_MESSAGES = 3


class Tail:
    """The messages after `after_id`. Without one, those back to the prompt."""

    def __init__(self, after_id: str | None) -> None:
        self._after_id = after_id
        self.messages: list[models.Message] = []
        self.newest: models.MessageInfo | None = None

    def refresh(self, runtime: Runtime, is_prompt: Callable[[models.Message], bool]) -> Steps[None]:
        settled, unsettled = self.messages[:-UNSETTLED_MESSAGES], self.messages[-UNSETTLED_MESSAGES:]
        anchor = unsettled[0].info.id if unsettled else None

        def is_far_enough(message: models.Message) -> bool:
            return message.info.id in (anchor, self._after_id) or (anchor is None and is_prompt(message))

        fresh = yield from read_back(runtime, is_far_enough)
        self.newest = fresh[-1].info if fresh else None
        ids = [message.info.id for message in fresh]
        if anchor in ids:
            self.messages = settled + fresh[ids.index(anchor) :]
        else:
            self.messages = fresh[ids.index(self._after_id) + 1 :] if self._after_id in ids else fresh


def read_back(runtime: Runtime, is_far_enough: Callable[[models.Message], bool]) -> Steps[list[models.Message]]:
    """Read pages from the newest back, until one has a message that is far enough. Oldest first."""
    pages: dict[str, list[models.Message]] = {}
    limit, before = FIRST_PAGE, None
    while True:
        call = api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=limit, before=before)
        page = yield from send(call)
        if not page.messages or page.messages[0].info.id in pages:
            break
        limit, before = min(limit * 5, LARGEST_PAGE), page.messages[0].info.id
        pages[before] = page.messages
        if not page.has_more or any(map(is_far_enough, page.messages)):
            break
    return [message for messages in reversed(pages.values()) for message in messages]
