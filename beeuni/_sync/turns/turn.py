# Generated from beeuni/_async/turns/turn.py by `make generate`. Do not edit.
"""Drives a turn's state machine with real requests, events and handlers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Self

from ..._concurrency.threads import Work
from ..._core import decode, retry
from ..._core.deadline import Deadline
from ..._core.turn.machine import TurnMachine
from ..._core.turn.submit import Draft, submit
from ...errors import ApiError, BeeuniError, TurnTimeoutError
from ...turns import Receipt, TurnEvent, TurnResult, TurnText
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox.stream import Feed
from .handlers import Handlers
from .submitter import Sender

# The turn can do without the stream, so it waits no longer than this for it.
CONNECT_SECONDS = 2.0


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


class Turn:
    """One prompt's turn, as it happens. Enter it with `with`; leaving stops the waiting, not the agent.

    Iterate over it for `TurnEvent`s, or over `text_stream`, and call `result()`. All three advance the same
    turn and raise what `Session.run` raises. One thread or task at a time may do so; any may call `abort()`.
    """

    def __init__(
        self,
        http: Transport,
        sender: Sender,
        subject: Draft | Receipt,
        handlers: Handlers,
        *,
        timeout: float,
        ready_timeout: float,
        grace: float,
    ) -> None:
        self._reporter = self._http = http
        self._sender = sender
        self._subject = subject
        self._handlers = handlers
        self._timeout = timeout
        self._ready_timeout = ready_timeout
        self._grace = grace
        self._feed = Feed(http, sender.link, tireless=True)
        self._entered = False
        self._started: TurnMachine | None = None
        self._events: deque[TurnEvent] = deque()

    def __enter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a turn is entered once; rejoin it with session.turn(receipt)")
        self._entered = True
        self._http = self._http.within(Deadline(self._timeout))
        try:
            try:
                self._start()
            except ApiError as error:
                raise self._explain(error) from error.__cause__
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._feed.close()
        self._feed.join()

    @property
    def receipt(self) -> Receipt:
        """Names the prompt, so that any process can rejoin this turn."""
        return self._machine.receipt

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

    def result(self) -> TurnResult:
        """Wait for the finished answer, skipping any events that are still unread."""
        while self._fill():
            self._events.clear()
        return self._machine.result()

    def abort(self) -> bool:
        """Withdraw the prompt if it still waits, or else abort its turn and no other.

        Returns False if the turn was already over. Raises `ApiError` if the server cannot be reached.
        """
        if self._machine.ending and self._machine.ending.code != "HELD":
            return False
        with self._machine.being_aborted():
            with self._reporter.operation() as http:
                ending = http.run(self._machine.twin(self.receipt).abort())
            if ending and ending.code == "WITHDRAWN":
                self._machine.ending = ending
        self._feed.wake()
        return ending is not None

    @property
    def _machine(self) -> TurnMachine:
        if self._started is None:
            raise RuntimeError("enter the turn first: `with session.run_stream(prompt) as turn`")
        return self._started

    def _next_text(self) -> str | None:
        while self._events or self._fill():
            if isinstance(event := self._events.popleft(), TurnText):
                return event.text
        return None

    def _start(self) -> None:
        http, subject, link = self._http, self._subject, self._sender.link
        backoff = retry.Backoff(http.clock, self._ready_timeout)
        if isinstance(subject, Draft):
            with self._sender.staged(http, subject, self._ready_timeout, backoff) as unsent:
                runtime = self._listen()
                self._subject = receipt = self._sender.submit(http, unsent, backoff)
        else:
            # Ask the server even if the address is known, as the sandbox may have stopped since.
            link.wake(http, self._ready_timeout)
            receipt, runtime = subject, self._listen()
            if not receipt.prompt_id:
                self._subject = receipt = http.run(submit(receipt, backoff, may_be_stored=True))
        watched = isinstance(subject, Draft) and receipt.message_id == receipt.request["message_id"]
        self._started = TurnMachine(
            receipt, runtime, http.clock, patience=self._ready_timeout, grace=self._grace, watched=watched
        )

    def _listen(self) -> Runtime:
        http = self._http
        runtime = self._sender.link.ready(http, self._ready_timeout)
        self._feed.open(http.deadline.cap(http.clock.real_seconds(CONNECT_SECONDS)))
        return runtime

    def _fill(self) -> bool:
        """Advance until there are events to hand out. Returns False once the turn has its answer."""
        machine = self._machine
        while not machine.output:
            if machine.ending:
                self._feed.close()
                if failure := machine.error():
                    raise failure
                return False
            try:
                self._advance(machine)
            except BeeuniError as error:
                raise self._explain(error) from error.__cause__
        self._events += machine.output
        machine.output.clear()
        return True

    def _advance(self, machine: TurnMachine) -> None:
        http, feed = self._http, self._feed
        if feed.closed:
            raise BeeuniError("the turn or its client is closed; rejoin it with session.turn(receipt)")
        if feed.failure:
            raise feed.failure
        if http.deadline.expired:
            raise self._timed_out()
        wait = 0 if machine.waiting_asks else max(machine.due_at - http.clock.now(), 0)
        machine.on_events(decode.coalesce(feed.take(http.deadline.cap(http.clock.real_seconds(wait)))))
        if machine.output or machine.ending or feed.closed:
            return
        if http.clock.now() >= machine.due_at:
            http.run(machine.work())
        elif machine.waiting_asks:
            try:
                self._handlers.handle_next(machine, http.deadline.cap())
            except TimeoutError:
                if not http.deadline.expired:
                    raise

    def _explain(self, error: BeeuniError) -> BeeuniError:
        """Return the error that the caller should see, with the way back into the turn."""
        receipt = self._subject if isinstance(self._subject, Receipt) else error.receipt
        if isinstance(error, ApiError):
            if self._http.deadline.expired and (retry.is_transient(error) or error.code == "RUNTIME_UNAVAILABLE"):
                return self._timed_out(receipt)
            error.receipt = error.receipt or receipt
            self._reporter.report(error)
        error.receipt = error.receipt or receipt
        return error

    def _timed_out(self, receipt: Receipt | None = None) -> TurnTimeoutError:
        result = TurnResult("", [], receipt) if receipt else None
        result = self._started.result() if self._started else result
        outlook = (
            "the agent goes on, and session.wait(error.receipt) rejoins it" if result else "the prompt was not sent"
        )
        session_id = self._sender.link.ids[1]
        return TurnTimeoutError(
            f"session {session_id} gave no answer within {self._timeout:g} s; {outlook}", result=result
        )
