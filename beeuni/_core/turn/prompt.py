"""Follows a stored prompt through the inbox, to the message that it becomes. The server may replace its id."""

from __future__ import annotations

from collections.abc import Iterable

from beeuni_client import models

from ...turns import Receipt
from . import ending
from .draft import knows_its_key
from .ending import Ending
from .messages import PLACEHOLDER

LONGEST_INBOX = 200


class PromptTracker:
    def __init__(self, receipt: Receipt) -> None:
        self._receipt = receipt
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
        """The row that asking for the prompt's id has made in place of a deleted prompt."""
        self._deletions_under_way = 0
        self._inbox: list[models.QueuedPrompt] = []

    @property
    def is_waiting(self) -> bool:
        """Whether the row is in the inbox, and not yet on its way to the runtime."""
        return self.row is not None and self.row.state != "delivering"

    @property
    def may_be_queued(self) -> bool:
        return self.row is not None or len(self._inbox) >= LONGEST_INBOX or self._deletions_under_way > 0

    @property
    def is_inbox_held(self) -> bool:
        return any(row.reason == "held" for row in self._inbox)

    def row_with(self, key: str) -> models.QueuedPrompt | None:
        """Return another prompt's row, from the last read of the inbox."""
        return next((row for row in self._inbox if row.client_message_id == key), None)

    def learn_from(self, other: PromptTracker) -> None:
        self.own |= other.own
        self.foreign |= other.foreign

    def on_inbox(self, inbox: models.Inbox) -> Ending | None:
        row = find_row(inbox, self._receipt)
        if row and row.prompt_id != self._receipt.prompt_id:  # only a deletion frees a key for another row
            self.row = None
            self.placeholder = row if row.text == PLACEHOLDER else None
            return ending.WITHDRAWN
        self._inbox = inbox.prompts
        self.row = row
        self.other_prompts.update(other.message_id for other in inbox.prompts if other is not row)
        self.foreign |= self.other_prompts
        if row is None:
            return None
        self.own.add(row.message_id)
        self.may_have_waited |= self.is_waiting
        if row.state == "failed":
            return ending.undelivered(row.last_error)
        return ending.HELD if row.reason == "held" else None

    def on_running(self) -> None:
        self.row = None

    def on_other_turn(self, prompt_id: str | None) -> None:
        """A step answers this prompt. That cannot be ours while ours still waits."""
        if self.is_waiting:
            self.foreign.add(prompt_id)

    def begin_deletion(self) -> None:
        """While the row may be being deleted, asking for the prompt's id would store a placeholder."""
        self._deletions_under_way += 1

    def cancel_deletion(self) -> None:
        self._deletions_under_way -= 1

    def candidates(self, message_ids: Iterable[str | None]) -> set[str | None]:
        """Return those that may be the prompt under a new id, if the server can be asked about that now."""
        if self.row or self._deletions_under_way or not knows_its_key(self._receipt):
            return set()
        return set(message_ids) - self.own - self.foreign - {None}

    def repeat(self) -> models.PromptCreate:
        """Return the request that asks for the prompt's id. Only a repeat of its POST does.

        The server ignores a repeat's content, but stores it if the prompt was deleted, so it carries a placeholder.
        """
        return models.PromptCreate(
            client_message_id=self._receipt.request["client_message_id"],
            message_id=self._receipt.request["message_id"],
            parts=[models.TextInput(text=PLACEHOLDER)],
            remint_on_delivery=True,  # which also keeps it from making a staged rewind final
            delivery="queue",
        )

    def on_repeat(self, reply: models.PromptAccepted, candidates: set[str | None]) -> Ending | None:
        if reply.prompt_id != self._receipt.prompt_id:
            self.placeholder = None if reply.deduped else reply
            return ending.WITHDRAWN
        self.own.add(reply.message_id)
        self.foreign |= candidates - self.own
        self.delivered = not self.may_be_queued
        return None


def find_row(inbox: models.Inbox, receipt: Receipt) -> models.QueuedPrompt | None:
    key = receipt.request["client_message_id"] if knows_its_key(receipt) else None
    return next((row for row in inbox.prompts if row.client_message_id == key), None)
