"""Waits for a turn's ending. Events are only hints of when to check: the transcript and the status decide."""

from __future__ import annotations

import math

from ..._core.http import retry
from ..._core.http.priority import Priority
from ..._core.turn import timing
from ..._core.turn.asks import Ask, input_required
from ..._core.turn.decide import CheckAgain, Decision, Limits, decide
from ..._core.turn.ending import HELD, HELD_BY_OWN_STOP, WITHDRAWN, Ending, invalid_output
from ..._core.turn.keys import check_message
from ..._core.turn.observation import AwaitingSubagents, Observation, Parked, Running
from ..._core.turn.reply import Reply
from ..._core.turn.schedule import Schedule
from ..._core.turn.state import Phase, TurnState
from ..._core.turn.terms import Terms
from ...errors import ApiError, TurnError
from ...events import Event
from ...turns import TurnResult
from ..http.spare_token import AsyncSpareToken
from ..http.transport import AsyncTransport
from ..sandbox.address import AsyncAddress
from . import abort, parked, parked_below, saved
from .inbox import read_inbox
from .observe import AsyncObserver
from .repair import Repair
from .replies import AsyncReplies
from .review import AsyncReview
from .routine import AsyncRoutineCheck

HEARTBEATS = ("server.heartbeat", "beeuni.keepalive")


class AsyncWaiter:
    """Feed it events, and call `check` at `due_at`, until there is an `ending`. It alone changes the schedule."""

    def __init__(
        self, http: AsyncTransport, state: TurnState, terms: Terms, limits: Limits, *, is_joined_by_key: bool = False
    ) -> None:
        clock = http.clock
        self.state = state
        self.ending: Ending | None = None
        self._limits = limits
        self._must_compare = is_joined_by_key
        self._clock = clock
        self._schedule = Schedule(state.receipt.session_id, clock.now())
        self._observer = AsyncObserver(state, limits)
        self._routine = AsyncRoutineCheck(state)
        self._spare_token = AsyncSpareToken(http.limiter)
        self._replies = AsyncReplies(state)
        self._review = AsyncReview(terms, state)
        self._backoff = retry.Backoff(
            clock, limits.patience, when=retry.is_transient_or_moved, longest=retry.LONGEST_OUTAGE_PAUSE
        )
        self._failure: ApiError | None = None
        self._has_aborted = False
        self._is_leaving = False
        self._has_errand = False
        """Whether there are replies to send or a bill to read, which may need no check."""

    @property
    def due_at(self) -> float:
        return -math.inf if self._has_errand else self._schedule.due_at

    @property
    def is_over(self) -> bool:
        return self.ending is not None and self.ending.is_final

    @property
    def last_cause(self) -> str | None:
        """Why the turn is taking its time, as far as that is known."""
        if cause := self.state.cause_of_delay():
            return cause
        if self._failure:
            return f"the last request failed: {self._failure.message}"
        return "the runtime cannot list its asks, and one may be open" if self.state.asks.is_unlisted else None

    def result(self) -> TurnResult:
        return self._review.result(self.ending)

    def error(self) -> TurnError | None:
        if self.ending and self.ending.code == "INPUT_REQUIRED":
            return self.leave_at_asks(self.ending.reason)
        return self._review.error(self.ending)

    def leave_at_asks(self, message: str) -> TurnError:
        """Return the error that leaves the turn at its waiting asks. The next `run` must not wait behind them."""
        asks = self.state.asks.waiting
        self.state.memory.on_left_at_ask(input_required(message, asks, self.result()))
        return input_required(message, asks, self.result())

    def close(self) -> None:
        """No more checks will be made."""
        self._spare_token.close()

    # What makes a check due

    def on_events(self, events: list[Event]) -> None:
        state, asks = self.state, self.state.asks
        open_asks, children = len(asks.open), len(asks.subagents)
        is_progress = state.on_events(events)
        if any(event.type not in HEARTBEATS for event in events):
            self._routine.forget()
            is_writing = events[-1].type == "message.part.delta" and not asks.subagents
            self._schedule.after_event(self._clock.now(), is_progress=is_progress, is_writing=is_writing)
        may_free_a_reply = len(asks.open) < open_asks and bool(asks.unsent)
        # No event shows what a subagent does in a session of its own.
        has_unseen_child = state.harness.subagents_have_sessions and len(asks.subagents) > children
        may_break_terms = self._review.on_events(events) and not self._has_aborted
        if state.events.wants_read or may_free_a_reply or has_unseen_child or may_break_terms:
            self._schedule.at_once()
        elif any(event.type == "message.updated" for event in events) and not self._has_aborted:
            self._has_errand |= self._review.needs_bill()

    def on_earlier_events(self, events: list[Event]) -> None:
        """Take those from before the prompt was known to be stored. Only they can show that a call did not ask."""
        self._review.guard_events(events)

    def on_stream(self, heard_at: float | None) -> None:
        """Take the time of the stream's last event or heartbeat, or None if it is not connected."""
        self._schedule.on_stream(None if heard_at is None else heard_at + self.state.harness.longest_silence)

    def on_handled(self, ask: Ask, reply: Reply | None) -> None:
        """Take a handler's reply, or None if someone else is to give it. `check` sends it as often as that takes."""
        self._backoff.reset()  # the time that a handler takes is no part of an outage
        if reply is None:
            return self.state.asks.mark_handled(ask, None)
        self._replies.add(ask, reply, self._clock.now())
        self._schedule.after_reply(self._clock.now())
        self._has_errand = True

    def read_before_leaving(self) -> bool:
        """Have the transcript read once more, for an error's `result`. Returns False if that was asked for already."""
        if self._is_leaving:
            return False
        self._is_leaving = True
        self._schedule.at_once()
        return True

    async def abort(self, http: AsyncTransport, address: AsyncAddress) -> bool:
        """Withdraw the prompt or abort the turn, from any thread. Returns False if it was over."""
        self.state.prompt.begin_deletion()
        self._review.repairs.call_off()  # the abort may find the turn over, between its answer and a repair
        try:
            ending = await abort.AsyncAbort(self.state.receipt, self.state, address).run(http)
            if ending and not self.is_over:
                self.ending = WITHDRAWN if ending == WITHDRAWN else None
                self._schedule.at_once()
        finally:
            if self.ending != WITHDRAWN:  # or else a read that is under way must not ask for the id either
                self.state.prompt.cancel_deletion()
        return ending is not None

    # One check

    async def check(self, http: AsyncTransport, address: AsyncAddress) -> None:
        """Observe, decide and act. Raises an `ApiError` that is final, or that has outlasted patience."""
        http = self._for_check(http)
        try:
            if self._has_errand:
                return await self._run_errands(http)
            if self._is_put_off():
                return
            decision = await self._decide(http)
            if isinstance(decision, Ending):
                await abort.clean_up(http, self.state, decision, address)
                decision = await self._conclude(http, decision)
            else:
                decision = await self._enforce_terms(http, decision)
        except ApiError as error:
            return await self._ride_out(http, error, address)
        self._failure = None
        self._backoff.reset()
        self._take(decision)

    async def check_saved(self, http: AsyncTransport) -> None:
        """Make a check that needs no runtime. There is an `ending` only if the inbox or the saved copy proves it."""
        state = self.state
        ending = await read_inbox(http, state)
        if not (ending or state.prompt.row):
            ending = await saved.await_ending(http, state)
        self._compare_prompts()
        # `check` takes a placeholder back, and puts parked asks to their handlers.
        if ending is None or state.prompt.placeholder or state.awaits_late_answer(ending):
            return
        if await parked_below.observe(http, state, is_asleep=True):
            return
        verdict = await self._review.at_end(http, ending, is_asleep=True)
        if isinstance(verdict, Ending):
            self._take(verdict)

    def _for_check(self, http: AsyncTransport) -> AsyncTransport:
        if self.state.asks.unsent:  # the agent waits for these reads too
            http = http.with_priority(Priority.STOP)
        return http.without_retries() if self._failure else http

    def _is_put_off(self) -> bool:
        """A check that is made only in case an event was lost takes what the rate limit leaves over."""
        now = self._clock.now()
        if not self._schedule.can_wait(now):
            self._spare_token.close()
            return False
        if seconds := self._spare_token.seconds_left():
            self._schedule.put_off(now + seconds)
        return seconds > 0

    async def _run_errands(self, http: AsyncTransport) -> None:
        """A check's cost grows with the turn's length. So while events show all, do only what they have called for."""
        self._has_errand = False
        is_done = self.state.phase is Phase.RUNNING and self._schedule.is_routine(self._clock.now())
        if is_done and self.state.asks.unsent:
            is_done = await self._replies.send_approvals(http)
        if is_done and self._review.needs_bill():
            is_done = await self._review.stays_within_bill(http)
        if not is_done:
            self._schedule.at_once()

    async def _decide(self, http: AsyncTransport) -> Decision:
        """Observe and decide, and send the handlers' replies while that reading is fresh."""
        state, now = self.state, self._clock.now()
        is_routine = state.phase is Phase.RUNNING and self._schedule.is_routine(now)
        if is_routine and await self._routine.missed_nothing(http):
            return CheckAgain(after=timing.POLL_INTERVAL, relies_on_events=True)
        self._routine.forget()
        seen = await self._observer.observe(http, is_stream_healthy=self._schedule.is_stream_healthy(self._clock.now()))
        return await self._decide_and_reply(http, seen)

    async def _decide_and_reply(self, http: AsyncTransport, seen: Observation) -> Decision:
        self._compare_prompts()
        state, decision = self.state, decide(seen, self._limits)
        if isinstance(seen, Parked) and (state.asks.unsent or state.is_declined):
            return await parked.send_replies(http, state)
        if state.asks.unsent and isinstance(seen, Running | AwaitingSubagents):
            sooner = await self._replies.send(http)
            if sooner and isinstance(decision, CheckAgain):
                return sooner
        return decision

    def _compare_prompts(self) -> None:
        """Raise if the key has led to the turn of another prompt, before anything is done to that turn."""
        if self._must_compare and self.state.turn.messages:
            check_message(self.state.receipt, self.state.turn.messages[0])

    async def _enforce_terms(self, http: AsyncTransport, plan: CheckAgain) -> CheckAgain:
        """Abort a turn under way that has broken the caller's terms."""
        if self._has_aborted:
            return plan
        breach = await self._review.find_breach(http)
        http = http.with_priority(Priority.STOP) if breach else http
        if breach and await abort.can_abort(http, self.state):
            await abort.send_abort(http, self.state, breach)
            self._has_aborted = True
            return CheckAgain(after=timing.AT_ONCE)
        if self._review.awaits_bill(self._clock.now()):
            return CheckAgain(after=min(plan.after, timing.IN_DOUBT))
        return plan

    async def _conclude(self, http: AsyncTransport, ending: Ending) -> Decision:
        is_stream_healthy = self._schedule.is_stream_healthy(self._clock.now())
        verdict = await self._review.at_end(http, ending, is_stream_healthy=is_stream_healthy)
        if not isinstance(verdict, Repair):
            return verdict
        await self._review.repairs.send(http, verdict)
        return CheckAgain(after=timing.REPAIR_POLL)

    async def _ride_out(self, http: AsyncTransport, error: ApiError, address: AsyncAddress) -> None:
        delay = self._backoff(error)
        if delay is None:
            raise error
        retry.log_retry(error, delay)
        if error.code != "TIMEOUT":  # which may be the caller's own
            self._failure = error
        self._schedule.after_failure(delay, self._clock.now())
        seen = await self._observer.after_failure(http, error, address)
        if seen is None:
            return
        try:
            decision = await self._decide_and_reply(http, seen)
            if isinstance(decision, CheckAgain):  # the sandbox is off and will be woken, which is no outage
                self._backoff.reset()
                return self._schedule.after_failure(decision.after, self._clock.now())
            await abort.take_back_placeholder(http, self.state, address)
            verdict = await self._review.at_end(http, decision, is_asleep=True)
        except ApiError as failure:
            if not retry.is_transient(failure):
                raise
            return
        if isinstance(verdict, Repair):  # which would wake a sandbox that someone has stopped
            self._take(invalid_output(verdict.problem, "no repair was sent, as the session was stopped"))
        elif isinstance(verdict, Ending):
            self._take(verdict)

    def _take(self, decision: Decision) -> None:
        state = self.state
        self._review.tell_usage()
        if isinstance(decision, CheckAgain):
            return self._schedule.after_check(decision, self._clock.now())
        if self.is_over:  # `abort` has withdrawn the prompt meanwhile
            return
        is_own_hold = decision == HELD and state.receipt.prompt_id in state.memory.held_by_stop
        self.ending = HELD_BY_OWN_STOP if is_own_hold else decision
        if self.ending.is_final:
            state.asks.settle_all()
            key, newest = state.receipt.request["client_message_id"], state.newest.id if state.newest else None
            is_alone = self._observer.has_seen_only_the_turn and not state.asks.subagents
            state.memory.own_turns.on_ended(key, newest, self._clock.now(), is_alone=is_alone)
