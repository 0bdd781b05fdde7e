"""What iterating over a turn yields."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import define

from beeuni_client import models

from ._values import Value


@define
class TurnText(Value):
    """More of a step's text. It is provisional: `result.text` is the answer."""

    text: str
    part_id: str
    type: Literal["text"] = "text"
    offset: int = 0
    """Where `text` starts in its part, in Python characters. After a `TurnDiscard`, the part starts over at 0."""


@define
class TurnReasoning(Value):
    """More of the model's reasoning."""

    text: str
    part_id: str
    type: Literal["reasoning"] = "reasoning"
    offset: int = 0
    """As in `TurnText`."""


@define
class TurnDiscard(Value):
    """The runtime dropped a part whose text you have seen, for example to call the model again."""

    part_id: str
    type: Literal["discard"] = "discard"


@define
class TurnTool(Value):
    """A tool call reached a new `part.state.status`. A subagent shows as a call to the `task` tool."""

    part: models.ToolPart
    type: Literal["tool"] = "tool"


@define
class TurnPermission(Value):
    """The agent or a subagent asks for a permission. It comes once, before the handler sees it."""

    ask: models.PermissionAsk
    type: Literal["permission"] = "permission"


@define
class TurnQuestion(Value):
    """The agent or a subagent asks questions. It comes once, before the handler sees it."""

    ask: models.QuestionAsk
    type: Literal["question"] = "question"


@define
class TurnRetry(Value):
    """The model's provider failed, and the runtime waits to call it again."""

    status: models.Status
    type: Literal["retry"] = "retry"


TurnEvent: TypeAlias = TurnText | TurnReasoning | TurnDiscard | TurnTool | TurnPermission | TurnQuestion | TurnRetry
"""What `for event in turn` yields."""
