"""What `session.poll` says of a turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Literal, Self

from attrs import Factory, evolve, frozen

from beeuni_client import models

from ._values import Value
from .errors import TurnError
from .turns import OutputT, TurnResult


@frozen
class TurnStatus(Value, Generic[OutputT]):
    """Where a turn stands now."""

    state: Literal["queued", "running", "needs_input", "done", "failed", "unknown"]
    """`"unknown"` means that only waking the sandbox could tell, which `wait` does."""
    result: TurnResult[OutputT] | None = None
    """The answer, once it is `"done"`."""
    error: TurnError | None = None
    """What `wait` would raise: why it has `"failed"`, or a `HELD` or `PROVIDER_WAIT` that delays it."""
    permissions: list[models.PermissionAsk] = Factory(list)
    """The open permission asks, while it `"needs_input"`."""
    questions: list[models.QuestionAsk] = Factory(list)
    """The open questions, likewise."""

    def _with_argument(self, read: Callable[[Any], Any]) -> Self:
        return evolve(self, result=self.result and self.result._with_argument(read))
