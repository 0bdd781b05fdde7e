"""Following a stored prompt through the inbox, to the message that it becomes. The server may replace its id."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, NotFoundError
from ...turns import Receipt
from ..steps import Steps, send
from . import submit
from .ending import HELD, WITHDRAWN, Ending
from .messages import PLACEHOLDER

T = TypeVar("T")

LONGEST_INBOX = 200


class PromptTracker:
    def __init__(self, receipt: Receipt) -> None:
        self._receipt = receipt
        self._ids = receipt.project_id, receipt.session_id
        self.own = {receipt.message_id}
        """The ids that the prompt's message has had."""
        self.foreign: set[str | None] = set()
        """User messages that are known not to be the prompt's."""
        self.other_prompts: set[str] = set()
        """Those of them that the inbox has listed, so that someone sent them."""
        self.row: models.QueuedPrompt | None = None
        self.delivered = False
        """Whether the server has confirmed that the prompt left the inbox for the runtime."""
        self.may_have_waited = receipt.state != "queued"
        """Whether anyone had the time to delete the row."""
        self.placeholder: models.PromptAccepted | models.QueuedPrompt | None = None
        """The row that `identify` has made in place of a deleted prompt, until it is taken back."""
        self.deletions_under_way = 0
        self._inbox: list[models.QueuedPrompt] = []

    @property
    def is_waiting(self) -> bool:
        """Whether the row is in the inbox, and not yet on its way to the runtime."""
        return self.row is not None and self.row.state != "delivering"

    @property
    def may_be_queued(self) -> bool:
        return self.row is not None or len(self._inbox) >= LONGEST_INBOX or self.deletions_under_way > 0

    def read_inbox(self) -> Steps[Ending | None]:
        inbox = yield from send(api.list_prompts(*self._ids))
        row = submit.find_row(inbox, self._receipt)
        if row and row.prompt_id != self._receipt.prompt_id:  # only a deletion frees a key for another row
            self.row, self.placeholder = None, row if row.text == PLACEHOLDER else None
            return WITHDRAWN
        self._inbox, self.row = inbox.prompts, row
        self.other_prompts.update(other.message_id for other in inbox.prompts if other is not row)
        self.foreign |= self.other_prompts
        if row is None:
            return None
        self.own.add(row.message_id)
        self.may_have_waited |= self.is_waiting
        if row.state == "failed":
            return Ending("FAILED", f"the prompt could not be delivered: {row.last_error or 'no reason given'}")
        return HELD if row.reason == "held" else None

    def identify(self, message_ids: Iterable[str | None]) -> Steps[Ending | None]:
        """Learn whether one of these is the prompt under a new id. The inbox must be freshly read.

        Only a repeat of the POST tells. The server ignores a repeat's content, but stores it if the prompt was
        deleted, so the repeat carries a placeholder.
        """
        candidates = set(message_ids) - self.own - self.foreign - {None}
        if self.row or self.deletions_under_way or not candidates:
            return None
        if any(row.reason == "held" for row in self._inbox):
            return HELD  # a new row would lift the hold
        body = models.PromptCreate(
            client_message_id=self._receipt.request["client_message_id"],
            message_id=self._receipt.request["message_id"],
            parts=[models.TextInput(text=PLACEHOLDER)],
            remint_on_delivery=True,  # which also keeps it from making a staged rewind final
            delivery="queue",
        )
        reply = yield from send(api.create_prompt(*self._ids, body=body))
        if reply.prompt_id != self._receipt.prompt_id:
            self.placeholder = None if reply.deduped else reply
            return WITHDRAWN
        self.own.add(reply.message_id)
        self.foreign |= candidates - self.own
        self.delivered = not self.may_be_queued
        return None

    def server_time(self) -> Steps[float]:
        """Return the server's clock in epoch ms, to compare the runtime's times with. This machine's may be off."""
        observed_at = (yield from send(api.list_prompts(*self._ids))).observed_at
        return (observed_at.timestamp() if observed_at else time.time()) * 1000


def delete_row(project_id: str, session_id: str, prompt_id: str) -> Steps[bool]:
    """Return False if the row has gone to the runtime."""
    try:
        yield api.delete_prompt(project_id, session_id, prompt_id)
    except ApiError as error:
        if error.status not in (404, 409):
            raise
        return False
    return True


def waiting_rows(project_id: str, session_id: str) -> Steps[list[models.QueuedPrompt]]:
    inbox = yield from if_served(api.list_prompts(project_id, session_id))
    return inbox.prompts if inbox else []


def if_served(call: Call[T]) -> Steps[T | None]:
    """An older server has no inbox and no log of turns."""
    try:
        return (yield from send(call))
    except NotFoundError:
        return None
