"""Whether a turn has used up its `max_cost` or its `max_steps`."""

from __future__ import annotations

from beeuni_client import models

from ...events import Event
from ...turns import Receipt
from . import ending, timing
from .ending import Ending
from .terms import Terms
from .usage import Ledger


class TurnBudget:
    def __init__(self, terms: Terms, receipt: Receipt, ledger: Ledger) -> None:
        self._max_cost = terms.max_cost
        self._shared = terms.shared_budgets
        self._max_steps = terms.max_steps
        self._receipt = receipt
        self._ledger = ledger
        self._is_spent = False
        self._unpriced_steps = 0
        """How many the last check found."""
        self._unbilled_since: float | None = None

    @property
    def is_shared(self) -> bool:
        """Whether other turns depend on what this one has cost, however it ends."""
        return bool(self._shared)

    def count_unpriced(self) -> int:
        """Count the steps whose cost only the server's bill can show."""
        if self._max_cost is None:
            return 0
        tally = self._ledger.tally()
        # A reply that was cut reports nothing either, so that counts only while no other has shown a cost.
        return tally.unpriced + (0 if tally.usage.cost else tally.unreported)

    def needs_bill(self) -> bool:
        """Whether such a step has finished since the last verdict."""
        return self.count_unpriced() > self._unpriced_steps

    def awaits_bill(self, now: float) -> bool:
        """Whether the cost is unknown, and may soon be known."""
        return self._unbilled_since is not None and now < self._unbilled_since + timing.BILLING_LAG

    def wants_check(self, events: list[Event]) -> bool:
        """Take events that the ledger has had."""
        if any(isinstance(event, models.MessageUpdatedEvent) for event in events):
            self._is_spent = self._exceeded(0) is not None
            return self._is_spent
        # On pi a step looks like an answer until its tool call shows.
        return self._is_spent and any(isinstance(event, models.PartUpdatedEvent) for event in events)

    def verdict(self, now: float, further_steps: int = 0) -> Ending | None:
        """Return the ending for a turn that would go on, if it may not. The bill must be freshly read."""
        self._unpriced_steps = self.count_unpriced()
        if self._ledger.billed or not self._unpriced_steps:
            self._unbilled_since = None
        elif self._unbilled_since is None:
            self._unbilled_since = now
        is_unpriced = self._unbilled_since is not None and not self.awaits_bill(now)
        verdict = self._exceeded(further_steps) or (ending.UNPRICED if is_unpriced else None)
        self._is_spent = verdict is not None
        return verdict

    def _exceeded(self, further_steps: int) -> Ending | None:
        limit, cost = self._max_cost, self._ledger.usage().cost
        for budget in self._shared:
            budget._on_turn(self._receipt.session_id, self._receipt.request["client_message_id"], cost)
        for budget in self._shared:
            if budget.is_spent:
                return ending.over_shared_budget(budget.spent, budget.limit)
        if isinstance(limit, int | float) and cost > limit:
            return ending.over_cost(cost, limit)
        if self._max_steps is not None and self._ledger.tally().steps_begun + further_steps > self._max_steps:
            return ending.over_steps(self._max_steps)
        return None
