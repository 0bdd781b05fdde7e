"""What one message of the transcript is."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from beeuni_client import models

RECOVERY_PREFIX = "[auto-recovery]"
"""Begins the prompt with which the server resumes a turn."""
PLACEHOLDER = "[withdrawn] This message was sent in error. Do nothing, use no tool, and reply with the one word OK."
"""Stands in for the prompt when its request is repeated only to learn an id."""
REPAIR_PREFIX = "[repair "
"""Begins the prompt that asks for a valid answer. Its number and the id of the turn's own prompt follow."""
REPAIR = re.compile(rf"{re.escape(REPAIR_PREFIX)}(\d) of ([^\s\]]+)\]")
REPORTED_SUBAGENT = re.compile(r'^<task id="([^"]+)"|^<session-id>([^<]+)</session-id>', re.MULTILINE)
CONVERSATION_PREFIX = "ses_"


class Repair(NamedTuple):
    number: int
    prompt_id: str


def is_step(info: models.MessageInfo) -> bool:
    return info.role == "assistant" and info.summary is not True


def is_complete(info: models.MessageInfo) -> bool:
    if info.time.completed is not None:
        return True
    return info.time.created is None and bool(info.finish or info.error)  # it has no times at all


def is_unmarked(step: models.Message) -> bool:
    """Whether the step is over, and does not say why. On pi an answer and a reply that was cut both look so."""
    info = step.info
    return is_step(info) and is_complete(info) and not (info.finish or info.error or tool_calls(step))


def is_under_same_prompt(later: models.Message, step: models.Message) -> bool:
    return is_step(later.info) and later.info.parent_id == step.info.parent_id


def is_typed(message: models.Message) -> bool:
    """Whether this is a prompt in someone's own words, as against a message that the runtime wrote."""
    written = (part for part in message.parts if not isinstance(part, models.CompactionPart))
    return message.info.role == "user" and any(not getattr(part, "synthetic", False) for part in written)


def is_recovery(message: models.Message) -> bool:
    return _opening(message).startswith(RECOVERY_PREFIX)


def repair_of(message: models.Message) -> Repair | None:
    found = REPAIR.match(_opening(message))
    return Repair(int(found[1]), found[2]) if found else None


def _opening(prompt: models.Message) -> str:
    texts = (part.text for part in prompt.parts if isinstance(part, models.TextPart))
    return next(texts, "") if prompt.info.role == "user" else ""


def escaped(prompt: str) -> str:
    """Put a space before a prompt that would pass for the server's or the SDK's own. Nothing else marks those."""
    return f" {prompt}" if prompt.startswith((RECOVERY_PREFIX, PLACEHOLDER)) or REPAIR.match(prompt) else prompt


def compaction_request(message: models.Message) -> models.CompactionPart | None:
    return next((part for part in message.parts if isinstance(part, models.CompactionPart)), None)


def tool_calls(message: models.Message) -> list[models.ToolPart]:
    return [part for part in message.parts if isinstance(part, models.ToolPart)]


def is_open(call: models.ToolPart) -> bool:
    return call.state.status in ("pending", "running")


def subagent_of(part: object) -> str | None:
    """Return the id of the conversation or session that a tool call has started."""
    child = (part.state.metadata or {}).get("sessionId") if isinstance(part, models.ToolPart) else None
    return child if isinstance(child, str) else None


def is_session(subagent: str) -> bool:
    """Whether the subagent's id names a session of its own, and not a conversation in its parent's runtime."""
    return not subagent.startswith(CONVERSATION_PREFIX)


def reported_subagents(message: models.Message) -> set[str]:
    """Return the background subagents whose reports this message brings."""
    if message.info.role != "user":
        return set()
    texts = (part.text for part in message.parts if isinstance(part, models.TextPart) and part.synthetic)
    return {found[1] or found[2] for text in texts for found in REPORTED_SUBAGENT.finditer(text)}


def unreported_subagents(messages: Iterable[models.Message]) -> set[str]:
    """Return the background subagents that these messages start, and that have not reported back in them."""
    started: set[str] = set()
    for message in messages:
        if started:
            started -= reported_subagents(message)
        for call in tool_calls(message):
            if (child := subagent_of(call)) and (call.state.metadata or {}).get("background") is True:
                started.add(child)
    return started
