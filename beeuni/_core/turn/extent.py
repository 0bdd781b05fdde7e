"""Which messages of the transcript make up a turn, and how that turn ended."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from attrs import Factory, define

from beeuni_client import models

from ...errors import TurnErrorCode

RECOVERY_PREFIX = "[auto-recovery]"
# The runtime's words for a refusal that ends the turn. One that gives feedback lets the model go on.
REFUSAL = re.compile(r"rejected permission(?!.*feedback)|dismissed this question", re.IGNORECASE | re.DOTALL)


class Ending(NamedTuple):
    code: TurnErrorCode | None
    reason: str = ""


ANSWERED = Ending(None)


@define
class Extent:
    messages: list[models.Message] = Factory(list)
    """The prompt's message and all that belongs to it. Empty until the prompt is found."""
    later: list[models.Message] = Factory(list)
    """Other turns' messages after the last of those."""

    @property
    def overtaken(self) -> bool:
        """Whether the agent has gone on to another prompt, which proves that this turn is over."""
        return any(message.info.role == "assistant" for message in self.later)


def find_turn(transcript: list[models.Message], is_prompt: Callable[[models.Message], bool]) -> Extent:
    extent = Extent()
    owned: dict[str | None, bool] = {}
    inside = False
    for message in transcript:
        if message.info.role == "assistant":
            ours = owned.get(message.info.parent_id, inside)
        elif message.parts or is_prompt(message):
            inside = is_prompt(message) or (inside and _continues(extent.messages, message))
            ours = owned[message.info.id] = inside
        else:
            continue  # its parts are stored a moment later, and only they tell what it is
        if ours:
            extent.messages.append(message)
            extent.later.clear()
        elif extent.messages:
            extent.later.append(message)
    return extent


def is_real_prompt(message: models.Message) -> bool:
    """Whether someone wrote this message, as against the runtime or the server."""
    written = (part for part in message.parts if not isinstance(part, models.CompactionPart))
    return message.info.role == "user" and any(not getattr(part, "synthetic", False) for part in written)


def is_step(info: models.MessageInfo) -> bool:
    return info.role == "assistant" and info.summary is not True


def text_of(message: models.Message) -> str:
    parts = (part for part in message.parts if isinstance(part, models.TextPart))
    return "".join(part.text for part in parts if not part.synthetic and not part.ignored)


def answer_text(messages: list[models.Message]) -> str:
    return next((text_of(message) for message in reversed(messages) if is_step(message.info)), "")


def ending_of(messages: list[models.Message], *, refused: bool = False) -> Ending | None:
    """How a turn ended if nothing follows `messages`, or None if they stop short of any ending."""
    last = messages[-1]
    info = last.info
    if info.role != "assistant" or info.time.completed is None:
        return None
    if info.error:
        return ending_for(info.error)
    if not is_step(info):
        return ending_of(messages[:-2], refused=refused) if len(messages) > 2 else None
    if info.finish == "length":
        return Ending("OUTPUT_LIMIT", "the model reached its output limit")
    if info.finish in ("content-filter", "error"):
        return Ending("FAILED", f"the model stopped with {info.finish!r}")
    tools = [part for part in last.parts if isinstance(part, models.ToolPart)]
    if any(part.state.error and (refused or REFUSAL.search(part.state.error)) for part in tools):
        return Ending("DECLINED", "an ask was refused, which ended the turn")
    if info.finish == "tool-calls" or _ends_in_tool_call(last):
        return None
    if info.finish is None and not text_of(last):
        return Ending("ABORTED", "the turn was aborted while the runtime waited for the model")
    return ANSWERED


def ending_for(error: models.AgentError) -> Ending:
    if error.name == "MessageAbortedError":
        return Ending("ABORTED", "the turn was aborted")
    code: TurnErrorCode = "OUTPUT_LIMIT" if error.name == "MessageOutputLengthError" else "FAILED"
    return Ending(code, f"{error.name}: {error.data.message}" if error.data and error.data.message else error.name)


def _ends_in_tool_call(message: models.Message) -> bool:
    # Some providers say "stop" after a call. Text after it shows a tool that the provider ran itself.
    content = [part for part in message.parts if isinstance(part, models.TextPart | models.ToolPart)]
    return bool(content) and isinstance(content[-1], models.ToolPart)


def _compaction(message: models.Message) -> models.CompactionPart | None:
    return next((part for part in message.parts if isinstance(part, models.CompactionPart)), None)


def _continues(turn: list[models.Message], message: models.Message) -> bool:
    """Whether a user message that is not the prompt's carries on its turn."""
    if request := _compaction(message):
        return bool(request.auto)
    request = _compaction(turn[-2]) if len(turn) > 2 and not turn[-1].info.error else None
    # After an overflow the runtime repeats the prompt in place of a synthetic message.
    if request and (request.overflow or not is_real_prompt(message)):
        return True
    resumes = not is_real_prompt(message) or text_of(message).startswith(RECOVERY_PREFIX)
    return resumes and ending_of(turn) != ANSWERED
