"""The state machine of a turn. Events are only hints: the transcript and the status decide."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from beeuni_client import api

from ...errors import ApiError, TurnError
from ...events import Event
from ...turns import Receipt, TurnEvent, TurnResult
from ...types import Clock, Runtime
from .. import answers, boot, retry
from ..steps import Pause, Steps, send
from .asks import Ask
from .extent import ANSWERED, Ending, Extent, answer_text, ending_of, find_turn
from .identity import WITHDRAWN, Identity
from .router import GAP, Router
from .stall import Stall
from .tail import Tail

POLL_INTERVAL = 4.0
LONGEST_UNCHECKED = 12.0
"""While the turn's own events flow, polls are put off for this long at most."""
SETTLE_TIME = 4.0
"""How far the transcript may lag behind the inbox, the status and the events."""
ABORT_PATIENCE = 30.0


class TurnMachine:
    """Feed it events, run `work()` when `due_at` comes, and take `output`, until there is an `ending`."""

    def __init__(
        self,
        receipt: Receipt,
        runtime: Runtime,
        clock: Clock,
        *,
        patience: float = boot.READY_TIMEOUT,
        grace: float = boot.RECOVERY_GRACE,
        watched: bool = False,
    ) -> None:
        """`watched` says that the events began before the prompt was stored, so nothing needs catching up."""
        self.receipt = receipt
        self.output: list[TurnEvent] = []
        self.ending: Ending | None = None
        self.has_stream = True
        """Whether events can arrive. Without them, a turn that has just changed is read sooner."""
        self._runtime = runtime
        self._clock = clock
        self._patience = patience
        self._grace = grace
        self._backoff = retry.Backoff(clock, patience, when=retry.is_transient_or_moved)
        self._offset = zlib.crc32(receipt.session_id.encode()) / 2**32 * LONGEST_UNCHECKED
        self._identity = Identity(receipt)
        self._router = Router(self._identity, self.output, runtime.runtime_session_id)
        self._tail = Tail(receipt.after_message_id)
        self._extent = Extent()
        self._replies: list[tuple[Ask, answers.Reply]] = []
        self._running = False
        self._stalled_since: float | None = None
        self._unreachable_since: float | None = None
        self._read_at = self._resume_at = self._changed_at = clock.now()
        self.due_at = self._read_at + POLL_INTERVAL / 4
        if not watched:
            self.on_events([GAP])

    @property
    def waiting_asks(self) -> list[Ask]:
        """The asks that no handler has seen."""
        return list(self._router.asks.waiting.values())

    def result(self) -> TurnResult:
        messages = self._extent.messages
        # The transcript holds no text of a part that has not ended.
        unfinished = self.ending is None or self.ending.code == "INTERRUPTED"
        return TurnResult((unfinished and self._router.latest_text()) or answer_text(messages), messages, self.receipt)

    def error(self) -> TurnError | None:
        if self.ending is None or self.ending.code is None:
            return None
        return TurnError(self.ending.reason, code=self.ending.code, result=self.result())

    def on_events(self, events: list[Event]) -> None:
        router = self._router
        router.on_events(events)
        if router.wants_read:
            self.due_at = self._resume_at
        elif router.active and not self._replies and self._stalled_since is None and self._resume_at <= self._read_at:
            self.due_at = min(
                self._on_grid(self._clock.now() + POLL_INTERVAL / 2, POLL_INTERVAL),
                self._on_grid(self._read_at, LONGEST_UNCHECKED),
            )
        router.active = False

    def settle(self, ask: Ask, reply: answers.Reply | None, *, refusal: bool = False) -> None:
        """Record what became of an ask. `work()` sends the reply, as often as that takes."""
        self._router.asks.settle(ask.id)
        self._router.refused |= refusal and ask.session_id == self._router.root
        if reply:
            self._replies.append((ask, reply))
            self._changed_at = self._clock.now()
            self.due_at = self._resume_at

    def work(self) -> Steps[None]:
        """Read the state, and send replies. Raises an `ApiError` that is final, or that has outlasted patience."""
        try:
            ending = None if self._identity.resent else (yield from self._read())
            ending = (yield from self._take_back()) or ending
            self.ending = self.ending or ending
        except ApiError as error:
            if (delay := self._backoff(error)) is None:
                raise
            retry.log_retry(error, delay)
            self.due_at = self._resume_at = self._clock.now() + delay
            if error.status in (404, 502, 503) and (error.endpoint or "").startswith("/p/"):
                if self._stalled_since is not None:
                    self._stalled_since = self._resume_at  # the grace counts from when the runtime is back
                yield from self._find_runtime()
        else:
            self._backoff.reset()

    def twin(self, receipt: Receipt) -> TurnMachine:
        """Return a machine that knows which messages are whose, and that another thread may drive."""
        twin = TurnMachine(receipt, self._runtime, self._clock, patience=ABORT_PATIENCE, grace=SETTLE_TIME)
        twin._identity.own |= self._identity.own
        twin._identity.foreign |= self._identity.foreign
        return twin

    def abort(self) -> Steps[Ending | None]:
        """Withdraw the prompt, or abort the turn if it is the one that runs. Returns None if it was over."""
        while self.ending is None or self.ending.code == "HELD":
            self.ending = None
            yield from self.work()
            row = self._identity.row
            if row and (yield from self._identity.delete_row(row.prompt_id)):
                return WITHDRAWN
            if self._running and self._resume_at <= self._read_at and not (yield from self._runs_another()):
                yield api.abort_conversation(self._runtime.sandbox_id, self._runtime.runtime_session_id)
                return Ending("ABORTED")
            if self.ending and not row:
                break
            yield Pause(max(0.05, min(self.due_at - self._clock.now(), 1.0)))
        return None

    @contextmanager
    def being_aborted(self) -> Iterator[None]:
        """While a twin may be deleting the row, asking for the prompt's id would send it anew."""
        self._identity.withdrawing += 1
        try:
            yield
        finally:
            if self.ending != WITHDRAWN:  # or else a read that is under way must not ask either
                self._identity.withdrawing -= 1

    def _runs_another(self) -> Steps[bool]:
        """Whether the server knows of a later turn, which a lagging transcript would not show."""
        log = yield from send(api.get_turns(self.receipt.project_id, self.receipt.session_id))
        ours = {None, *self._identity.own, *(message.info.id for message in self._extent.messages)}
        return bool(log.turns) and not any(turn.message_id in ours for turn in log.turns)

    def _take_back(self) -> Steps[Ending | None]:
        """Undo a repeat of the POST that sent a deleted prompt anew."""
        if (row := self._identity.resent) is None:
            return None
        retry.log.warning("the prompt had been deleted, and a repeat sent it anew; withdrawing it again")
        if (yield from self._identity.delete_row(row.prompt_id)):
            return WITHDRAWN
        yield from self.twin(evolve(self.receipt, prompt_id=row.prompt_id, message_id=row.message_id)).abort()
        return Ending("WITHDRAWN", "the prompt was deleted; asking for its id sent it anew, and it began to run")

    def _send_replies(self) -> Steps[None]:
        """The runtime lists the asks of an aborted step still, and applies their answers to the next turn's too."""
        open_steps = self._router.asks.open_steps
        while self._replies and open_steps:
            ask, reply = self._replies[0]
            try:
                if ask.session_id != self._router.root or ask.tool is None or ask.tool.message_id in open_steps:
                    yield reply(self._runtime)
            except ApiError as error:
                if not answers.was_settled(error):
                    raise
            del self._replies[0]

    def _read(self) -> Steps[Ending | None]:
        identity, router = self._identity, self._router
        known_step = router.last_step
        inbox_is_read = not known_step or self._stalled_since is not None or identity.is_in_doubt
        if inbox_is_read and (ending := (yield from identity.read_inbox())):
            return ending
        if identity.row and identity.row.state != "delivering":
            router.release()
            router.error, self._running = None, False
            self._carry_on(POLL_INTERVAL)
            return (yield from self._check_reachable(identity.row.reason != "runtime_unreachable"))

        statuses = yield from send(api.get_statuses(self._runtime.sandbox_id))
        busy = {conversation for conversation, status in statuses.items() if status.type != "idle"}
        yield from self._tail.refresh(self._runtime, identity.is_prompt)
        extent = find_turn(self._tail.messages, identity.is_prompt)
        if inbox_is_read and (identity.is_in_doubt or not extent.messages or not ending_of(extent.messages)):
            if ending := (yield from identity.ask_server(extent.later if extent.messages else self._tail.messages)):
                return ending
            extent = find_turn(self._tail.messages, identity.is_prompt)
        self._extent = extent if extent.messages else self._extent
        router.on_transcript(extent)

        self._running = bool(extent.messages) and router.root in busy and not extent.overtaken
        if self._running:
            if self._replies and not (yield from self._runs_another()):
                yield from self._send_replies()
            else:
                yield from router.asks.refresh(self._runtime, busy)
            return self._carry_on(POLL_INTERVAL / 4 if self._replies else POLL_INTERVAL)
        ending = ending_of(extent.messages, refused=router.refused) if extent.messages else None
        # The idle status says nothing of a step that may have begun after it was read.
        if router.last_step != known_step and not extent.overtaken:
            return self._carry_on(0)
        if ending and not self._may_lag(ending):
            return ending
        if identity.may_be_queued:
            return self._carry_on(POLL_INTERVAL / 4)

        # Allow for lag and for recovery, and look in the inbox, before naming a cause.
        stalled = self._stall()
        if stalled < min(SETTLE_TIME, self._grace if extent.messages else SETTLE_TIME) or not inbox_is_read:
            return None
        stall = Stall(self._extent, identity, self._tail.newest, router.error, router.root in busy)
        if ending := ending or stall.reported_error():
            return ending
        log = yield from send(api.get_turns(self.receipt.project_id, self.receipt.session_id))
        return stall.cause(log, grace_is_over=stalled >= self._grace, patience_is_over=stalled >= self._patience)

    def _check_reachable(self, reachable: bool) -> Steps[Ending | None]:
        """The server keeps a row for many minutes while its runtime is away, even if someone stopped the session."""
        now = self._clock.now()
        self._unreachable_since = None if reachable else self._unreachable_since or now
        away = now - (self._unreachable_since or now)
        if reachable or away < self._grace:
            return None
        session = yield from send(api.get_session(self.receipt.project_id, self.receipt.session_id))
        if session.status in boot.ASLEEP or away >= self._patience:
            return Ending("INTERRUPTED", f"the session is {session.status}, and the prompt still waits in its inbox")
        return None

    def _may_lag(self, ending: Ending) -> bool:
        """Whether the transcript may still be short of what the runtime has done."""
        shown = any(message.info.id == self._router.last_step for message in reversed(self._extent.messages))
        return (self._router.last_step is not None and not shown) or (ending == ANSWERED and not self.result().text)

    def _stall(self) -> float:
        """Look again soon, and less often as it lasts. Returns how long it has lasted."""
        now = self._clock.now()
        since = now if self._stalled_since is None else self._stalled_since
        self._carry_on(min(max((now - since) / 2, 0.02), 1.0))
        self._stalled_since = since
        return now - since

    def _carry_on(self, seconds: float) -> Ending | None:
        self._stalled_since = None
        self._read_at = self._resume_at = self._clock.now()
        self.due_at = self._on_grid(self._read_at, seconds) if seconds >= 1 else self._read_at + seconds
        if not self.has_stream:
            self.due_at = min(self.due_at, self._read_at + max(self._read_at - self._changed_at, 0.25))
        return None

    def _on_grid(self, after: float, interval: float) -> float:
        """Return the session's next time for a check. Its waiters then check together, and can share their reads."""
        after += interval / 100  # a timer may fire just before its time
        return after + interval - (after - self._offset) % interval

    def _find_runtime(self) -> Steps[None]:
        try:
            found: boot.Location = yield boot.Locate(self._runtime)
            if found.asleep:
                self.ending = yield from self._identity.read_inbox()
                if not self._identity.row:
                    self.ending = Ending(
                        "INTERRUPTED", f"the session is {found.asleep}, and the turn's end was not seen"
                    )
        except ApiError as error:
            if not retry.is_transient(error):
                raise
            return
        if found.runtime:
            self._runtime, self._router.root = found.runtime, found.runtime.runtime_session_id
        elif found.failure:
            self.ending = Ending("INTERRUPTED", found.failure.message)
