"""What a caller asks of a turn besides its answer."""

from __future__ import annotations

import math

from attrs import evolve, frozen

from ...budgets import Budget
from ...errors import TurnError
from .. import checks
from ..permissions.policy import Policy
from .draft import Draft
from .output_type import OutputReader


@frozen(kw_only=True)
class Terms:
    output: OutputReader | None = None
    max_cost: float | Budget | None = None
    max_steps: int | None = None
    policy: Policy | None = None
    outer_budget: Budget | None = None
    """One that holds beside the call's own `max_cost`."""

    @classmethod
    def check(
        cls,
        output_type: object,
        max_cost: float | Budget | None = None,
        max_steps: int | None = None,
        on_permission: object = None,
    ) -> Terms:
        if isinstance(max_cost, bool) or not isinstance(max_cost, int | float | Budget | None):
            raise checks.wrong_type("max_cost", "a number or a Budget", max_cost)
        if isinstance(max_cost, int | float) and not 0 <= max_cost < math.inf:
            raise ValueError(f"max_cost must be 0 or more, or None for no limit, not {max_cost}")
        return cls(
            output=None if output_type is None else OutputReader.check(output_type),
            max_cost=max_cost,
            max_steps=None if max_steps is None else checks.count("max_steps", max_steps, 1_000_000),
            policy=on_permission if isinstance(on_permission, Policy) else None,
        )

    @property
    def has_budget(self) -> bool:
        return self.max_cost is not None or self.max_steps is not None

    @property
    def shared_budgets(self) -> list[Budget]:
        return [each for each in (self.max_cost, self.outer_budget) if isinstance(each, Budget)]

    def within(self, budget: Budget) -> Terms:
        return evolve(self, max_cost=budget) if self.max_cost is None else evolve(self, outer_budget=budget)

    def check_unspent(self) -> None:
        """Raise if a shared budget has nothing left for a prompt or a boot."""
        for budget in self.shared_budgets:
            if budget.is_spent:
                raise TurnError(f"{budget!r} is spent, so nothing was started", code="LIMIT")

    def apply_to(self, draft: Draft) -> Draft:
        return draft.followed_by(self.output.instruction) if self.output else draft
