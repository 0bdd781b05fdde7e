"""The prompts that wait for their turn."""

from __future__ import annotations

import builtins
import re
import time
from collections.abc import Iterable, Mapping
from typing import Literal

import attrs

import beeuni
from beeuni_client import api, models

from ..._core import checks, ids
from ..._core.turn.messages import escaped
from ..group import AsyncSessionGroup
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef

MOST_PARTS = 64


class AsyncPrompts(AsyncSessionGroup):
    """The session's inbox. Prompts go to the agent one turn at a time. Each call may raise `ApiError`."""

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef) -> None:
        super().__init__(http, sandbox.ids)
        self._sandbox = sandbox

    async def create(
        self,
        parts: str | Iterable[beeuni.PromptPart],
        *,
        client_message_id: checks.Id | None = None,
        message_id: str | None = None,
        model: str | None = None,
        agent: str | None = None,
        variant: str | None = None,
        placement: Literal["transcript", "composer"] | None = None,
    ) -> models.PromptAccepted:
        """Store a prompt in one request, without waiting for the sandbox. For a receipt, use `session.send`.

        Args:
            parts: Text, or up to 64 parts: strings, input models, or their dicts.
            client_message_id: Up to 128 characters that make a repeat safe. Default is a new key.
            message_id: The proposed id of its message. By default the server chooses, and the prompt then fails
                while a rewind is staged.
            model: `"provider/model"` for this prompt. The handle's `set_model` does not apply.
            agent: The agent for this prompt.
            variant: A preset of the model, such as a reasoning effort.
            placement: `"composer"` sorts after all others; `"transcript"` may interrupt the running turn.
        """
        proposed = ids.message_id(time.time(), None) if message_id is None else checks.text("message_id", message_id)
        if not re.fullmatch(r"msg_[0-9a-f]{12}[A-Za-z0-9]{14}", proposed):
            raise ValueError("message_id must be msg_, 12 hex digits, and 14 letters or digits")
        key = checks.optional_identifier("client_message_id", client_message_id) or proposed
        overrides = models.PromptOverrides(
            model=None if model is None else checks.model("model", model),
            agent=checks.optional_text("agent", agent),
            variant=checks.optional_text("variant", variant),
        )
        body = models.PromptCreate(
            client_message_id=checks.short_text("client_message_id", key, 128),
            message_id=proposed,
            parts=_parts(parts),
            overrides=overrides if overrides.to_dict() else None,
            remint_on_delivery=message_id is None or None,
            placement=None if placement is None else checks.choice("placement", placement, "transcript", "composer"),
        )
        memory = await self._sandbox.recall(self._http)
        memory.own_turns.on_sent(key, None)
        return await self._http.send(api.create_prompt(*self._ids, body=body))

    async def list(self) -> builtins.list[models.QueuedPrompt]:
        """List the first 200 undelivered prompts, in order. A failed one stays until it is retried or deleted."""
        return (await self._http.send(api.list_prompts(*self._ids))).prompts

    async def edit(self, prompt_id: checks.Id, text: str) -> models.QueuedPrompt:
        """Replace a waiting prompt's text, and keep its files. Status 409 once it is with the agent."""
        body = models.PromptEdit(text=escaped(checks.text("text", text)))
        return await self._http.send(api.edit_prompt(*self._row(prompt_id), body=body))

    async def delete(self, prompt_id: checks.Id) -> models.RemovedPrompt:
        """Withdraw a prompt, by its id or its message's, and return it. Status 409 once it is with the agent."""
        return (await self._http.send(api.delete_prompt(*self._row(prompt_id)))).removed

    async def retry(self, prompt_id: checks.Id) -> models.QueuedPrompt:
        """Send a failed prompt again, or a waiting one next. Lifts a hold. Status 404 once it is with the agent."""
        return await self._http.send(api.retry_prompt(*self._row(prompt_id), body={}))

    async def hold(self, held: bool = True) -> builtins.list[models.QueuedPrompt]:
        """End the running turn and hold the inbox, or release the inbox with False. Returns the prompts that wait.

        A new prompt, a retry or 24 hours releases it too.
        """
        body = models.Hold(held=checks.flag("held", held))
        memory = await self._sandbox.recall(self._http)
        memory.on_hold_changed()
        return (await self._http.send(api.hold_prompts(*self._ids, body=body))).prompts

    async def turns(self) -> models.TurnLog:
        """Read which turn is running, which ended last, and the recent failures."""
        return await self._http.send(api.get_turns(*self._ids))

    def _row(self, prompt_id: checks.Id) -> tuple[str, str, str]:
        return *self._ids, checks.identifier("prompt_id", prompt_id)


def _parts(given: str | Iterable[beeuni.PromptPart]) -> list[models.PromptInput]:
    if isinstance(given, Mapping | bytes) or not isinstance(given, Iterable):
        raise checks.wrong_type("parts", "a string or a list", given)
    parts = [_checked(_as_input(part)) for part in ([given] if isinstance(given, str) else given)]
    if not 1 <= len(parts) <= MOST_PARTS:
        raise ValueError(f"parts must have from 1 to {MOST_PARTS} items, not {len(parts)}")
    return parts


def _as_input(part: beeuni.PromptPart) -> models.PromptInput:
    from beeuni_client.models.prompt_create import read_parts

    if isinstance(part, str):
        return models.TextInput(text=part)
    if isinstance(part, models.TextInput | models.FileInput | models.AgentInput):
        return part
    if not isinstance(part, Mapping):
        raise checks.wrong_type("each of parts", "a string, an input model or a dict", part)
    try:
        model = read_parts(part)
    except (KeyError, ValueError):
        raise ValueError("each dict in parts needs a type (text, file or agent) and its fields") from None
    if unknown := part.keys() - {field.name for field in attrs.fields(type(model))}:
        raise ValueError(f"a dict in parts has the unknown field {unknown.pop()!r}")
    return model


def _checked(part: models.PromptInput) -> models.PromptInput:
    if isinstance(part, models.TextInput):
        return attrs.evolve(part, text=escaped(checks.text("each text in parts", part.text)))
    if isinstance(part, models.FileInput):
        return attrs.evolve(part, attachment_id=checks.optional_identifier("attachment_id", part.attachment_id))
    return part
