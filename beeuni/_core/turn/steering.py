"""Where a prompt that comes during a turn is fed into that turn, and gets none of its own."""

from __future__ import annotations

from itertools import takewhile

from beeuni_client import models

from ...errors import ApiError
from ...turns import Receipt
from .. import ids
from .activity import is_live

BUSY = "another turn is under way, and on this server a prompt would join it"


def session_busy() -> ApiError:
    error = ApiError(
        f"{BUSY}, so this one was not stored. Send it later, or use run(), which waits", code="SESSION_BUSY"
    )
    error.retryable = True
    return error


def is_at_work(inbox: models.Inbox, log: models.TurnLog) -> bool:
    return bool(log.turns) or any(map(is_live, inbox.prompts))


def is_message_of(receipt: Receipt, message_id: str | None) -> bool:
    """Whether the id is one that a call with the receipt's key has proposed. The server may have replaced that."""
    key = receipt.request["client_message_id"]
    return message_id is not None and (message_id == key or ids.is_made_from(key, message_id))


def may_steer(row: models.QueuedPrompt) -> bool:
    """Some servers that can steer still let a prompt wait, and any may fall back on that."""
    return is_live(row) and row.delivery != "queue" and not row.steer_fallback


def would_join(row: models.QueuedPrompt, inbox: models.Inbox, log: models.TurnLog) -> bool:
    """Whether another prompt's turn runs, or begins before this one's. `log` was read after `inbox`."""
    running = {turn.message_id for turn in log.turns} - {None}
    if running & {row.message_id, row.wire_message_id} or not may_steer(row):
        return False
    earlier = takewhile(lambda other: other.prompt_id != row.prompt_id, inbox.prompts)
    return bool(running) or any(map(is_live, earlier))
