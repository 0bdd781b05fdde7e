"""What a caller has said about how to wait for a turn."""

from __future__ import annotations

import math
from typing import Self

from attrs import frozen

from ..._core import checks
from ..._core.turn.decide import Limits
from ..._core.turn.terms import Terms
from ...budgets import Budget
from .handlers import AsyncHandlers, AsyncPermissionHandler, AsyncQuestionHandler


@frozen
class AsyncTurnOptions:
    handlers: AsyncHandlers
    terms: Terms
    timeout: float
    limits: Limits

    @classmethod
    def check(
        cls,
        *,
        output_type: object,
        max_cost: float | Budget | None,
        max_steps: int | None,
        on_permission: AsyncPermissionHandler | None,
        on_question: AsyncQuestionHandler | None,
        timeout: checks.Seconds | None,
        ready_timeout: checks.Seconds,
        recovery_grace: checks.Seconds,
    ) -> Self:
        """Takes the arguments of `Session.run`, and raises for one that is wrong."""
        return cls(
            AsyncHandlers(on_permission, on_question),
            Terms.check(output_type, max_cost, max_steps, on_permission),
            math.inf if timeout is None else checks.seconds("timeout", timeout),
            Limits(checks.seconds("ready_timeout", ready_timeout), checks.seconds("recovery_grace", recovery_grace)),
        )
