# Generated from beeuni/_async/turn/turn.py by `make generate`. Do not edit.
"""The turn that a caller holds. It passes events to the waiter, runs its checks, and calls the handlers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from types import TracebackType
from typing import Generic, Self

from ..._concurrency.deadline import Deadline
from ..._concurrency.threads import Work
from ..._core.telemetry.tracing import TurnTrace
from ..._core.turn import timing
from ..._core.turn.asks import Ask
from ..._core.turn.draft import Draft, is_keyed
from ...errors import ApiError, BeeuniError, TurnTimeoutError
from ...turn_events import TurnEvent, TurnText
from ...turns import OutputT, Receipt, TurnResult
from ..http.transport import Transport
from ..sandbox.polling import Poller
from ..sandbox.subscription import Subscription
from .leaving import BudgetKeeper
from .options import TurnOptions
from .start import Start
from .submit import is_mendable
from .submitter import Submitter
from .wait import Waiter


class Texts:
    """Not a generator, which a cancelled `anext` would end for good."""

    def __init__(self, next_text: Callable[[], Work[str | None]]) -> None:
        self._next_text = next_text

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if (text := self._next_text()) is None:
            raise StopIteration
        return text


class Turn(Generic[OutputT]):
    """One prompt's turn, as it happens. Enter it with `with`; leaving stops the waiting, not the agent.

    But if this call sent the prompt with a budget and no key, leaving aborts the turn, unless it waits at an ask.

    Iterate over it for `TurnEvent`s, or over `text_stream`, and call `result()`. All three advance the same
    turn and raise what `Session.run` raises. One thread or task at a time may do so; any may call `abort()`.
    """

    def __init__(self, http: Transport, submitter: Submitter, subject: Draft | Receipt, options: TurnOptions) -> None:
        self._reporter = self._http = http
        self._sandbox = submitter.sandbox
        self._options = options
        self._is_rejoined = isinstance(subject, Receipt)
        may_join = isinstance(subject, Receipt) or bool(subject.key)
        self._subscription = Subscription(http, submitter.sandbox, is_optional=True, catches_up=may_join)
        self._keeper = BudgetKeeper(http, submitter.sandbox, subject, options.terms)
        self._start = Start(submitter, subject, options, self._keeper)
        self._entered = False
        self._started: Waiter | None = None
        self._poller: Poller | None = None
        self._events: deque[TurnEvent] = deque()
        self._trace = TurnTrace()

    def __enter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a turn is entered once; rejoin it with session.turn(receipt)")
        self._entered = True
        self._http = http = self._http.within(Deadline(self._options.timeout))
        self._trace = http.tracer.turn(self._sandbox.ids)
        http.visit.__enter__()
        try:
            with self._trace.active():
                try:
                    self._sandbox.recall(http)
                    self._started = self._start.run(http, self._subscription)
                    self._keeper.follow(self._started.state)
                    self._poller = Poller(http, self._sandbox.owner(http))
                except BeeuniError as error:
                    raise self._explain(error) from error.__cause__
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        waiter = self._started
        self._trace.end(waiter.result if waiter else None, is_over=bool(waiter and waiter.is_over))
        if waiter:
            waiter.close()
        if self._poller:
            self._poller.close()
        try:
            self._keeper.leave(waiter.ending if waiter else None, error)
        finally:
            try:
                self._subscription.wait_closed()
            finally:
                self._http.visit.__exit__(kind, error, traceback)

    def __repr__(self) -> str:
        if (waiter := self._started) is None:
            state = "submitting" if self._entered else "not entered"
        else:
            state = (waiter.ending.code or "answered") if waiter.ending else waiter.state.phase.value
        return f"{type(self).__name__}(session_id={self._sandbox.ids[1]!r}, state={state!r})"

    @property
    def receipt(self) -> Receipt:
        """Names the prompt, so that any process can rejoin this turn."""
        return self._waiter.state.receipt

    @property
    def text_stream(self) -> Iterator[str]:
        """The text of every step as it comes, with no hole and no repeat. `result().text` is the answer."""
        return Texts(self._next_text)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> TurnEvent:
        if self._events or self._fill():
            return self._events.popleft()
        raise StopIteration

    def result(self) -> TurnResult[OutputT]:
        """Wait for the finished answer, skipping any events that are still unread."""
        self._subscription.want_deltas(False)
        try:
            while self._fill():
                self._events.clear()
        finally:
            self._subscription.want_deltas(True)
        return self._waiter.result()

    def abort(self) -> bool:
        """Withdraw the prompt if it still waits, or else abort its turn and no other.

        Returns False if the turn was already over. Raises `ApiError` if the server cannot be reached.
        """
        if self._waiter.is_over:
            return False
        with self._reporter.operation() as http:
            with closing(Poller(http, self._sandbox.owner(http))) as poller:
                was_under_way = self._waiter.abort(poller.http, poller.address)
        self._keeper.release()
        self._subscription.wake()
        return was_under_way

    @property
    def _waiter(self) -> Waiter:
        if self._started is None:
            raise RuntimeError("enter the turn first: `with session.run_stream(prompt) as turn`")
        return self._started

    def _next_text(self) -> str | None:
        while self._events or self._fill():
            if isinstance(event := self._events.popleft(), TurnText):
                return event.text
        return None

    def _fill(self) -> bool:
        """Advance until there are events to hand out. Returns False once the turn has its answer."""
        with self._trace.active():
            waiter = self._waiter
            while not (waiter.state.output or waiter.ending):
                try:
                    self._advance(waiter)
                except BeeuniError as error:
                    raise self._explain(error) from error.__cause__
                self._trace.note_open_asks(waiter.state.asks.open)
            if output := waiter.state.take_output():
                self._trace.note(output)
                self._events += output
                return True
            if waiter.is_over:
                self._subscription.close(linger=True)
            if waiter.ending and (failure := waiter.error()):
                failure.retryable = waiter.ending.will_pass and self._may_be_repeated(failure.receipt)
                raise failure
            return False

    def _advance(self, waiter: Waiter) -> None:
        """Wait for events until a check is due. Then make that check, or else put an ask to its handler."""
        http, events, poller, state = self._http, self._subscription, self._poller, waiter.state
        http.cancellation.check()
        if events.is_closed or poller is None:
            raise BeeuniError("the turn's `with` block has ended; rejoin it with session.turn(receipt)")
        if http.deadline.expired:
            raise self._timed_out()
        waiter.on_events(events.take_joined(self._longest_wait(waiter)))
        waiter.on_stream(events.heard_at if events.is_live else None)
        if state.output or waiter.ending or events.is_closed:
            return
        if http.clock.now() >= waiter.due_at:
            poller.note(events.heard_at)
            waiter.check(poller.http, poller.address)
        elif asks := state.asks.waiting:
            self._handle(asks[0], waiter)
            poller.note(http.clock.now())

    def _longest_wait(self, waiter: Waiter) -> float:
        """Return the real seconds until something is due, which may be the last read before the timeout."""
        clock, left = self._http.clock, self._http.deadline.left
        if left > timing.LAST_READ:
            left -= timing.LAST_READ
        elif self._options.timeout > timing.LAST_READ:
            waiter.read_before_leaving()
        wait = 0 if waiter.state.asks.waiting else max(waiter.due_at - clock.now(), 0)
        return min(clock.real_seconds(wait), left)

    def _handle(self, ask: Ask, waiter: Waiter) -> None:
        """If the handler raises, the ask stays open."""
        handlers, deadline = self._options.handlers, self._http.deadline
        if problem := handlers.missing_for(ask):
            if waiter.read_before_leaving():
                return
            raise waiter.leave_at_asks(problem)
        try:
            waiter.on_handled(ask, handlers.reply_to(ask, deadline.cap()))
        except BaseException as error:
            waiter.leave_at_asks("its handler raised")
            if not (isinstance(error, TimeoutError) and deadline.expired):
                raise

    def _explain(self, error: BeeuniError) -> BeeuniError:
        """Return the error that the caller should see, with the way back into the turn."""
        receipt = error.receipt or self._start.receipt
        if isinstance(error, ApiError) and self._http.deadline.expired and is_mendable(error):
            self._start.note_failure(error)
            return self._timed_out(receipt)
        error.receipt = receipt
        error.retryable = (is_mendable(error) or isinstance(error, TurnTimeoutError)) and self._may_be_repeated(receipt)
        if isinstance(error, ApiError):
            self._reporter.report(error)
        return error

    def _may_be_repeated(self, receipt: Receipt | None) -> bool:
        """Whether the same call again would join this turn, and not submit its prompt a second time."""
        return receipt is None or self._is_rejoined or is_keyed(receipt)

    def _timed_out(self, receipt: Receipt | None = None) -> TurnTimeoutError:
        result: TurnResult | None
        if waiter := self._started:
            result, cause = waiter.result(), waiter.last_cause
        else:
            result, cause = TurnResult("", [], receipt) if receipt else None, self._start.last_cause
        problem = f"session {self._sandbox.ids[1]} gave no answer within {self._options.timeout:g} s"
        if cause:
            problem += f" ({cause})"
        if result is None:
            outlook = "the prompt was not sent"
        elif self._keeper.would_abort:
            outlook = "it has a budget, so leaving aborts it; pass idempotency_key= for a turn that you can rejoin"
        else:
            outlook = "the agent goes on, and session.wait(error.receipt) rejoins it"
        error = TurnTimeoutError(f"{problem}; {outlook}", result=result, last_cause=cause)
        error.retryable = self._may_be_repeated(error.receipt)
        return error
