"""Putting a prompt in the inbox exactly once."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, BeeuniError
from ...turns import Receipt
from .. import checks, ids, retry
from ..steps import Steps, send
from .messages import escaped

if TYPE_CHECKING:
    from ..transfer.batch import Batch

# The server takes 12 MiB of JSON; the rest is for the request's other fields.
MAX_PROMPT_BYTES = 12 * 2**20 - 4096


@frozen
class Draft:
    """A prompt whose arguments are checked."""

    text: str
    model: models.ModelRef | None
    agent: str | None
    key: str | None
    files: Batch | None = None

    @classmethod
    def check(cls, prompt: str, model: str | None, agent: str | None, key: checks.Id | None) -> Draft:
        return cls(
            _within_limit(checks.text("prompt", prompt)),
            None if model is None else checks.model("model", model),
            checks.optional_text("agent", agent),
            None if key is None else ids.prompt_key(checks.idempotency_key(key)),
        )

    def followed_by(self, text: str) -> Draft:
        return evolve(self, text=_within_limit(f"{self.text}\n\n{text}"))

    def with_defaults(self, session: models.SessionInfo) -> Draft:
        """Name the stored choices outright, or the runtime falls back on those of its snapshot."""
        provider, _, model_id = (stored_model(session) or "").partition("/")
        stored = models.ModelRef(provider_id=provider, model_id=model_id) if provider and model_id else None
        return evolve(self, model=self.model or stored, agent=self.agent or session.agent_name)

    def address(
        self, project_id: str, session_id: str, newest: str | None, files: Sequence[models.FileInput] = ()
    ) -> Receipt:
        """Return the receipt as it stands before the server has answered."""
        message_id = ids.message_id(time.time(), newest)
        chosen = self.model or self.agent
        request = models.PromptCreate(
            client_message_id=self.key or message_id,
            message_id=message_id,
            parts=[models.TextInput(text=escaped(self.text)), *files],
            delivery="queue",
            overrides=models.PromptOverrides(model=self.model, agent=self.agent) if chosen else None,
        )
        return Receipt(
            project_id=project_id,
            session_id=session_id,
            prompt_id="",
            message_id=message_id,
            state="queued",
            after_message_id=newest,
            request=request.to_dict(),
        )


def _within_limit(prompt: str) -> str:
    if (size := len(prompt.encode())) > MAX_PROMPT_BYTES:
        raise ValueError(f"prompt is {size} bytes; the limit is {MAX_PROMPT_BYTES}")
    return prompt


def stored_model(session: models.SessionInfo) -> str | None:
    """Newer servers store it under the first key, and older ones under the second."""
    names = (session.metadata.get(key) for key in ("model", "opencode_model"))
    return next((name for name in names if isinstance(name, str) and "/" in name), None)


def post(receipt: Receipt) -> Call[models.PromptAccepted]:
    # With the time, a server that has an empty inbox does not wait 250 ms for prompts that were sent earlier.
    body = models.PromptCreate.from_dict({**receipt.request, "client_sent_at_ms": int(time.time() * 1000)})
    return api.create_prompt(receipt.project_id, receipt.session_id, body=body)


def find_row(inbox: models.Inbox, receipt: Receipt) -> models.QueuedPrompt | None:
    key = receipt.request["client_message_id"]
    return next((row for row in inbox.prompts if row.client_message_id == key), None)


def submit(unsent: Receipt, policy: retry.Policy, *, may_be_stored: bool = False) -> Steps[Receipt]:
    """Store the prompt, or join the one that has its key. An error gets a receipt if the prompt may be stored."""

    def attempt() -> Steps[Receipt]:
        nonlocal may_be_stored
        # Repeating the POST of a held row would lift the hold, so look first.
        if keyed or may_be_stored:
            inbox = yield from send(api.list_prompts(unsent.project_id, unsent.session_id))
            if row := find_row(inbox, unsent):
                is_own = not keyed or unsent.message_id in (row.message_id, row.wire_message_id)
                return _stored(unsent, row, is_own=is_own, may_have_run=keyed and row.state == "delivering")
        earlier, may_be_stored = may_be_stored, True
        try:
            accepted = yield from send(post(unsent))
        except ApiError as error:
            may_be_stored = earlier or retry.may_have_acted(error)
            raise
        joined = keyed and accepted.deduped and accepted.message_id != unsent.message_id
        return _stored(unsent, accepted, is_own=not joined, may_have_run=joined)

    keyed = unsent.request["client_message_id"] != unsent.message_id
    try:
        return (yield from retry.retrying(attempt, policy))
    except BeeuniError as error:
        if may_be_stored:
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
