"""Whether a turn has used up its `max_cost` or its `max_steps`."""

from __future__ import annotations

from beeuni_client import models

from ...events import Event
from ...types import Clock
from ..steps import Steps
from .ending import Ending
from .messages import is_complete, is_step
from .usage import Ledger, has_tokens

BILLING_LAG = 5.0
"""How long the server gets to bill a step that has no cost of its own."""
UNPRICED = Ending(
    "LIMIT",
    "max_cost cannot be kept: the model reports tokens and no cost, and the server has billed nothing for the turn."
    " Give the model prices in the runtime's settings, or use max_steps",
)


class Budget:
    def __init__(self, max_cost: float | None, max_steps: int | None, ledger: Ledger, clock: Clock) -> None:
        self._max_cost = max_cost
        self._max_steps = max_steps
        self._ledger = ledger
        self._clock = clock
        self._is_spent = False
        self._unpriced_steps = 0
        """How many the last check found."""
        self._unbilled_since: float | None = None

    @property
    def awaits_bill(self) -> bool:
        """Whether the cost is unknown, and may soon be known."""
        return self._unbilled_since is not None and self._clock.now() < self._unbilled_since + BILLING_LAG

    def wants_check(self, events: list[Event]) -> bool:
        """Take events that the ledger has had."""
        if any(isinstance(event, models.MessageUpdatedEvent) for event in events):
            self._is_spent = self._exceeded(0) is not None
            return self._is_spent or self._count_unpriced() > self._unpriced_steps
        # On pi a step looks like an answer until its tool call shows.
        return self._is_spent and any(isinstance(event, models.PartUpdatedEvent) for event in events)

    def check(self, further_steps: int = 0) -> Steps[Ending | None]:
        """Return the ending for a turn that would go on, if it may not."""
        self._unpriced_steps = self._count_unpriced()
        if self._unpriced_steps:
            yield from self._ledger.read_bill()
        if self._ledger.billed or not self._unpriced_steps:
            self._unbilled_since = None
        elif self._unbilled_since is None:
            self._unbilled_since = self._clock.now()
        is_unpriced = self._unbilled_since is not None and not self.awaits_bill
        ending = self._exceeded(further_steps) or (UNPRICED if is_unpriced else None)
        self._is_spent = ending is not None
        return ending

    def _exceeded(self, further_steps: int) -> Ending | None:
        if self._max_cost is not None and (cost := self._ledger.usage().cost) > self._max_cost:
            return Ending("LIMIT", f"the turn has cost {cost:g}, which is over max_cost={self._max_cost:g}")
        if self._max_steps is not None and sum(map(is_step, self._ledger.messages())) + further_steps > self._max_steps:
            return Ending("LIMIT", f"the turn needs more steps than max_steps={self._max_steps}")
        return None

    def _count_unpriced(self) -> int:
        infos = self._ledger.messages() if self._max_cost is not None else ()
        return sum(is_complete(info) and has_tokens(info) and not info.cost for info in infos)
