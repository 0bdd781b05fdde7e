"""What a caller asks of a turn besides its answer, and holding the turn to that after each check."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from ...events import Event
from ...turns import Receipt
from ...types import Clock
from .. import checks
from ..output_type import InvalidOutputError, OutputReader
from ..policy import Policy
from ..steps import Steps
from .budget import UNPRICED, Budget
from .ending import ANSWERED, Ending
from .guard import Guard
from .messages import is_complete
from .repair import MOST_REPAIRS, Repairs
from .schedule import Schedule
from .state import TurnState
from .usage import Ledger

if TYPE_CHECKING:
    from .submit import Draft

LONGEST_EVENT_LAG = 2.0


@frozen(kw_only=True)
class Terms:
    output: OutputReader | None = None
    max_cost: float | None = None
    max_steps: int | None = None
    policy: Policy | None = None

    @classmethod
    def check(
        cls,
        output_type: object,
        max_cost: float | None = None,
        max_steps: int | None = None,
        on_permission: object = None,
    ) -> Terms:
        if isinstance(max_cost, bool) or not isinstance(max_cost, int | float | None):
            raise checks.wrong_type("max_cost", "a number", max_cost)
        if max_cost is not None and not 0 <= max_cost < math.inf:
            raise ValueError(f"max_cost must be 0 or more, or None for no limit, not {max_cost}")
        return cls(
            output=None if output_type is None else OutputReader.check(output_type),
            max_cost=max_cost,
            max_steps=None if max_steps is None else checks.count("max_steps", max_steps, 1_000_000),
            policy=on_permission if isinstance(on_permission, Policy) else None,
        )

    def apply_to(self, draft: Draft) -> Draft:
        return draft.followed_by(self.output.instruction) if self.output else draft


class Review:
    """Decides after each check whether to abort the turn, and whether an ending stands."""

    def __init__(self, terms: Terms, receipt: Receipt, state: TurnState, schedule: Schedule, clock: Clock) -> None:
        self.ledger = Ledger(state)
        self.output: Any = None
        self._state = state
        self._schedule = schedule
        self._clock = clock
        self._reader = terms.output
        self.repairs = Repairs(receipt, state, clock)
        self._guard = Guard(terms.policy, state) if terms.policy else None
        has_budget = terms.max_cost is not None or terms.max_steps is not None
        self._budget = Budget(terms.max_cost, terms.max_steps, self.ledger, clock) if has_budget else None
        self._has_aborted = False
        self._ended_at: float | None = None

    def on_events(self, events: list[Event]) -> None:
        self.ledger.on_events(events)
        wishes = [each.wants_check(events) for each in (self._guard, self._budget) if each]
        if any(wishes) and not self._has_aborted:
            self._schedule.at_once()

    def while_under_way(self, abort: Callable[[Ending], Steps[bool]]) -> Steps[None]:
        """`abort` returns False if the turn cannot be aborted just now."""
        state, self._ended_at = self._state, None
        if self._has_aborted or not state.turn.messages:
            return
        ending = self._unguarded()
        if self._budget and not ending and self._would_go_on():
            yield from self.ledger.read_subagents(is_over=False)
            ending = yield from self._budget.check()
            if self._budget.awaits_bill:
                self._schedule.within(1)
        if ending and (yield from abort(ending)):
            self._has_aborted = True
            self._schedule.at_once()

    def at_end(self, ending: Ending, *, is_asleep: bool = False) -> Steps[Ending | None]:
        """Return the ending that the caller gets, or None if the turn needs another check."""
        if not ending.is_final:
            return ending
        self._ended_at = self._ended_at or self._clock.now()
        may_wait = self._schedule.is_stream_healthy and self._clock.now() < self._ended_at + LONGEST_EVENT_LAG
        if self._guard and may_wait and self._guard.events_lag:
            self._schedule.after_read(0.1)
            return None
        yield from self.ledger.read_subagents(is_over=True, is_asleep=is_asleep)
        if (ending := self._unguarded() or ending) != ANSWERED:
            return ending
        verdict = (yield from self._check_price()) or ANSWERED
        if self._budget and self._budget.awaits_bill and self.ledger.usage().steps > 1:
            self._schedule.after_read(1)
            return None
        return (yield from self._read_output(is_asleep)) if verdict == ANSWERED else verdict

    def _would_go_on(self) -> bool:
        state, last = self._state, self._state.turn.messages[-1].info
        is_being_closed = last.finish and not is_complete(
            last
        )  # OpenCode gives a step its cost a moment before its end
        return bool(state.background_subagents) or not (is_being_closed or state.shown_ending() == ANSWERED)

    def _unguarded(self) -> Ending | None:
        return self._guard.verdict(self.ledger.subagents) if self._guard else None

    def _check_price(self) -> Steps[Ending | None]:
        """A turn that went on at an unknown cost fails, whether or not it was quick enough to escape the abort."""
        is_unpriced = self._budget and (yield from self._budget.check()) == UNPRICED
        return UNPRICED if is_unpriced and self.ledger.usage().steps > 1 else None

    def _read_output(self, is_asleep: bool) -> Steps[Ending | None]:
        if self._reader is None:
            return ANSWERED
        try:
            self.output = self._reader.read(self._state.text(ANSWERED))
        except InvalidOutputError as error:
            problem = str(error)
        else:
            return ANSWERED
        needs_step = self.repairs.next_number <= MOST_REPAIRS
        if self._budget and needs_step and (spent := (yield from self._budget.check(further_steps=1))):
            return spent._replace(reason=f"{spent.reason}, so its answer was not repaired ({problem})")
        self._schedule.after_read(0.5)
        return (yield from self.repairs.request(problem, self._reader.instruction, is_asleep=is_asleep))
