"""Drives a turn's state machine with real requests, events and handlers."""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from functools import partial
from typing import Generic, Self

from beeuni_client import api, models

from ..._concurrency.tasks import Work
from ..._core import retry
from ..._core.boot import ASLEEP
from ..._core.deadline import Deadline
from ..._core.tracing import TurnTrace
from ..._core.turn import activity, saved
from ..._core.turn.asks import check_none_left_open
from ..._core.turn.machine import TurnMachine
from ..._core.turn.phases import Phase
from ..._core.turn.submit import Draft, is_mendable, submit
from ..._core.turn.terms import Terms
from ...errors import ApiError, BeeuniError, NotFoundError, TurnTimeoutError
from ...turn_events import TurnEvent, TurnText
from ...turns import OutputT, Receipt, TurnResult
from ...types import Runtime
from ..http.transport import AsyncTransport
from ..sandbox.polling import AsyncPoller
from ..sandbox.subscription import AsyncSubscription
from .handlers import AsyncHandlers
from .submitter import AsyncSubmitter

# The turn can do without the stream, so it waits no longer than this for it.
CONNECT_SECONDS = 2.0
# The transcript is read this long before the timeout, so that the error has the messages so far.
LAST_READ_SECONDS = 1.0


class AsyncTexts:
    """Not a generator, which a cancelled `anext` would end for good."""

    def __init__(self, next_text: Callable[[], Work[str | None]]) -> None:
        self._next_text = next_text

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        if (text := await self._next_text()) is None:
            raise StopAsyncIteration
        return text


class AsyncTurn(Generic[OutputT]):
    """One prompt's turn, as it happens. Enter it with `with`; leaving stops the waiting, not the agent.

    Iterate over it for `TurnEvent`s, or over `text_stream`, and call `result()`. All three advance the same
    turn and raise what `Session.run` raises. One thread or task at a time may do so; any may call `abort()`.
    """

    def __init__(
        self,
        http: AsyncTransport,
        submitter: AsyncSubmitter,
        subject: Draft | Receipt,
        handlers: AsyncHandlers,
        terms: Terms,
        *,
        timeout: float,
        ready_timeout: float,
        grace: float,
    ) -> None:
        self._reporter = self._http = http
        self._submitter = submitter
        self._subject = terms.apply_to(subject) if isinstance(subject, Draft) else subject
        self._terms = terms
        self._handlers = handlers
        self._timeout = timeout
        self._ready_timeout = ready_timeout
        self._grace = grace
        may_join = isinstance(subject, Receipt) or bool(subject.key)
        self._subscription = AsyncSubscription(http, submitter.sandbox, is_optional=True, catches_up=may_join)
        self._memory = http.memory_of(submitter.sandbox.ids[1].lower())
        self._poller: AsyncPoller | None = None
        self._is_rejoined = isinstance(subject, Receipt)
        self._entered = False
        self._submit_failure: str | None = None
        self._started: TurnMachine | None = None
        self._events: deque[TurnEvent] = deque()
        self._trace = TurnTrace()

    async def __aenter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a turn is entered once; rejoin it with session.turn(receipt)")
        self._entered = True
        self._http = self._http.within(Deadline(self._timeout))
        self._trace = self._http.tracer.turn(self._submitter.sandbox.ids)
        try:
            with self._trace.active():
                try:
                    await self._start()
                except BeeuniError as error:
                    raise await self._explain(error) from error.__cause__
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        self._trace.end(self._started)
        if self._poller:
            self._poller.close()
        await self._subscription.wait_closed()

    def __repr__(self) -> str:
        ending = self._started and self._started.ending
        phase = self._started.phase if self._started else Phase.SUBMITTING
        state = (ending.code or "answered") if ending else phase.value if self._entered else "not entered"
        return f"{type(self).__name__}(session_id={self._submitter.sandbox.ids[1]!r}, state={state!r})"

    @property
    def receipt(self) -> Receipt:
        """Names the prompt, so that any process can rejoin this turn."""
        return self._machine.receipt

    @property
    def text_stream(self) -> AsyncIterator[str]:
        """The text of every step as it comes, with no hole and no repeat. `result().text` is the answer."""
        return AsyncTexts(self._next_text)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> TurnEvent:
        if self._events or await self._fill():
            return self._events.popleft()
        raise StopAsyncIteration

    async def result(self) -> TurnResult[OutputT]:
        """Wait for the finished answer, skipping any events that are still unread."""
        self._subscription.want_deltas(False)
        try:
            while await self._fill():
                self._events.clear()
        finally:
            self._subscription.want_deltas(True)
        return self._machine.result()

    async def abort(self) -> bool:
        """Withdraw the prompt if it still waits, or else abort its turn and no other.

        Returns False if the turn was already over. Raises `ApiError` if the server cannot be reached.
        """
        if self._machine.phase is Phase.OVER:
            return False
        with self._machine.being_aborted():
            async with self._reporter.operation() as http:
                with closing(AsyncPoller(http, await self._submitter.sandbox.owner(http))) as poller:
                    ending = await poller.run(self._machine.copy_for_abort(self.receipt).abort())
            if ending:
                self._machine.on_aborted(ending)
        self._subscription.wake()
        return ending is not None

    @property
    def _machine(self) -> TurnMachine:
        if self._started is None:
            raise RuntimeError("enter the turn first: `with session.run_stream(prompt) as turn`")
        return self._started

    async def _next_text(self) -> str | None:
        while self._events or await self._fill():
            if isinstance(event := self._events.popleft(), TurnText):
                return event.text
        return None

    async def _start(self) -> None:
        http, subject, sandbox = self._http, self._subject, self._submitter.sandbox
        may_be_finished = subject.key if isinstance(subject, Draft) else subject.prompt_id
        stopped = await http.retry(self._record_if_stopped, self._backoff()) if may_be_finished else None
        receipt, runtime = await self._store(subject, stopped) if isinstance(subject, Draft) else (subject, None)
        watched = runtime is not None and receipt.message_id == receipt.request["message_id"]
        make = partial(
            TurnMachine,
            clock=http.clock,
            memory=self._memory,
            patience=self._ready_timeout,
            grace=self._grace,
            terms=self._terms,
        )
        await http.run(retry.retrying(partial(activity.release_own_hold, receipt, self._memory), self._backoff()))
        if runtime is None:
            if stopped:
                machine = make(receipt, saved.stand_in(stopped))
                await http.run(retry.retrying(partial(machine.check_saved, is_waiting=True), self._backoff()))
                if machine.ending:
                    self._started = machine
                    return
            # Ask the server even if the address is known, as the sandbox may have stopped since.
            await sandbox.wake(http, self._ready_timeout)
            runtime = await self._listen()
            if not receipt.prompt_id:
                self._subject = receipt = await http.run(submit(receipt, self._backoff(), may_be_stored=True))
        self._poller = AsyncPoller(http, await sandbox.owner(http))
        self._started = make(receipt, runtime, watched=watched)

    async def _record_if_stopped(self) -> models.SessionInfo | None:
        try:
            session = await self._http.send(api.get_session(*self._submitter.sandbox.ids))
        except NotFoundError:  # a new session may be that for a moment, which waking it allows for
            return None
        self._submitter.stored = self._submitter.stored or session
        return session if session.status in ASLEEP else None

    async def _store(self, draft: Draft, stopped: models.SessionInfo | None) -> tuple[Receipt, Runtime | None]:
        """Submit the prompt, and return the runtime if it was awake for that.

        A `stopped` session stays so, as only the reply tells whether the key names a turn that is over.
        """
        http, sandbox, newest = self._http, self._submitter.sandbox, None
        if stopped:
            newest = await http.run(retry.retrying(partial(saved.newest_id, *sandbox.ids), self._backoff()))
        elif self._memory.input_required:
            check = partial(check_none_left_open, memory=self._memory, key=draft.key)
            use = partial(sandbox.use, http, lambda runtime: http.run(check(runtime)), self._ready_timeout)
            await http.retry(use, self._backoff())
        if not stopped and draft.files is None:  # the stream connects during the reads that come before the prompt
            await http.retry(partial(sandbox.ready, http, self._ready_timeout), self._backoff())
            await self._subscription.subscribe()
        async with self._submitter.staged(http, draft, self._ready_timeout, self._backoff(), newest) as unsent:
            runtime = None if newest else await self._listen()
            self._subject = receipt = await self._submitter.submit(http, unsent, self._backoff())
        return receipt, runtime

    def _backoff(self) -> retry.Policy:
        return retry.Backoff(self._http.clock, self._ready_timeout, when=self._note_failure)

    def _note_failure(self, error: ApiError) -> bool:
        """Keep the cause for a timeout's message. Returns whether the failure may pass."""
        if error.code != "TIMEOUT":  # which may be the caller's own
            self._submit_failure = error.message
        return retry.is_transient_or_moved(error)

    async def _listen(self) -> Runtime:
        http = self._http
        runtime = await self._submitter.sandbox.ready(http, self._ready_timeout)
        await self._subscription.open(http.deadline.cap(http.clock.real_seconds(CONNECT_SECONDS)))
        return runtime

    async def _fill(self) -> bool:
        """Advance until there are events to hand out. Returns False once the turn has its answer."""
        with self._trace.active():
            return await self._next_events(self._machine)

    async def _next_events(self, machine: TurnMachine) -> bool:
        while not machine.output:
            if machine.ending:
                if machine.ending.is_final:
                    self._subscription.close(linger=True)
                if failure := machine.error():
                    will_pass = failure.code in ("HELD", "PROVIDER_WAIT")
                    failure.retryable = will_pass and self._may_be_repeated(failure.receipt)
                    raise failure
                return False
            try:
                await self._advance(machine)
            except BeeuniError as error:
                raise await self._explain(error) from error.__cause__
            self._trace.note_settled_asks(machine)
        self._trace.note(machine.output)
        self._events += machine.output
        machine.output.clear()
        return True

    async def _advance(self, machine: TurnMachine) -> None:
        http, events, poller = self._http, self._subscription, self._poller
        http.cancellation.check()
        if events.is_closed or poller is None:
            raise BeeuniError("the turn's `with` block has ended; rejoin it with session.turn(receipt)")
        if http.deadline.expired:
            raise self._timed_out()
        if (left := http.deadline.left) > LAST_READ_SECONDS:
            left -= LAST_READ_SECONDS
        elif self._timeout > LAST_READ_SECONDS:
            machine.read_before_leaving()
        wait = 0 if machine.waiting_asks else max(machine.schedule.due_at - http.clock.now(), 0)
        machine.on_events(await events.take_joined(min(http.clock.real_seconds(wait), left)))
        machine.on_stream(events.heard_at if events.is_live else None)
        if machine.output or machine.ending or events.is_closed:
            return
        if http.clock.now() >= machine.schedule.due_at:
            poller.note(events.heard_at)
            await poller.run(machine.work())
        elif machine.waiting_asks:
            try:
                await self._handlers.handle_next(machine, http.deadline.cap())
            except TimeoutError:
                if not http.deadline.expired:
                    raise
            poller.note(http.clock.now())

    async def _explain(self, error: BeeuniError) -> BeeuniError:
        """Return the error that the caller should see, with the way back into the turn."""
        receipt = error.receipt or (self._subject if isinstance(self._subject, Receipt) else None)
        if isinstance(error, ApiError) and self._http.deadline.expired and is_mendable(error):
            self._note_failure(error)
            return self._timed_out(receipt)
        error.receipt = receipt
        error.retryable = (is_mendable(error) or isinstance(error, TurnTimeoutError)) and self._may_be_repeated(receipt)
        if isinstance(error, ApiError):
            await self._reporter.report(error)
        return error

    def _may_be_repeated(self, receipt: Receipt | None) -> bool:
        """Whether the same call again would join this turn, and not submit its prompt a second time."""
        return (
            receipt is None
            or self._is_rejoined
            or receipt.request["client_message_id"] != receipt.request["message_id"]
        )

    def _timed_out(self, receipt: Receipt | None = None) -> TurnTimeoutError:
        result = TurnResult("", [], receipt) if receipt else None
        result = self._started.result() if self._started else result
        outlook = (
            "the agent goes on, and session.wait(error.receipt) rejoins it" if result else "the prompt was not sent"
        )
        session_id = self._submitter.sandbox.ids[1]
        cause = self._started.last_cause if self._started else self._submit_failure
        problem = f"session {session_id} gave no answer within {self._timeout:g} s" + (f" ({cause})" if cause else "")
        error = TurnTimeoutError(f"{problem}; {outlook}", result=result, last_cause=cause)
        error.retryable = self._may_be_repeated(error.receipt)
        return error
