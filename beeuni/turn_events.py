"""What iterating over a turn yields. `str(event)` is one line for a log, with any control character spelled out."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import define

from beeuni_client import models

from ._values import Value
from .turns import Usage

LONGEST_QUOTE = 200


@define
class TurnText(Value):
    """More of a step's text. It is provisional: `result.text` is the answer."""

    text: str
    part_id: str
    type: Literal["text"] = "text"
    offset: int = 0
    """Where `text` starts in its part, in Python characters. After a `TurnDiscard`, the part starts over at 0."""

    def __str__(self) -> str:
        return f"text {_quoted(self.text)}"


@define
class TurnReasoning(Value):
    """More of the model's reasoning."""

    text: str
    part_id: str
    type: Literal["reasoning"] = "reasoning"
    offset: int = 0
    """As in `TurnText`."""

    def __str__(self) -> str:
        return f"reasoning {_quoted(self.text)}"


@define
class TurnDiscard(Value):
    """The runtime dropped a part whose text you have seen, for example to call the model again."""

    part_id: str
    type: Literal["discard"] = "discard"

    def __str__(self) -> str:
        return f"discard {_quoted(self.part_id)}"


@define
class TurnTool(Value):
    """A tool call reached a new `part.state.status`. A subagent shows as a call to the `task` tool."""

    part: models.ToolPart
    type: Literal["tool"] = "tool"

    def __str__(self) -> str:
        state = self.part.state
        subject = next((value for value in (state.input or {}).values() if isinstance(value, str)), None)
        details = [_quoted(text) for text in (subject, state.error) if text]
        return " ".join(["tool", _word(self.part.tool), _word(state.status), *details])


@define
class TurnOutput(Value):
    """More of a running tool's output, such as a command's. The call's last `TurnTool` has what the model is given."""

    text: str
    part_id: str
    """The `part.id` of the call's `TurnTool` events."""
    type: Literal["output"] = "output"

    def __str__(self) -> str:
        return f"output {_quoted(self.text)}"


PartEvent: TypeAlias = TurnText | TurnReasoning | TurnDiscard | TurnTool | TurnOutput


@define
class TurnSubagent(Value):
    """One of a subagent's events. Only the stream shows these, and not for a subagent with a session of its own."""

    subagent_id: str
    """Its conversation, which `session.history(child=...)` reads."""
    event: PartEvent
    type: Literal["subagent"] = "subagent"

    def __str__(self) -> str:
        return f"subagent {_word(self.subagent_id)} {self.event}"


@define
class TurnPermission(Value):
    """The agent or a subagent asks for a permission. It comes once, before the handler sees it."""

    ask: models.PermissionAsk
    type: Literal["permission"] = "permission"

    def __str__(self) -> str:
        subject = self.ask.command or " ".join(self.ask.patterns)
        return f"permission {_word(self.ask.permission)} {_quoted(subject)}"


@define
class TurnQuestion(Value):
    """The agent or a subagent asks questions. It comes once, before the handler sees it."""

    ask: models.QuestionAsk
    type: Literal["question"] = "question"

    def __str__(self) -> str:
        return " ".join(["question", *(_quoted(each.question) for each in self.ask.questions)])


@define
class TurnAnswered(Value):
    """An ask no longer waits: someone has answered it, here or elsewhere, or its turn has ended."""

    ask_id: str
    type: Literal["answered"] = "answered"

    def __str__(self) -> str:
        return f"answered {_quoted(self.ask_id)}"


@define
class TurnRetry(Value):
    """The model's provider failed, and the runtime waits to call it again."""

    status: models.Status
    type: Literal["retry"] = "retry"

    def __str__(self) -> str:
        return f"retry {_quoted(self.status.message or '')}"


@define
class TurnUsage(Value):
    """What the turn has used so far, with its subagents. The last one is `result().usage`."""

    usage: Usage
    type: Literal["usage"] = "usage"

    def __str__(self) -> str:
        usage = self.usage
        return f"usage steps={usage.steps} input={usage.input_tokens} output={usage.output_tokens} cost={usage.cost:g}"


TurnEvent: TypeAlias = PartEvent | TurnSubagent | TurnPermission | TurnQuestion | TurnAnswered | TurnRetry | TurnUsage
"""What `for event in turn` yields."""


def _quoted(text: str) -> str:
    return repr(text[:LONGEST_QUOTE]) + ("..." if len(text) > LONGEST_QUOTE else "")


def _word(name: str) -> str:
    """The agent chooses even the names of tools."""
    return name if name.isidentifier() else _quoted(name)
