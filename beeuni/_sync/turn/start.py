# Generated from beeuni/_async/turn/start.py by `make generate`. Do not edit.
"""Gets a turn to where it can be waited for: its prompt stored, its sandbox awake, and its stream open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from beeuni_client import api, models

from ..._concurrency.threads import Work
from ..._core.http import retry
from ..._core.sessions.boot import ASLEEP
from ..._core.turn import steering, timing
from ..._core.turn.draft import Draft
from ..._core.turn.events import GAP
from ..._core.turn.harness import harness_of
from ..._core.turn.keys import is_joined
from ..._core.turn.state import TurnState
from ...errors import ApiError, NotFoundError
from ...events import Event
from ...turns import Receipt
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox.subscription import Subscription
from . import saved
from .admission import Admission
from .asks import check_none_left_open
from .assurance import check_runtime_asks
from .inbox import release_own_hold
from .keys import check_delivered
from .leaving import BudgetKeeper
from .options import TurnOptions
from .outgoing import Known
from .submit import submit
from .submitter import Submitter
from .usage import read_provider_cost
from .wait import Waiter

T = TypeVar("T")


class Start:
    def __init__(
        self, submitter: Submitter, subject: Draft | Receipt, options: TurnOptions, keeper: BudgetKeeper
    ) -> None:
        self._submitter = submitter
        self._sandbox = submitter.sandbox
        self._subject = options.terms.apply_to(subject) if isinstance(subject, Draft) else subject
        self._options = options
        self._keeper = keeper
        self._sends = isinstance(subject, Draft) or not subject.prompt_id
        """Whether this call sends a prompt, and so may find that its key names another."""
        self._patience = options.limits.patience
        self.last_cause: str | None = None
        """The last failure that was ridden out, or the turn that was waited for, for a timeout's message."""
        self._early_events: list[Event] = []
        """Those that were read between storing the prompt and making the waiter."""
        self._earlier_events: list[Event] = []
        """Those of the wait for an idle session."""

    @property
    def receipt(self) -> Receipt | None:
        return self._subject if isinstance(self._subject, Receipt) else None

    def note_failure(self, error: ApiError) -> bool:
        """Return whether the failure may pass."""
        if error.code != "TIMEOUT":  # which may be the caller's own
            self.last_cause = error.message
        return retry.is_transient_or_moved(error)

    def run(self, http: Transport, events: Subscription) -> Waiter:
        """Store the prompt unless it has a receipt, and return the waiter for its turn."""
        subject = self._subject
        if self._sends:
            self._options.terms.check_unspent()
        may_be_finished = subject.key if isinstance(subject, Draft) else subject.prompt_id
        is_new = self._sandbox.memory(http).own_turns.is_new(http.clock.now())
        stopped = None
        if may_be_finished and not (is_new and isinstance(subject, Draft)):
            stopped = self._retry(http, partial(self._record_if_stopped, http))
        if isinstance(subject, Draft):
            receipt, runtime = self._store(http, events, subject, stopped, is_new)
        else:
            receipt, runtime = subject, None
        self._retry(http, partial(release_own_hold, http, receipt, self._sandbox.memory(http)))
        if runtime:
            # The events began before the prompt was stored, unless it was another call's.
            return self._waiter(http, receipt, runtime, has_gap=receipt.message_id != receipt.request["message_id"])
        return self._join(http, events, receipt, stopped)

    def _join(
        self, http: Transport, events: Subscription, receipt: Receipt, stopped: models.SessionInfo | None
    ) -> Waiter:
        """A `stopped` session is woken only if its saved transcript does not hold the finished turn."""
        if stopped:
            waiter = self._waiter(http, receipt, saved.stand_in(stopped), has_gap=True)
            self._retry(http, partial(waiter.check_saved, http))
            if waiter.ending:
                return waiter
            if self._sends:
                self._retry(http, partial(check_delivered, http, receipt, None))
            else:
                self._options.terms.check_unspent()  # since it would now boot the sandbox
        # Ask the server even if the address is known, as the sandbox may have stopped since.
        self._sandbox.wake(http, self._patience)
        runtime = self._listen(http, events)
        if not receipt.prompt_id:
            self._subject = receipt = self._store_again(http, events, receipt, runtime)
        return self._waiter(http, receipt, runtime, has_gap=True)

    def _waiter(self, http: Transport, receipt: Receipt, runtime: Runtime, *, has_gap: bool) -> Waiter:
        state = TurnState(receipt, runtime, self._sandbox.memory(http))
        terms, limits = self._options.terms, self._options.limits
        waiter = Waiter(http, state, terms, limits, is_joined_by_key=self._sends and is_joined(receipt))
        if has_gap:
            waiter.on_events([GAP])
            waiter.on_earlier_events(self._earlier_events)
        if self._early_events:
            waiter.on_events(self._early_events)
        return waiter

    def _record_if_stopped(self, http: Transport) -> models.SessionInfo | None:
        try:
            session = http.send(api.get_session(*self._sandbox.ids))
        except NotFoundError:  # a new session may be that for a moment, which waking it allows for
            return None
        self._submitter.on_record(session)
        return session if session.status in ASLEEP else None

    def _store(
        self,
        http: Transport,
        events: Subscription,
        draft: Draft,
        stopped: models.SessionInfo | None,
        is_new: bool,
    ) -> tuple[Receipt, Runtime | None]:
        """Submit the prompt, and return the runtime if it was awake for that.

        A `stopped` session stays so, as only the reply tells whether the key names a turn that is over.
        """
        sandbox, memory, newest = self._sandbox, self._sandbox.memory(http), None
        if stopped:
            newest = self._retry(http, partial(saved.newest_id, http, sandbox.ids))
        elif memory.input_required:
            check = partial(check_none_left_open, http, memory, draft.key)
            self._retry(http, partial(sandbox.use, http, check, self._patience))
        if not stopped and draft.files is None:  # the stream connects during the reads that come before the prompt
            self._retry(http, partial(sandbox.ready, http, self._patience))
            events.subscribe()
        known = Known(is_new=is_new, newest_saved=newest)
        backoff = partial(self._backoff, http)
        runtime = None
        with self._submitter.staged(http, draft, self._patience, backoff, known) as outgoing:

            def address() -> Receipt:
                nonlocal runtime
                unsent = outgoing.address(http)
                runtime = None if outgoing.leaves_sandbox_off else self._listen(http, events)
                self._check_runtime_asks(http, draft, unsent, is_awake=runtime is not None)
                return unsent

            def store(unsent: Receipt) -> Receipt:
                self._before_sending(http, unsent, runtime)
                return outgoing.submit(http, unsent)

            if outgoing.would_steer(http):
                admission = Admission(sandbox, address, store, backoff, may_be_stored=bool(draft.key))
                receipt = self._store_when_idle(http, events, admission, outgoing.on_other_turn)
            else:
                receipt = store(address())
            self._subject = receipt
        return receipt, runtime

    def _store_again(self, http: Transport, events: Subscription, unsure: Receipt, runtime: Runtime) -> Receipt:
        """Store the prompt of a receipt that an error gave, unless its first request got through."""

        def address() -> Receipt:
            return unsure

        def store(unsent: Receipt) -> Receipt:
            return submit(http, unsent, self._backoff(http), may_be_stored=True)

        if not harness_of(runtime).steers:
            return store(unsure)
        admission = Admission(self._sandbox, address, store, partial(self._backoff, http), may_be_stored=True)
        return self._store_when_idle(http, events, admission)

    def _store_when_idle(
        self,
        http: Transport,
        events: Subscription,
        admission: Admission,
        on_other_turn: Callable[[], None] = lambda: None,
    ) -> Receipt:
        def on_wait() -> None:
            self.last_cause = steering.BUSY
            on_other_turn()

        receipt = admission.store_when_idle(http, events, on_wait)
        self._early_events = admission.events
        self._earlier_events = list(admission.earlier_events)
        return receipt

    def _check_runtime_asks(self, http: Transport, draft: Draft, unsent: Receipt, *, is_awake: bool) -> None:
        if (policy := self._options.terms.policy) is None:
            return
        memory = self._sandbox.memory(http)
        check = partial(check_runtime_asks, http, policy, unsent, memory, chooses_agent=draft.agent is not None)
        attempt = partial(self._sandbox.use, http, check, self._patience) if is_awake else partial(check, None)
        self._retry(http, attempt)

    def _before_sending(self, http: Transport, unsent: Receipt, runtime: Runtime | None) -> None:
        self._retry(http, partial(self._note_provider_cost, http, unsent, runtime))
        self._options.terms.check_unspent()  # other turns may have spent it meanwhile
        if runtime:
            self._keeper.follow(TurnState(unsent, runtime, self._sandbox.memory(http)))
        else:
            self._sandbox.on_waking()  # a new prompt does that

    def _note_provider_cost(self, http: Transport, unsent: Receipt, runtime: Runtime | None) -> None:
        """A newer server's runtime reports no cost, and the part on the user's own keys is kept only as a total."""
        if self._options.terms.max_cost is None or (runtime and not harness_of(runtime).may_be_newer):
            return
        before = read_provider_cost(http, self._sandbox.ids) if unsent.after_message_id else 0
        if before is not None:
            self._sandbox.memory(http).on_provider_cost(unsent.request["client_message_id"], before)

    def _listen(self, http: Transport, events: Subscription) -> Runtime:
        runtime = self._sandbox.ready(http, self._patience)
        events.open(http.clock.real_seconds(timing.CONNECT_TIME), http.deadline)
        return runtime

    def _retry(self, http: Transport, attempt: Callable[[], Work[T]]) -> T:
        return http.retry(attempt, self._backoff(http))

    def _backoff(self, http: Transport) -> retry.Policy:
        return retry.Backoff(http.clock, self._patience, when=self.note_failure, longest=retry.LONGEST_OUTAGE_PAUSE)
