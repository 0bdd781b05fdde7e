"""The phases of a turn, each with its own reads and exits. docs/architecture.md draws them.

A check reads the state, finds the phase with `_phase_now`, and runs that phase's method. The method makes the phase's
own reads, and either returns an ending or sets the time of the next check.
"""

from __future__ import annotations

from datetime import UTC, datetime
from enum import Enum

from beeuni_client import api

from ...types import Clock
from .. import boot
from ..steps import Steps, send
from . import resume, saved, subagents
from .diagnosis import Diagnosis, failed_turns, logged_failure, runtime_died
from .ending import ABORTED, ANSWERED, EMPTY, Ending
from .routine import RoutineCheck
from .schedule import POLL_INTERVAL, Schedule
from .state import TurnState

SETTLE_TIME = 4.0
"""How far the transcript may lag behind the inbox, the status and the events."""
LONGEST_PROVIDER_WAIT = 600.0


class Phase(Enum):
    SUBMITTING = "submitting"
    """The prompt is not known to be stored. `submit` sees to this phase."""
    QUEUED = "queued"
    """The prompt is in the inbox, or on its way from there to the runtime."""
    RUNNING = "running"
    """The runtime is busy, and the newest messages are the turn's."""
    SETTLING = "settling"
    """The turn does not run, and nothing shows yet how it ended."""
    AWAITING_RESUME = "awaiting resume"
    """The turn has failed in a way that the server resumes."""
    AWAITING_SUBAGENTS = "awaiting subagents"
    """The model has stopped, and a subagent in the background has yet to report."""
    OVER = "over"


class Phases:
    def __init__(self, state: TurnState, schedule: Schedule, clock: Clock, patience: float, grace: float) -> None:
        self.current = Phase.QUEUED
        self.routine = RoutineCheck(state)
        self._state = state
        self._schedule = schedule
        self._clock = clock
        self._patience = patience
        self._grace = grace
        self._checked_at = clock.now()
        self._waiting_since: float | None = None
        self._has_read_inbox = self._was_at_rest = False
        self._resume_deadlines: dict[str, float] = {}

    def enter(self, phase: Phase) -> None:
        if phase is not self.current:
            self.current, self._waiting_since = phase, None

    def restart_wait(self) -> None:
        """The runtime is away, and a grace counts from when it is back."""
        self._waiting_since = None

    def check(self) -> Steps[Ending | None]:
        state, self._checked_at = self._state, self._clock.now()
        is_routine = self.current is Phase.RUNNING and not self._schedule.is_in_doubt
        if is_routine and (yield from self.routine.missed_nothing()):
            self._schedule.after_read()
            self._schedule.rely_on_events()
            return None
        self.routine.forget()
        self._has_read_inbox = self.current in (Phase.QUEUED, Phase.SETTLING)
        if self._has_read_inbox and (ending := (yield from state.prompt.read_inbox())):
            return ending
        if state.prompt.is_waiting:
            state.skip_conversation()
            self.enter(Phase.QUEUED)
            return (yield from self._while_queued())

        known_step = state.events.last_step
        follows_events = self.current is Phase.RUNNING and self._schedule.is_stream_healthy
        reading = state.read_conversation(inbox_is_fresh=self._has_read_inbox, follows_events=follows_events)
        if ending := (yield from reading):
            return ending
        if self._needs_second_look(known_step):
            self.enter(Phase.RUNNING)
            self._schedule.after_read(0)
            return None
        if (phase := self._phase_now()) is Phase.OVER:
            return (yield from self._conclude())
        self.enter(phase)
        while_in = {
            Phase.QUEUED: self._while_queued,
            Phase.RUNNING: self._while_running,
            Phase.SETTLING: self._while_settling,
            Phase.AWAITING_RESUME: self._while_awaiting_resume,
            Phase.AWAITING_SUBAGENTS: self._while_awaiting_subagents,
        }
        return (yield from while_in[phase]())

    def check_asleep(self, status: str) -> Steps[Ending | None]:
        """Someone has stopped the sandbox. A prompt in the inbox, or a subagent's report, may yet wake it."""
        state = self._state
        if ending := (yield from state.prompt.read_inbox()):
            return ending
        if state.prompt.row:
            self.enter(Phase.QUEUED)
            return None
        awaits_sessions = self.current is Phase.AWAITING_SUBAGENTS and state.harness.subagents_have_sessions
        if awaits_sessions and (yield from subagents.report_is_due(*state.ids, state.background_subagents)):
            self._schedule.after_failure(POLL_INTERVAL)
            return None
        ending = yield from saved.read_ending(state, is_waiting=True)
        if ending == ABORTED and not state.own_ending(ending):
            ending = None  # newer servers abort the turn as they stop
        return ending or Ending("INTERRUPTED", f"the session is {status}, and the turn's end was not seen")

    def _phase_now(self) -> Phase:
        state, harness = self._state, self._state.harness
        if state.is_running:
            return Phase.RUNNING
        own = state.own_ending(ending := state.shown_ending())
        if state.has_open_message and (own or state.events.error):
            return Phase.SETTLING
        if own:
            return Phase.OVER
        if ending is None or state.transcript_lags:
            return Phase.QUEUED if state.prompt.may_be_queued else Phase.SETTLING
        if ending in (ANSWERED, EMPTY) and state.background_subagents:
            return Phase.AWAITING_SUBAGENTS
        can_be_resumed = harness.server_resumes and not state.turn.later  # any newer message cancels a resume
        if ending.code in ("FAILED", "ABORTED") and can_be_resumed and resume.may_be_resumed(state.turn.messages[-1]):
            return Phase.AWAITING_RESUME
        return Phase.SETTLING if state.needs_log(ending) else Phase.OVER

    def _needs_second_look(self, known_step: str | None) -> bool:
        """Whether the turn seems at rest on evidence that may be out of date."""
        state, last_step = self._state, self._state.events.last_step
        was_at_rest, self._was_at_rest = self._was_at_rest, not state.is_running
        if state.is_running or last_step is None:
            return False
        if last_step != known_step and not state.turn.overtaken:
            return True  # the idle status says nothing of a step that may have begun after it was read
        # Only an event shows an abort in a retry's pause, and it may have arrived during this read.
        return not (state.harness.sends_finish or was_at_rest or last_step in state.events.idle_after)

    def _while_queued(self) -> Steps[Ending | None]:
        """The server keeps a row for many minutes while its runtime is away, even if someone stopped the session."""
        prompt = self._state.prompt
        self._schedule.after_read(POLL_INTERVAL if prompt.is_waiting else POLL_INTERVAL / 4)
        if prompt.row is None or prompt.row.reason != "runtime_unreachable":
            self._waiting_since = None
        elif (away := self._waited()) >= self._grace:
            status = (yield from send(api.get_session(*self._state.ids))).status
            if status in boot.ASLEEP or away >= self._patience:
                return Ending("INTERRUPTED", f"the session is {status}, and the prompt still waits in its inbox")
        return None

    def _while_running(self) -> Steps[Ending | None]:
        state = self._state
        if (status := state.statuses[state.root]).type == "retry":
            state.events.on_retry(status)
        ending = (yield from self._attend_to_asks()) or (yield from self._provider_wait())
        if not (state.replies.unsent or state.asks.is_unlisted or state.child_asks.awaited):
            self._schedule.rely_on_events()
        return ending

    def _while_settling(self) -> Steps[Ending | None]:
        """Allow for lag and for a redelivery, and look in the inbox, before naming a cause."""
        state, waited = self._state, self._waited()
        self._schedule.after_read(min(max(waited / 2, 0.02), 1.0))
        messages, events, ending = state.turn.messages, state.events, state.shown_ending()
        has_settled = waited >= min(SETTLE_TIME, self._grace if messages else SETTLE_TIME)
        if state.needs_log(ending):
            return (yield from self._confirm_by_log(ending, is_last_try=waited >= SETTLE_TIME))
        if not (has_settled and self._has_read_inbox):
            return None
        is_busy = state.root in state.statuses
        diagnosis = Diagnosis(state.turn, state.prompt, state.recent, events.error, events.idle_after, is_busy)
        if ending or state.own_ending(ending):
            return (yield from self._conclude())
        log = yield from send(api.get_turns(*state.ids))
        # A prompt that the runtime refused leaves no message, and only the log has its id.
        if not messages and (ending := (yield from state.prompt.identify(t.message_id for t in failed_turns(log)))):
            return ending
        if ending := diagnosis.reported_error(log):
            return ending
        return diagnosis.cause(log, grace_is_over=waited >= self._grace, patience_is_over=waited >= self._patience)

    def _confirm_by_log(self, shown: Ending | None, *, is_last_try: bool) -> Steps[Ending | None]:
        state = self._state
        log = yield from send(api.get_turns(*state.ids))
        if runtime_died(log, state.message_ids) and (step := state.turn.last_step) and not step.info.error:
            state.memory.cut_steps[step.info.id] = None  # so the turn goes on settling, as after any such death
            return None
        if shown == ABORTED and (failure := logged_failure(log, state.message_ids)):
            return failure
        is_logged = not any(running.message_id in state.message_ids for running in log.turns)
        return (yield from self._conclude()) if is_logged or is_last_try else None

    def _while_awaiting_resume(self) -> Steps[Ending | None]:
        state, failed = self._state, self._state.turn.messages[-1]
        if failed.info.id not in self._resume_deadlines:
            wait = yield from resume.longest_wait(state.runtime, failed)
            if wait and failed.info.id not in state.events.idle_after:  # it may have failed long ago
                age_ms = (yield from state.prompt.server_time()) - (failed.info.time.completed or 0)
                wait -= max(age_ms, 0) / 1000
            self._resume_deadlines[failed.info.id] = self._checked_at + wait
        if (deadline := self._resume_deadlines[failed.info.id]) <= self._checked_at:
            return (yield from self._conclude())
        self._schedule.after_read(min(max(deadline - self._clock.now(), 0.02), POLL_INTERVAL))
        return None

    def _while_awaiting_subagents(self) -> Steps[Ending | None]:
        state, children = self._state, self._state.background_subagents
        if ending := (yield from self._attend_to_asks()) or (yield from self._provider_wait()):
            return ending
        if state.harness.subagents_have_sessions:
            is_at_work = bool(state.child_asks.at_work) or (yield from subagents.report_waits(*state.ids))
        elif (yield from subagents.was_aborted(state.runtime, children - state.statuses.keys())):
            return ABORTED
        else:
            is_at_work = not children.isdisjoint(state.statuses)
        if is_at_work:
            self._waiting_since = None
        elif self._waited() >= max(self._grace, SETTLE_TIME):
            return Ending("INTERRUPTED", "a subagent in the background has ended, and its report never came")
        return None

    def _conclude(self) -> Steps[Ending | None]:
        state = self._state
        own = state.own_ending(shown := state.shown_ending())
        # After someone else's abort, a later turn may have given the subagent new work.
        was_stopped = own or (shown == ABORTED and not state.turn.overtaken)
        in_sessions = state.harness.subagents_have_sessions and state.background_subagents
        if was_stopped and in_sessions and not state.only_looks:
            stopped = yield from subagents.stop_sessions(*state.ids, state.background_subagents)
            yield from subagents.withdraw_reports(*state.ids, stopped)
        return own or shown

    def _attend_to_asks(self) -> Steps[Ending | None]:
        """Send the handlers' replies, and read the open asks."""
        state, asks, replies = self._state, self._state.asks, self._state.replies
        if state.harness.subagents_have_sessions:
            yield from state.child_asks.refresh(state.runtime, state.turn.messages)
        busy, unsent = set(state.statuses), replies.unsent
        is_for_root = any(ask.session_id == state.root for ask, _ in unsent)
        in_doubt = is_for_root and (not state.is_running or (yield from state.runs_another()))
        answerable = busy - {state.root} if in_doubt else busy
        yield from replies.send_approvals(state.runtime, answerable)
        if busy and (replies.unsent or not unsent):
            yield from asks.refresh(state.runtime, busy)
        yield from replies.send_refusals(state.runtime, answerable)
        if asks.is_unlisted and (call := (yield from asks.find_hidden(state.runtime, busy, self._clock.now()))):
            reason = f"the {call.tool!r} call seems to wait for a permission, which the runtime cannot list"
            return Ending("INPUT_REQUIRED", f"{reason}; answer it where its event was seen, or abort the turn")
        pause = 0.5 if replies.is_holding else 1 if in_doubt else POLL_INTERVAL
        self._schedule.after_read(0 if asks.unconfirmed else pause)
        return None

    def _provider_wait(self) -> Steps[Ending | None]:
        state = self._state
        if (status := state.retry) is None or not status.next:
            return None
        bearable_from = status.next - LONGEST_PROVIDER_WAIT * 1000
        if (state.turn.messages[-1].info.time.created or 0) >= bearable_from:
            return None
        if (yield from state.prompt.server_time()) >= bearable_from:
            return None
        at = datetime.fromtimestamp(status.next / 1000, UTC)
        reason = f"the model's provider is not asked again until {at:%Y-%m-%d %H:%M} UTC: {status.message}"
        return Ending("PROVIDER_WAIT", reason, at)

    def _waited(self) -> float:
        """Return how long the phase's wait had lasted when this check began. The first call starts it."""
        if self._waiting_since is None:
            self._waiting_since = self._checked_at
        return self._checked_at - self._waiting_since
