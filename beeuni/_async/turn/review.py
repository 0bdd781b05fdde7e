"""Holds a turn to the caller's terms: says whether to abort it, whether an ending stands, and what it produced."""

from __future__ import annotations

from typing import Any

from beeuni_client import models

from ..._core.turn import timing
from ..._core.turn.answer import answer_of
from ..._core.turn.budget import TurnBudget
from ..._core.turn.decide import CheckAgain, Decision
from ..._core.turn.ending import ANSWERED, DECLINED, EMPTY, MERGED, UNPRICED, Ending, unrepaired
from ..._core.turn.guard import Guard
from ..._core.turn.messages import is_complete
from ..._core.turn.output_type import InvalidOutputError
from ..._core.turn.state import TurnState
from ..._core.turn.terms import Terms
from ..._core.turn.usage import Ledger
from ...errors import TurnError
from ...events import Event
from ...turn_events import TurnUsage
from ...turns import TurnResult, Usage
from ..http.transport import AsyncTransport
from .repair import AsyncRepairs, Repair
from .usage import AsyncUsageReader


class AsyncReview:
    """It only reads. Whoever asks for its verdict sends the abort or the repair."""

    def __init__(self, terms: Terms, state: TurnState) -> None:
        self._state = state
        self._ledger = Ledger(state)
        self._usage = AsyncUsageReader(state, self._ledger)
        self._reader = terms.output
        self._output: Any = None
        self.repairs = AsyncRepairs(state)
        self._guard = Guard(terms.policy, state) if terms.policy else None
        self._budget = TurnBudget(terms, state.receipt, self._ledger) if terms.has_budget else None
        self._ended_at: float | None = None
        self._told = Usage()

    def result(self, ending: Ending | None) -> TurnResult:
        state = self._state
        return TurnResult(
            state.text(ending),
            state.turn.messages,
            state.receipt,
            usage=self._ledger.usage(),
            denied=list(state.asks.denied),
            output=self._output,
        )

    def error(self, ending: Ending | None) -> TurnError | None:
        if ending is None or ending.code is None:
            return None
        return TurnError(
            ending.reason,
            code=ending.code,
            result=self.result(ending),
            retry_at=ending.retry_at,
            provider_status=ending.provider_status,
        )

    def on_events(self, events: list[Event]) -> bool:
        """Return whether they may show a breach."""
        self._ledger.on_events(events)
        if any(_ends_a_reply(event) for event in events):
            self.tell_usage()
        wishes = [each.wants_check(events) for each in (self._guard, self._budget) if each]
        return any(wishes)

    def guard_events(self, events: list[Event]) -> None:
        if self._guard:
            self._guard.wants_check(events)

    def tell_usage(self) -> None:
        """Give the caller the usage so far, if it has changed."""
        usage = self._ledger.usage()
        if usage != self._told:
            self._told = usage
            self._state.tell(TurnUsage(usage))

    def needs_bill(self) -> bool:
        return self._budget is not None and self._budget.needs_bill()

    async def stays_within_bill(self, http: AsyncTransport) -> bool:
        """Read the server's bill, and return whether that is all that a check of the budget takes."""
        return not (await self._check_budget(http) or self.awaits_bill(http.clock.now()) or self._ledger.subagents)

    def awaits_bill(self, now: float) -> bool:
        return self._budget is not None and self._budget.awaits_bill(now)

    async def find_breach(self, http: AsyncTransport) -> Ending | None:
        """Return the ending with which to abort a turn that is under way, if it may not go on."""
        self._ended_at = None
        if not self._state.turn.messages:
            return None
        if unguarded := self._unguarded(http.clock.now(), is_over=False):
            return unguarded
        if self._state.is_declined:
            return DECLINED
        if self._budget is None or not self._would_go_on():
            return None
        await self._usage.read_subagents(http, is_over=False)
        return await self._check_budget(http)

    async def at_end(
        self, http: AsyncTransport, ending: Ending, *, is_stream_healthy: bool = False, is_asleep: bool = False
    ) -> Decision | Repair:
        """Return the ending that the caller gets, or else what the turn still needs."""
        if not ending.is_final:
            return ending
        now = http.clock.now()
        self._ended_at = self._ended_at or now
        may_wait = is_stream_healthy and now < self._ended_at + timing.LONGEST_EVENT_LAG
        if self._guard and may_wait and self._guard.events_lag:
            return CheckAgain(after=timing.EVENT_LAG_POLL)
        await self._usage.read_subagents(http, is_over=True, is_asleep=is_asleep)
        ending = self._unguarded(now, is_over=True) or self._unless_overruled(ending)
        if ending != ANSWERED:
            if self._budget and self._budget.is_shared:
                await self._check_budget(http)  # which counts the last step
            return ending
        return await self._check_price(http) or await self._read_output(http, is_asleep)

    def _unless_overruled(self, ending: Ending) -> Ending:
        """An answer does not count if the turn should have ended at a refusal, or if it may be another prompt's."""
        if ending in (ANSWERED, EMPTY) and self._state.is_declined:
            return DECLINED
        return MERGED if ending == ANSWERED and self._state.turn.merged else ending

    def _would_go_on(self) -> bool:
        state, last = self._state, self._state.turn.messages[-1].info
        # OpenCode gives a step its cost a moment before its end.
        is_being_closed = last.finish and not is_complete(last)
        return bool(state.awaited_subagents) or not (is_being_closed or state.shown_ending() == ANSWERED)

    def _unguarded(self, now: float, *, is_over: bool) -> Ending | None:
        if self._guard is None:
            return None
        self._guard.warn_of_unseen(now, is_over=is_over)
        return self._guard.verdict(self._ledger.subagents)

    async def _check_budget(self, http: AsyncTransport, further_steps: int = 0) -> Ending | None:
        if self._budget is None:
            return None
        if self._budget.count_unpriced():
            await self._usage.read_bill(http)
        return self._budget.verdict(http.clock.now(), further_steps)

    async def _check_price(self, http: AsyncTransport) -> Decision | None:
        """A turn that went on at an unknown cost fails, whether or not it was quick enough to escape the abort."""
        is_unpriced = await self._check_budget(http) == UNPRICED
        went_on = self._ledger.usage().steps > 1
        if self._budget and self.awaits_bill(http.clock.now()) and (went_on or self._budget.is_shared):
            return CheckAgain(after=timing.IN_DOUBT)
        return UNPRICED if is_unpriced and went_on else None

    async def _read_output(self, http: AsyncTransport, is_asleep: bool) -> Decision | Repair:
        if self._reader is None:
            return ANSWERED
        problem = ""
        for text in reversed(answer_of(self._state.turn.messages).texts or [""]):
            try:
                self._output = self._reader.read(text)
            except InvalidOutputError as error:
                problem = str(error)  # in the end the first answer's, which was the one to the prompt
            else:
                return ANSWERED
        if self.repairs.has_tries_left and (spent := await self._check_budget(http, further_steps=1)):
            return unrepaired(spent, problem)
        return await self.repairs.check(http, problem, self._reader.instruction, is_asleep=is_asleep)


def _ends_a_reply(event: Event) -> bool:
    return isinstance(event, models.MessageUpdatedEvent) and is_complete(event.properties.info)
