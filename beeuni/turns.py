"""The values that a turn takes and gives."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from attrs import asdict, define, field, fields, frozen

from beeuni_client import models

RECEIPT_VERSION = 1


@frozen(kw_only=True)
class Receipt:
    """Names a prompt that was sent, so that any process can wait for its answer.

    It holds the prompt's text and no credential. Store it as JSON with `to_dict()`.
    """

    project_id: str
    """The project."""
    session_id: str
    """The session."""
    prompt_id: str
    """The inbox row. Empty if an error left it unknown whether the prompt was stored; `wait` then sees to that."""
    message_id: str
    """The id of the prompt's message when it was stored. The server may replace it."""
    state: models.PromptState
    """The row's state when it was stored."""
    after_message_id: str | None
    """A message that is older than the prompt's, to bound the search for it."""
    request: dict[str, Any] = field(repr=False, hash=False)
    """The request as JSON. It holds the key, and is sent if `prompt_id` is empty."""

    def to_dict(self) -> dict[str, Any]:
        """Return a form that `json.dumps` takes, and that every later release reads."""
        return {"version": RECEIPT_VERSION, **asdict(self)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Receipt:
        """Read what `to_dict()` returned. Raises `ValueError` if it is incomplete or from a later release."""
        if not isinstance(data, Mapping):
            raise TypeError(f"a receipt is read from a dict, not {type(data).__name__}; json.loads it first")
        if data.get("version", RECEIPT_VERSION) != RECEIPT_VERSION:
            raise ValueError(f"this receipt has format version {data['version']!r}; upgrade beeuni to read it")
        names = [attribute.name for attribute in fields(cls)]
        if missing := [name for name in ("version", *names) if name not in data]:
            raise ValueError(f"this is not a whole receipt: it lacks {', '.join(missing)}")
        models.PromptCreate.from_dict(data["request"])
        return cls(**{name: copy.deepcopy(data[name]) for name in names})


@frozen
class TurnResult:
    """What a turn produced."""

    text: str
    """The answer: the text of the turn's last step that has any, without reasoning or subagents' text."""
    messages: list[models.Message] = field(repr=False)
    """The prompt's message and every step of the answer, oldest first."""
    receipt: Receipt
    """The prompt's receipt."""


@frozen
class Reject:
    """Refuses a permission with a reason. The model reads it and goes on; a bare `"reject"` ends the turn.

    On pi the model goes on too, but is not told the reason.
    """

    reason: str
    """What to tell the model."""


PermissionDecision: TypeAlias = Literal["once", "always", "reject"] | Reject
"""An answer to a permission ask."""
Answers: TypeAlias = Sequence[str | Sequence[str]]
"""The answers to an ask: for each of its questions a label or free text, or a list of them."""


@define
class TurnText:
    """More of the answer's text. It is provisional: `result.text` is the answer."""

    text: str
    part_id: str
    type: Literal["text"] = "text"


@define
class TurnReasoning:
    """More of the model's reasoning."""

    text: str
    part_id: str
    type: Literal["reasoning"] = "reasoning"


@define
class TurnDiscard:
    """The runtime dropped a part whose text you have seen, for example to call the model again."""

    part_id: str
    type: Literal["discard"] = "discard"


@define
class TurnTool:
    """A tool call reached a new `part.state.status`. A subagent shows as a call to the `task` tool."""

    part: models.ToolPart
    type: Literal["tool"] = "tool"


@define
class TurnPermission:
    """The agent or a subagent asks for a permission. It comes once, before the handler sees it."""

    ask: models.PermissionAsk
    type: Literal["permission"] = "permission"


@define
class TurnQuestion:
    """The agent or a subagent asks questions. It comes once, before the handler sees it."""

    ask: models.QuestionAsk
    type: Literal["question"] = "question"


@define
class TurnRetry:
    """The model's provider failed, and the runtime waits to call it again."""

    status: models.Status
    type: Literal["retry"] = "retry"


TurnEvent: TypeAlias = TurnText | TurnReasoning | TurnDiscard | TurnTool | TurnPermission | TurnQuestion | TurnRetry
"""What `for event in turn` yields."""
