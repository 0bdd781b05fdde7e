"""The values that a turn takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeAlias

from attrs import evolve, field, frozen

from beeuni_client import models

from ._values import Value, users_json

if TYPE_CHECKING:  # type checkers bring this module with them
    from typing_extensions import TypeForm, TypeVar

    OutputT = TypeVar("OutputT", covariant=True, default=Any)
else:
    from typing import TypeVar

    OutputT, TypeForm = TypeVar("OutputT", covariant=True), type

OutputType: TypeAlias = TypeForm[OutputT]
"""In a union, even with None, mypy would not read `A | B` or `Literal["a"]` as a type."""
UNTYPED: Any = None


@frozen(kw_only=True)
class Receipt(Value):
    """Names a prompt that was sent, so that any process can wait for its answer.

    It holds the prompt's text and no credential. Store it as JSON with `to_dict()`.
    """

    project_id: str
    """The project."""
    session_id: str
    """The session."""
    prompt_id: str
    """The prompt's id in the inbox. Empty if an error left it unknown whether it was stored; `wait` sees to that."""
    message_id: str
    """The id of the prompt's message when it was stored. The server may replace it."""
    state: models.PromptState
    """The prompt's state in the inbox when it was stored."""
    after_message_id: str | None
    """A message that is older than the prompt's, to bound the search for it."""
    request: dict[str, Any] = field(repr=False, hash=False)
    """The request as JSON. It holds the idempotency key, and is sent if `prompt_id` is empty."""

    _version = 1

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict()` returned. Raises `ValueError` if it is damaged or from a later release."""
        receipt = super().from_dict(data)
        models.PromptCreate.from_dict(receipt.request)
        return receipt


@frozen(kw_only=True)
class Usage(Value):
    """What a turn used, with its subagents and repairs. No token is in two of the counts. Values add up."""

    input_tokens: int = 0
    """Read by the model, and not from the provider's cache."""
    output_tokens: int = 0
    """Written by the model, apart from reasoning."""
    reasoning_tokens: int = 0
    """Spent on reasoning."""
    cache_read_tokens: int = 0
    """Read from the provider's cache."""
    cache_write_tokens: int = 0
    """Written to it."""
    cost: float = 0.0
    """The runtime's estimate, from its prices for the model. `session.model_usage()` has what was billed.

    A newer server's runtime makes none, so there this is 0 unless `max_cost` has the bill read, at a request a step.
    """
    steps: int = 0
    """How many steps have finished. A step is one reply of the model."""

    def __add__(self, other: Usage) -> Usage:
        if not isinstance(other, Usage):
            return NotImplemented
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            reasoning_tokens=self.reasoning_tokens + other.reasoning_tokens,
            cache_read_tokens=self.cache_read_tokens + other.cache_read_tokens,
            cache_write_tokens=self.cache_write_tokens + other.cache_write_tokens,
            cost=round(self.cost + other.cost, 12),  # so that 0.1 and 0.2 are not over a limit of 0.3
            steps=self.steps + other.steps,
        )

    def __radd__(self, other: Literal[0]) -> Usage:
        """Let `sum` start from its 0."""
        return self if other == 0 else NotImplemented


@frozen
class TurnResult(Value, Generic[OutputT]):
    """What a turn produced."""

    text: str
    """The answer: the text of the turn's last step that has any, without reasoning or subagents' text.

    If the runtime called the model again after a finished answer, that answer comes first, then a blank line.
    """
    messages: list[models.Message] = field(repr=False)
    """The prompt's message and every step of the answer, oldest first."""
    receipt: Receipt
    """The prompt's receipt."""
    usage: Usage = field(factory=Usage, kw_only=True)
    """Its tokens, cost and steps."""
    denied: list[models.PermissionAsk] = field(factory=list, kw_only=True, repr=False)
    """The permission asks that this call's handler refused."""
    output: OutputT = field(default=None, kw_only=True, repr=False, metadata={"to_json": users_json})
    """The answer as a value of `output_type`. None without one, and on an error's `result`."""

    _version = 1

    @property
    def session_id(self) -> str:
        """The session in which the turn ran."""
        return self.receipt.session_id

    @property
    def tool_calls(self) -> list[models.ToolPart]:
        """The agent's tool calls in order, without its subagents'."""
        return [part for message in self.messages for part in message.parts if isinstance(part, models.ToolPart)]

    def _with_argument(self, read: Callable[[Any], Any]) -> Self:
        return self if self.output is None else evolve(self, output=read(self.output))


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
