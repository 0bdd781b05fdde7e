"""Puts a prompt in the inbox exactly once."""

from __future__ import annotations

import time

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core.http import retry
from ..._core.turn.draft import is_keyed
from ..._core.turn.keys import check_row
from ..._core.turn.prompt import find_row
from ...errors import ApiError, BeeuniError
from ...turns import Receipt
from ..http.transport import AsyncTransport


def post(receipt: Receipt) -> Call[models.PromptAccepted]:
    # With the time, a server that has an empty inbox does not wait 250 ms for prompts that were sent earlier.
    body = models.PromptCreate.from_dict({**receipt.request, "client_sent_at_ms": int(time.time() * 1000)})
    return api.create_prompt(receipt.project_id, receipt.session_id, body=body)


async def submit(
    http: AsyncTransport,
    unsent: Receipt,
    policy: retry.Policy,
    *,
    may_be_stored: bool = False,
    may_be_held: bool = True,
) -> Receipt:
    """Store the prompt, or join the one that has its key. An error gets a receipt if the prompt may be stored."""

    async def attempt() -> Receipt:
        nonlocal may_be_stored
        # Repeating the POST of a held row would lift the hold, so look first.
        if (keyed and may_be_held) or may_be_stored:
            inbox = await http.send(api.list_prompts(unsent.project_id, unsent.session_id))
            if row := find_row(inbox, unsent):
                is_own = not keyed or unsent.message_id in (row.message_id, row.wire_message_id)
                stored = _stored(unsent, row, is_own=is_own, may_have_run=keyed and row.state == "delivering")
                if not is_own:
                    check_row(stored, row)
                return stored
        earlier, may_be_stored = may_be_stored, True
        try:
            accepted = await http.send(post(unsent))
        except ApiError as error:
            may_be_stored = earlier or retry.may_have_acted(error)
            raise
        joined = keyed and accepted.deduped and accepted.message_id != unsent.message_id
        return _stored(unsent, accepted, is_own=not joined, may_have_run=joined)

    keyed = is_keyed(unsent)
    try:
        return await http.retry(attempt, policy)
    except BeeuniError as error:
        if may_be_stored and not error.receipt:
            error.receipt = evolve(unsent, after_message_id=None) if keyed else unsent
        error.retryable = is_mendable(error) and (keyed or not may_be_stored)
        raise


def is_mendable(error: BeeuniError) -> bool:
    """Whether a call that fails so may work later. It does not say that a repeat is safe."""
    return error.retryable or (isinstance(error, ApiError) and retry.is_transient(error))


def took_files(unsent: Receipt, stored: Receipt) -> bool:
    return bool(stored.request["parts"] == unsent.request["parts"])


def _stored(
    unsent: Receipt, row: models.PromptAccepted | models.QueuedPrompt, *, is_own: bool, may_have_run: bool
) -> Receipt:
    if not is_own:
        # This call's uploads are about to be deleted, so a repeat of the request must not name them.
        unsent = evolve(unsent, request={**unsent.request, "parts": unsent.request["parts"][:1]})
    after = None if may_have_run else unsent.after_message_id
    return evolve(unsent, prompt_id=row.prompt_id, message_id=row.message_id, state=row.state, after_message_id=after)
