"""A prompt before it is stored: its checked arguments, and the request that stores it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from beeuni_client import models

from ...turns import Receipt
from .. import checks, ids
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
    variant: str | None = None
    files: Batch | None = None

    @classmethod
    def check(
        cls, prompt: str, model: str | None, agent: str | None, variant: str | None, key: checks.Id | None
    ) -> Draft:
        return cls(
            _within_limit(checks.text("prompt", prompt)),
            None if model is None else checks.model("model", model),
            checks.optional_text("agent", agent),
            None if key is None else ids.prompt_key(checks.idempotency_key(key)),
            checks.optional_text("variant", variant),
        )

    def followed_by(self, text: str) -> Draft:
        return evolve(self, text=_within_limit(f"{self.text}\n\n{text}"))

    def with_defaults(self, session: models.SessionInfo) -> Draft:
        """Name the stored choices outright, or the runtime falls back on those of its snapshot."""
        provider, _, model_id = (stored_model(session) or "").partition("/")
        stored = models.ModelRef(provider_id=provider, model_id=model_id) if provider and model_id else None
        return evolve(self, model=self.model or stored, agent=self.agent or session.agent_name)

    def address(
        self, project_id: str, session_id: str, newest: str | None, now: float, files: Sequence[models.FileInput] = ()
    ) -> Receipt:
        """Return the receipt as it stands before the server has answered. `now` is the time since the epoch."""
        message_id = ids.message_id(now, newest, self.key)
        overrides = models.PromptOverrides(model=self.model, agent=self.agent, variant=self.variant)
        request = models.PromptCreate(
            client_message_id=self.key or message_id,
            message_id=message_id,
            parts=[models.TextInput(text=escaped(self.text)), *files],
            delivery="queue",
            overrides=overrides if overrides.to_dict() else None,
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


def is_keyed(receipt: Receipt) -> bool:
    """Whether the caller named the prompt, so that the same call again would join it."""
    return bool(receipt.request["client_message_id"] != receipt.request["message_id"])


def receipt_of_message(ids: tuple[str, str], message_id: str, row: models.QueuedPrompt | None) -> Receipt:
    """Return a receipt for someone else's prompt. Once it has left the inbox, its message's id must do for all."""
    key = row.client_message_id if row else message_id
    return Receipt(
        project_id=ids[0],
        session_id=ids[1],
        prompt_id=row.prompt_id if row else message_id,
        message_id=message_id,
        state="delivering",
        after_message_id=None,
        request=models.PromptCreate(client_message_id=key, message_id=message_id, parts=[]).to_dict(),
    )


def knows_its_key(receipt: Receipt) -> bool:
    return receipt.prompt_id != receipt.message_id
