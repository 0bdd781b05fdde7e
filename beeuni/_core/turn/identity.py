"""Finding the message that a prompt became. The server may replace its id, and texts may be alike."""

from __future__ import annotations

from beeuni_client import api, models

from ...errors import ApiError
from ...turns import Receipt
from ..steps import Steps, send
from . import submit
from .extent import Ending, is_real_prompt

LONGEST_INBOX = 200
HELD = Ending("HELD", "someone holds the session's queue; wait again once it is released")
WITHDRAWN = Ending("WITHDRAWN", "the prompt was deleted before it ran")


class Identity:
    def __init__(self, receipt: Receipt) -> None:
        self._receipt = receipt
        self.own = {receipt.message_id}
        self.foreign: set[str | None] = set()
        """User messages that are known to be other prompts."""
        self.row: models.QueuedPrompt | None = None
        self.delivered = False
        """Whether the server has confirmed that the prompt left the inbox for the runtime."""
        self._inbox: list[models.QueuedPrompt] = []
        self.resent: models.PromptAccepted | models.QueuedPrompt | None = None
        """A row that a repeat of the POST made by accident, until it is taken back."""
        self._repeat_unanswered = False
        self.withdrawing = 0
        self.may_have_waited = receipt.state != "queued"
        """Whether anyone had the time to delete the row."""

    @property
    def may_be_queued(self) -> bool:
        return self.row is not None or len(self._inbox) >= LONGEST_INBOX or self.withdrawing > 0

    @property
    def is_in_doubt(self) -> bool:
        """Whether the row is still listed, or a repeat's reply was lost, so that nobody knows what it did."""
        return self.row is not None or self._repeat_unanswered

    def is_prompt(self, message: models.Message) -> bool:
        if message.info.id in self.own:
            return True
        # Only the server writes a part that is nothing but a reference to this row's folder.
        folder = f"/.beeuni-inbox/{self._receipt.prompt_id}/"
        references = (part.text for part in message.parts[1:] if isinstance(part, models.TextPart))
        return message.info.role == "user" and any(t.startswith("<file path=") and folder in t for t in references)

    def read_inbox(self) -> Steps[Ending | None]:
        inbox = yield from send(api.list_prompts(self._receipt.project_id, self._receipt.session_id))
        self._inbox, self.row = inbox.prompts, submit.find_row(inbox, self._receipt)
        self.foreign.update(row.message_id for row in inbox.prompts if row is not self.row)
        if self.row is None:
            return None
        if self._repeat_unanswered and self._is_new(self.row):
            self.resent = self.row
            return WITHDRAWN
        self.own.add(self.row.message_id)
        self.may_have_waited |= self.row.state != "delivering"
        if self.row.state == "failed":
            return Ending("FAILED", f"the prompt could not be delivered: {self.row.last_error or 'no reason given'}")
        return HELD if self.row.reason == "held" else None

    def ask_server(self, messages: list[models.Message]) -> Steps[Ending | None]:
        """Learn whether one of `messages` is the prompt under a new id. The inbox must be freshly read.

        This repeats the POST, which sends a deleted prompt anew, so it is the last resort.
        """
        candidates = {message.info.id for message in messages if is_real_prompt(message)} - self.own - self.foreign
        if self.row or self.withdrawing or not (candidates or self._repeat_unanswered):
            return None
        if any(row.reason == "held" for row in self._inbox):
            return HELD
        in_doubt, self._repeat_unanswered = self._repeat_unanswered, True
        reply = yield from send(submit.post(self._receipt))
        self._repeat_unanswered = False
        if not reply.deduped or (in_doubt and self._is_new(reply)):
            self.resent = reply
            self.foreign |= candidates - {reply.message_id}
            return WITHDRAWN
        self.own.add(reply.message_id)
        self.foreign |= candidates - self.own
        self.delivered = not self.may_be_queued
        return None

    def _is_new(self, row: models.PromptAccepted | models.QueuedPrompt) -> bool:
        return row.prompt_id != self._receipt.prompt_id

    def delete_row(self, prompt_id: str) -> Steps[bool]:
        """Return False if the row has gone to the runtime."""
        try:
            yield api.delete_prompt(self._receipt.project_id, self._receipt.session_id, prompt_id)
        except ApiError as error:
            if error.status not in (404, 409):
                raise
            return False
        return True
