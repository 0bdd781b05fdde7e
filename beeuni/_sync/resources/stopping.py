# Generated from beeuni/_async/resources/stopping.py by `make generate`. Do not edit.
"""Stopping a sandbox: on request, and on leaving `with sessions.create()` in any way."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self

from attrs import evolve

from beeuni_client import api

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import Deadline, Patience
from ..._concurrency.threads import Signal, Worker, insist
from ..._core.http import retry
from ..._core.http.priority import Priority
from ..._core.sessions import boot
from ...errors import ApiError, ClientClosedError, NotFoundError, RuntimeUnavailableError, TurnTimeoutError
from ..http.transport import Transport
from ..sandbox import lifecycle
from ..sandbox.owner import SandboxRef

PATIENCE = 30.0
"""For how long an owed stop is retried."""
LONGEST = 300.0
"""Bounds an owed stop, with its waits for a boot and for the power-off."""
INBOX_TIMEOUT = 2.0
LATE_REQUEST = 1.0
"""How long after its caller gave up a request may still reach the server, and wake the sandbox."""


def stop(http: Transport, sandbox: SandboxRef, *, unless_busy: bool = False, has_first_prompt: bool = False) -> bool:
    """Return False if it was left running for a turn."""
    from ..._core.turn.activity import Activity  # loads models
    from ..turn import activity, inbox

    memory = sandbox.recall(http)
    http = http.with_priority(Priority.STOP)
    has_just_ended = memory.own_turns.has_just_ended(http.clock.now())
    if not (unless_busy or has_just_ended):
        with suppress(ApiError):  # the stop matters more
            inbox.note_waiting_prompts(http.within(Deadline(INBOX_TIMEOUT)), sandbox.ids, memory)
    for may_wait in True, False:
        found = None
        if unless_busy:
            found = activity.find_activity(http, sandbox.ids, has_first_prompt, sandbox.runtime)
            if found is Activity.BUSY:
                return False
        if found is not Activity.BOOTING:
            with (sandbox.address(http)).stopping():
                is_off = lifecycle.stop(http, sandbox.ids)
            if is_off and found is Activity.IDLE:
                return not inbox.release_latecomer(http, sandbox.ids)
            if is_off:
                return True
        if may_wait:
            retry.log.info("session %s is booting; it will be stopped after that", sandbox.ids[1])
            with suppress(RuntimeUnavailableError):
                (sandbox.address(http)).wake(http)
    raise boot.unavailable(sandbox.ids[1], None, "is still booting, and could not be stopped")


class OwedStop:
    """The stop that one call of `create` owes. The block's exit and the client's `close()` share the work of it."""

    _sandbox: SandboxRef

    def __init__(self, http: Transport, *, is_shared: bool, has_first_prompt: bool) -> None:
        self.is_shared = is_shared
        """Whether the session has a key, so that its work may outlive this caller."""
        self._http = http
        self._has_first_prompt = has_first_prompt
        self._creation: lifecycle.Creation | None = None
        """Until it has succeeded."""
        self._was_cut_short = False
        """Whether the caller may have left a request on its way."""
        self._failure: Exception | None = None
        self._has_told = False
        self._attempt: Signal | None = None
        """Is set when the attempt under way ends."""
        self._lock = threading.Lock()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def is_owed(self) -> bool:
        """A forked child owes none of its parent's stops."""
        return self._http.owed_stops.get(self) == os.getpid()

    def falls_to(self, closed: Transport) -> bool:
        """Whether it is owed by that client, or by one that came from it."""
        return self.is_owed and self._http.cancellation.follows(closed.cancellation)

    def begin(self, sandbox: SandboxRef) -> None:
        self._sandbox, self._failure, self._has_told = sandbox, None, False
        self._http.owed_stops[self] = os.getpid()

    @contextmanager
    def if_abandoned(self, creation: lifecycle.Creation) -> Iterator[None]:
        """Create the session within the block. If that fails, the caller gets no handle with which to stop it."""
        self._http.pool()  # where no request can be made, no stop is owed
        self._creation = creation
        self.begin(SandboxRef(creation.ids, created_at=None))
        try:
            yield
        except BaseException as error:
            self.finish(error)
            raise
        self._creation = None
        self._http.owed_stops.pop(self, None)

    def finish(self, cause: BaseException | None) -> None:
        """Make the stop. A failure is reported, and never raised: it would cost the block its result or its error."""
        if not self.is_owed:
            return
        is_interrupt = cause is not None and not isinstance(cause, Exception)
        self._was_cut_short = is_interrupt or isinstance(cause, ClientClosedError | TurnTimeoutError)
        try:
            insist(self.settle)
        finally:
            self.name_if_running(sys.exception() or cause)

    def settle(self) -> None:
        """Make an attempt, or wait for the one under way."""
        while self.is_owed:
            with self._lock:
                other, self._attempt = self._attempt, self._attempt or Signal()
                attempt = self._attempt
            if other is None:
                try:
                    failure = self._try()
                finally:
                    self._attempt = None
                    attempt.set()
                if isinstance(failure, ApiError):
                    self._http.report(failure)
                return
            if not other.wait(LONGEST):  # its event loop no longer runs
                return

    def name_if_running(self, error: BaseException | None) -> None:
        """Tell the caller, who is leaving with `error`, of a stop that has failed or was dropped."""
        if self.is_owed and not self._has_told:
            self._has_told = True
            if self._failure is None:
                retry.log.warning("%s", self._problem)
            if error:
                error.add_note(self._problem)

    @property
    def _problem(self) -> str:
        return f"session {self._sandbox.ids[1]} may still be running: {self._failure or 'its stop was interrupted'}"

    def _try(self) -> Exception | None:
        client = self._http
        self._was_cut_short |= client.cancellation.is_cancelled
        http = evolve(client, cancellation=Cancellation()).within(Patience(LONGEST)).with_priority(Priority.STOP)
        self._failure = None
        try:
            with suppress(NotFoundError):
                http.retry(partial(self._stop, http), retry.Backoff(http.clock, PATIENCE))
        except Exception as failure:  # such as that of a user's `http_client` that they have closed
            self._failure = failure
            retry.log.warning("%s", self._problem)
        is_last_chance = client.cancellation.root.is_cancelled
        if is_last_chance:
            client.pools.close()  # the stop may have opened it again
        if self._failure is None or is_last_chance:
            client.owed_stops.pop(self, None)
        return self._failure

    def _stop(self, http: Transport) -> None:
        creation = self._creation
        if creation and not creation.may_exist:
            return
        if (patience := self._may_be_hidden_for(http)) > 0:
            lifecycle.wait_until_visible(http, self._sandbox.ids, patience)
        late = LATE_REQUEST if self._was_cut_short and not creation else 0
        _stop_for_good(http, self._sandbox, self.is_shared, self._has_first_prompt, http.clock.now() + late)

    def _may_be_hidden_for(self, http: Transport) -> float:
        """Return for how long a 404 does not prove that there is nothing to stop."""
        if creation := self._creation:
            # To repeat an abandoned request would tell at once, but could create a session that nobody wants.
            return boot.READY_TIMEOUT if creation.is_pending else boot.VISIBLE_WITHIN if self._was_cut_short else 0
        address = self._sandbox.address(http)
        if address.runtime or address.created_at is None:
            return 0
        return address.created_at + boot.VISIBLE_WITHIN - http.clock.now()


def _stop_for_good(
    http: Transport, sandbox: SandboxRef, unless_busy: bool, has_first_prompt: bool, quiet_at: float
) -> None:
    """Stop a session and its subagents' sessions. Stop it again if something on its way wakes it by `quiet_at`."""
    from ..._core.turn import harness, timing
    from ..turn import subagents  # loads models

    project_id, runtime = sandbox.ids[0], sandbox.runtime
    has_subagent_sessions = runtime is not None and harness.harness_of(runtime).subagents_have_sessions
    may_have_subagents = not sandbox.memory(http).own_turns.rules_out_subagents(http.clock.now())
    stop_it = partial(stop, http, sandbox, unless_busy=unless_busy, has_first_prompt=has_first_prompt)
    if not stop_it():
        return
    if may_have_subagents and (runtime is None or has_subagent_sessions):
        for child in subagents.spawned(http, sandbox.ids):
            if child.status in boot.ASLEEP:
                continue
            if not (has_subagent_sessions or child.metadata.get("notify_parent")):
                continue  # it may be no subagent, but a session that works on its own
            with suppress(NotFoundError):
                subagent = SandboxRef((project_id, child.session_id), created_at=None)
                _stop_for_good(http, subagent, unless_busy, False, 0)
            if child.metadata.get("notify_parent"):
                quiet_at = http.clock.now() + timing.LATEST_REPORT  # which would wake the parent
    if (left := quiet_at - http.clock.now()) > 0:
        http.pause(left)
        if (http.send(api.get_session(*sandbox.ids))).status not in boot.ASLEEP:
            stop_it()


def finish_owed_stops(http: Transport) -> None:
    """Make all of a client's owed stops, side by side."""

    def settle_all() -> None:
        workers = []
        for each in owed:
            try:
                workers.append(Worker(each.settle))
            except RuntimeError:  # Python starts no thread once it is exiting
                each.settle()
        for worker in workers:
            worker.join()

    if owed := [each for each in http.owed_stops.copy() if each.falls_to(http)]:
        try:
            insist(settle_all)
        finally:
            for each in owed:
                each.name_if_running(sys.exception())
