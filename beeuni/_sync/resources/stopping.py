# Generated from beeuni/_async/resources/stopping.py by `make generate`. Do not edit.
"""Stopping a sandbox: on request, and on leaving `with sessions.create()` in any way."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from beeuni_client import api

from ..._concurrency.deadline import Deadline
from ..._core.http import retry
from ..._core.http.priority import Priority
from ..._core.sessions import boot
from ...errors import ApiError, NotFoundError, RuntimeUnavailableError
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox import lifecycle
from ..sandbox.owed import LATE_REQUEST, Owed
from ..sandbox.owner import SandboxRef

INBOX_TIMEOUT = 2.0


def _stop(http: Transport, sandbox: SandboxRef, *, unless_busy: bool = False, has_first_prompt: bool = False) -> bool:
    """Return False if it was left running for a turn or a command."""
    from ..._core.turn.activity import Activity  # loads models
    from ..turn import inbox
    from ..turn.activity import find_activity
    from ..workspace.running import runs_a_command

    memory = sandbox.recall(http)
    http = http.with_priority(Priority.STOP)
    has_just_ended = memory.own_turns.has_just_ended(http.clock.now())
    if not (unless_busy or has_just_ended):
        with suppress(ApiError):  # the stop matters more
            inbox.note_waiting_prompts(http.within(Deadline(INBOX_TIMEOUT)), sandbox.ids, memory)
    for may_wait in True, False:
        found = None
        if unless_busy:
            found = find_activity(http, sandbox.ids, has_first_prompt, sandbox.runtime, partial(runs_a_command, http))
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


class OwedStop(Owed):
    """The stop that one call of `create` owes."""

    _sandbox: SandboxRef

    def __init__(self, http: Transport, *, is_shared: bool, has_first_prompt: bool) -> None:
        super().__init__(http)
        self.is_shared = is_shared
        """Whether the session has a key, so that its work may outlive this caller."""
        self.left_it_running = False
        """Whether the stop found a turn or a command under way."""
        self._has_first_prompt = has_first_prompt
        self._creation: lifecycle.Creation | None = None
        """Until it has succeeded."""

    def begin(self, sandbox: SandboxRef) -> None:
        self._sandbox = sandbox
        self._owe()

    def make_unconditional(self) -> None:
        """The session's work is over, whoever else holds its key."""
        self.is_shared = False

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
        self.release()

    def _describe(self, failure: Exception | None) -> str:
        return may_be_running(self._sandbox.ids[1], failure)

    def _pay(self, http: Transport) -> None:
        creation = self._creation
        if creation and not creation.may_exist:
            return
        if (patience := self._may_be_hidden_for(http)) > 0:
            lifecycle.wait_until_visible(http, self._sandbox.ids, patience)
        late = LATE_REQUEST if self._was_cut_short and not creation else 0
        self.left_it_running = not stop_for_good(
            http,
            self._sandbox,
            unless_busy=self.is_shared,
            has_first_prompt=self._has_first_prompt,
            quiet_at=http.clock.now() + late,
        )

    def _may_be_hidden_for(self, http: Transport) -> float:
        """Return for how long a 404 does not prove that there is nothing to stop."""
        if creation := self._creation:
            # To repeat an abandoned request would tell at once, but could create a session that nobody wants.
            return boot.READY_TIMEOUT if creation.is_pending else boot.VISIBLE_WITHIN if self._was_cut_short else 0
        address = self._sandbox.address(http)
        if address.runtime or address.created_at is None:
            return 0
        return address.created_at + boot.VISIBLE_WITHIN - http.clock.now()


def stop_for_good(
    http: Transport,
    sandbox: SandboxRef,
    *,
    unless_busy: bool,
    has_first_prompt: bool = False,
    quiet_at: float = 0,
) -> bool:
    """Stop a session and its subagents' sessions. Stop it again if something on its way wakes it by `quiet_at`."""
    from ..._core.turn import timing

    runtime = sandbox.runtime  # which the stop forgets
    stop_it = partial(_stop, http, sandbox, unless_busy=unless_busy, has_first_prompt=has_first_prompt)
    if not stop_it():
        return False
    if stop_subagents(http, sandbox, runtime, unless_busy=unless_busy):
        quiet_at = http.clock.now() + timing.LATEST_REPORT
    if (left := quiet_at - http.clock.now()) > 0:
        http.pause(left)
        if (http.send(api.get_session(*sandbox.ids))).status not in boot.ASLEEP:
            return stop_it()
    return True


def stop_subagents(http: Transport, parent: SandboxRef, runtime: Runtime | None, *, unless_busy: bool) -> bool:
    """Stop those that have sessions of their own. Returns whether one may yet send a report, which wakes its parent."""
    from ..._core.turn import harness
    from ..turn import subagents  # loads models

    have_sessions = runtime is not None and harness.harness_of(runtime).subagents_have_sessions
    memory = parent.recall(http)
    if memory.own_turns.rules_out_subagents(http.clock.now()) or (runtime and not have_sessions):
        return False
    http = http.with_priority(Priority.STOP)
    may_report = False
    for child in subagents.spawned(http, parent.ids):
        reports = bool(child.metadata.get("notify_parent"))
        # Any other may be no subagent, but a session that works on its own.
        if child.status not in boot.ASLEEP and (have_sessions or reports):
            subagent = SandboxRef((parent.ids[0], child.session_id), created_at=None)
            with suppress(NotFoundError):
                is_off = stop_for_good(http, subagent, unless_busy=unless_busy)
                if is_off and reports and subagents.is_at_work(child):
                    subagents.withdraw_reports(http, parent.ids, [child.session_id])
            may_report |= reports
    return may_report


def may_be_running(session_id: str, failure: Exception | None) -> str:
    return f"session {session_id} may still be running: {failure or 'its stop was interrupted'}"
