"""Whether an idempotency key is being used again for another prompt. The server would ignore the new text."""

from __future__ import annotations

from attrs import evolve

from beeuni_client import models

from ...errors import ApiError
from ...turns import Receipt
from .draft import is_keyed
from .messages import PLACEHOLDER

# What the SDK and the server put after the caller's text. Stored prompts have these words, so they must stay.
TYPE_INSTRUCTION = "\n\nYour final message must be only one JSON value"
ATTACHMENT = '<file path="/workspace/uploads/'
# The inbox may show only a text's start, and so does the log for a very long one.
SHORTEST_CUT = 1000
LONGEST_SAVED_BYTES = 256_000


def is_joined(receipt: Receipt) -> bool:
    """Whether the key that this call has just sent may have named another call's prompt."""
    return is_keyed(receipt) and bool(receipt.message_id != receipt.request["message_id"])


def check_row(receipt: Receipt, row: models.QueuedPrompt) -> None:
    """Raise if the inbox's prompt has another text than this call's receipt for it."""
    text = row.full_text or row.text or ""
    _check(receipt, text, may_be_cut=not row.full_text)


def check_message(receipt: Receipt, message: models.Message) -> None:
    """The same for the prompt's message in the transcript."""
    text = next((part.text for part in message.parts if isinstance(part, models.TextPart)), "")
    _check(receipt, text, may_be_cut=len(_sent_text(receipt).encode()) > LONGEST_SAVED_BYTES)


def _check(receipt: Receipt, stored: str, *, may_be_cut: bool) -> None:
    if not stored or stored == PLACEHOLDER:  # its parts are yet to be stored, or the first prompt was withdrawn
        return
    if not _sent_text(receipt):  # whoever stored the receipt has left the text out
        return
    first, second = _callers_text(stored), _callers_text(_sent_text(receipt))
    if may_be_cut and len(first) >= SHORTEST_CUT:
        shown = len(first) - len(TYPE_INSTRUCTION)  # the cut may have left the start of those words
        first, second = first[:shown], second[:shown]
    if first == second:
        return
    error = ApiError(
        f"this idempotency key was first used for another prompt ({stored.strip():.80}), so this one was not sent;"
        " give it a key of its own",
        code="IDEMPOTENCY_KEY_REUSED",
    )
    error.receipt = evolve(receipt, request={**receipt.request, "parts": [models.TextInput(text=stored).to_dict()]})
    raise error


def _sent_text(receipt: Receipt) -> str:
    return next((str(part.get("text", "")) for part in receipt.request["parts"]), "")


def _callers_text(text: str) -> str:
    return text.partition(ATTACHMENT)[0].rsplit(TYPE_INSTRUCTION, 1)[0].strip()
