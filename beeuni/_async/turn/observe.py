"""Makes the reads of one check, and says what they show. Waiting, `poll` and `abort` all look through it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import assert_never

from attrs import evolve

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn import timing
from ..._core.turn.decide import Limits
from ..._core.turn.diagnosis import Diagnosis, failed_turns, runtime_died
from ..._core.turn.ending import ABORTED, ANSWERED, WITHDRAWN, Ending, runtime_lost
from ..._core.turn.messages import is_typed
from ..._core.turn.observation import (
    Ambiguous,
    Asleep,
    AwaitingResume,
    AwaitingSubagents,
    Ended,
    Finishing,
    Observation,
    Obstacles,
    Outdated,
    Queued,
    Running,
    Settling,
)
from ..._core.turn.state import Phase, TurnState
from ...errors import ApiError
from ..http.transport import AsyncTransport
from ..sandbox.address import AsyncAddress
from . import asks, parked, parked_below, records, saved, subagents
from .attribution import find_turn
from .child_asks import AsyncChildAsks
from .inbox import identify, read_inbox, server_time
from .transcript import AsyncRecentMessages, read_back, read_resume_wait


class AsyncObserver:
    """It tells `state` what it reads, and changes nothing on the server but to learn the prompt's id."""

    def __init__(self, state: TurnState, limits: Limits) -> None:
        self._state = state
        self._limits = limits
        self._recent = AsyncRecentMessages(state.receipt.after_message_id)
        self._child_asks = AsyncChildAsks(state)
        self._was_at_rest = False
        self._on_its_way_since: float | None = None
        self._resume_deadlines: dict[str, float] = {}

    @property
    def has_seen_only_the_turn(self) -> bool:
        """Whether the messages since the prompt was sent are all the turn's."""
        return 0 < len(self._recent.messages) == len(self._state.turn.messages)

    async def observe(self, http: AsyncTransport, *, is_stream_healthy: bool = False) -> Observation:
        """Read the inbox if the prompt may be there, then the conversation, and then what its phase calls for."""
        state, began_at = self._state, http.clock.now()
        if state.prompt.placeholder:
            return Ended(WITHDRAWN)
        reads_inbox = state.phase in (Phase.QUEUED, Phase.SETTLING)
        if reads_inbox and (ending := await read_inbox(http, state)):
            return Ended(ending)
        if state.prompt.is_waiting:
            state.on_still_queued()
            return await self._in_phase(http, Phase.QUEUED, began_at, reads_inbox)

        known_step = state.events.last_step
        follows_events = is_stream_healthy and state.phase in (Phase.RUNNING, Phase.FINISHING)
        if ending := await self._read_conversation(http, reads_inbox, follows_events):
            return Ended(ending)
        if self._needs_second_look(known_step):
            state.enter(Phase.RUNNING)
            return Outdated()
        if seen := await parked_below.observe(http, state):
            return seen
        found = state.phase_or_ending()
        if isinstance(found, Ending):
            return Ended(found)
        return await self._in_phase(http, found, began_at, reads_inbox)

    async def after_failure(self, http: AsyncTransport, error: ApiError, address: AsyncAddress) -> Observation | None:
        """If the runtime did not answer, look for it without waking it. Returns None if that shows nothing new."""
        state = self._state
        if error.status not in (404, 502, 503) or not (error.endpoint or "").startswith("/p/"):
            return None
        if state.phase not in (Phase.QUEUED, Phase.PARKED):
            state.restart_wait()  # a grace counts from when the runtime is back
        try:
            found = await address.locate(http, state.runtime)
            if found.asleep:
                return await self._asleep(http, found.asleep)
        except ApiError as failure:
            if not retry.is_transient(failure):
                raise
            return None
        if found.runtime:
            state.move_to(found.runtime)
        return Ended(runtime_lost(found.failure.message)) if found.failure else None

    async def _read_conversation(
        self, http: AsyncTransport, inbox_is_fresh: bool, follows_events: bool
    ) -> Ending | None:
        """Read the status and the transcript. With `follows_events`, the events say how much of that is new."""
        state, recent = self._state, self._recent
        touched = state.events.touched if follows_events else None
        read_statuses = partial(http.send, api.get_statuses(state.runtime.sandbox_id))
        read_messages = partial(recent.refresh, http, state.runtime, state.prompt.own, touched)
        # An idle must never come with a transcript from before the end. So the status goes first, unless an event
        # has already shown the idle, and that idle is sure to be the end.
        if follows_events and state.events.has_seen_idle and not state.harness.may_be_newer:
            statuses, _ = await http.together(read_statuses, read_messages)
        else:
            statuses = await read_statuses()
            await read_messages()
        find = partial(find_turn, http, state, recent.messages, partial(self._read_subagent, http))
        turn = await find()
        # A prompt that waited has a new id, and so has one that is delivered again after its turn was cut short.
        others = turn.later if turn.messages else recent.messages
        if inbox_is_fresh and others and not state.ending_in(turn):
            if ending := await identify(http, state, (message.info.id for message in others if is_typed(message))):
                return ending
            turn = await find()
        state.on_conversation(statuses, turn, recent.newest)
        return None

    async def _read_subagent(
        self, http: AsyncTransport, conversation: str, is_far_enough: Callable[[models.Message], bool]
    ) -> list[models.Message]:
        return await read_back(http, evolve(self._state.runtime, runtime_session_id=conversation), is_far_enough)

    def _needs_second_look(self, known_step: str | None) -> bool:
        """Whether the turn seems at rest on evidence that may be out of date."""
        state, last_step = self._state, self._state.events.last_step
        was_at_rest = self._was_at_rest
        self._was_at_rest = not state.is_running
        if state.is_running or last_step is None:
            return False
        if last_step != known_step and not state.turn.overtaken:
            return True  # the idle status says nothing of a step that may have begun after it was read
        # Only an event shows an abort in a retry's pause, and it may have arrived during this read.
        return not (state.harness.sends_finish or was_at_rest or last_step in state.events.idle_after)

    async def _in_phase(self, http: AsyncTransport, phase: Phase, began_at: float, inbox_is_fresh: bool) -> Observation:
        self._state.enter(phase)
        match phase:
            case Phase.QUEUED:
                return await self._queued(http, began_at)
            case Phase.RUNNING:
                return await self._running(http)
            case Phase.FINISHING:
                return Finishing(waited=self._state.waited(began_at))
            case Phase.SETTLING:
                return await self._settling(http, self._state.waited(began_at), inbox_is_fresh)
            case Phase.AWAITING_RESUME:
                return await self._awaiting_resume(http, began_at)
            case Phase.AWAITING_SUBAGENTS:
                return await self._awaiting_subagents(http, began_at)
            case Phase.PARKED:
                return await parked.observe(http, self._state, began_at)
            case _:
                assert_never(phase)

    async def _queued(self, http: AsyncTransport, began_at: float) -> Queued:
        state, row = self._state, self._state.prompt.row
        if state.prompt.is_waiting:
            self._on_its_way_since = None
        elif self._on_its_way_since is None:
            self._on_its_way_since = began_at
        on_its_way_for = None if self._on_its_way_since is None else began_at - self._on_its_way_since
        if row is None or row.reason != "runtime_unreachable":
            state.restart_wait()
            return Queued(on_its_way_for=on_its_way_for)
        away_for = state.waited(began_at)
        status = (await http.send(api.get_session(*state.ids))).status if away_for >= self._limits.grace else None
        return Queued(on_its_way_for=on_its_way_for, runtime_away_for=away_for, session_status=status)

    async def _running(self, http: AsyncTransport) -> Running:
        state = self._state
        status = state.statuses[state.root]
        if status.type == "retry":
            state.events.on_retry(status)
        obstacles = await self._read_obstacles(http)
        return Running(obstacles=obstacles, events_show_all=not (state.asks.is_unlisted or self._child_asks.awaited))

    async def _settling(self, http: AsyncTransport, waited: float, inbox_is_fresh: bool) -> Observation:
        state = self._state
        shown = state.shown_ending()
        ending = state.own_ending(shown) or shown
        if ending and state.needs_log(shown):
            return await self._ambiguous(http, waited, ending, is_abort=shown == ABORTED)
        settle_time = min(timing.SETTLE_TIME, self._limits.grace) if state.turn.messages else timing.SETTLE_TIME
        if waited < settle_time or not inbox_is_fresh:
            return Settling(waited=waited)
        if ending:
            # An abort that got no reply may have met a dying runtime, and then the server delivers the prompt again.
            is_sure = shown or state.own_ending(ANSWERED) or waited >= self._limits.grace
            return Ended(ending) if is_sure else Settling(waited=waited)
        log = await http.send(api.get_turns(*state.ids))
        # A prompt that the runtime refused leaves no message, and only the log has its id.
        refused = () if state.turn.messages else (turn.message_id for turn in failed_turns(log))
        if ending := await identify(http, state, refused):
            return Ended(ending)
        diagnosis = Diagnosis(
            turn=state.turn,
            prompt=state.prompt,
            log=log,
            recent=self._recent.messages,
            newest=state.newest,
            error=state.events.error,
            idle_after=state.events.idle_after,
            busy=state.root in state.statuses,
        )
        return Settling(waited=waited, diagnosis=diagnosis)

    async def _ambiguous(self, http: AsyncTransport, waited: float, ending: Ending, *, is_abort: bool) -> Observation:
        state, step = self._state, self._state.turn.last_step
        if step and not is_abort and (seen := await self._look_up_step(http, step.info.id, waited, ending)):
            return seen
        log = await http.send(api.get_turns(*state.ids))
        if step and not step.info.error and runtime_died(log, state.message_ids):
            state.memory.on_runtime_died(step.info.id)
            return Settling(waited=waited)
        return Ambiguous(waited=waited, ending=ending, is_abort=is_abort, log=log, message_ids=state.message_ids)

    async def _look_up_step(
        self, http: AsyncTransport, step_id: str, waited: float, ending: Ending
    ) -> Observation | None:
        """A newer server's log says whether the last step is an answer. Returns None if only its turns can tell."""
        state = self._state
        has_log = state.harness.is_newer and await records.learn_how_steps_ended(http, state, {step_id})
        if step_id in state.memory.cut_steps:
            return Outdated()
        if step_id in state.memory.finished_steps:
            return Ended(ending)
        if has_log and waited < timing.SETTLE_TIME:
            return Settling(waited=waited)
        return Ended(ending) if state.turn.overtaken else None

    async def _awaiting_resume(self, http: AsyncTransport, began_at: float) -> AwaitingResume:
        state, failed = self._state, self._state.turn.messages[-1]
        if failed.info.id not in self._resume_deadlines:
            wait = await read_resume_wait(http, state.runtime, failed)
            if wait and failed.info.id not in state.events.idle_after:  # it may have failed long ago
                age_ms = await server_time(http, state.ids) - (failed.info.time.completed or 0)
                wait -= max(age_ms, 0) / 1000
            self._resume_deadlines[failed.info.id] = began_at + wait
        seconds_left = self._resume_deadlines[failed.info.id] - began_at
        return AwaitingResume(failure=state.shown_ending() or ABORTED, seconds_left=seconds_left)

    async def _awaiting_subagents(self, http: AsyncTransport, began_at: float) -> AwaitingSubagents:
        state, children = self._state, self._state.turn.background_subagents
        obstacles = await self._read_obstacles(http)
        if state.harness.subagents_have_sessions:
            was_aborted = False
            is_at_work = bool(state.sessions_at_work) or await subagents.report_waits(http, state.ids)
        else:
            was_aborted = await subagents.was_aborted(http, state.runtime, children - state.statuses.keys())
            is_at_work = not children.isdisjoint(state.statuses)
        if is_at_work:
            state.restart_wait()
        idle_for = 0 if is_at_work else state.waited(began_at)
        return AwaitingSubagents(obstacles=obstacles, was_aborted=was_aborted, idle_for=idle_for)

    async def _asleep(self, http: AsyncTransport, status: str) -> Observation | None:
        """A prompt in the inbox, or a subagent's report, may yet wake the sandbox."""
        state = self._state
        if ending := await read_inbox(http, state):
            return Ended(ending)
        if state.prompt.row:
            state.enter(Phase.QUEUED)
            return None
        awaits_sessions = state.phase is Phase.AWAITING_SUBAGENTS and state.harness.subagents_have_sessions
        if awaits_sessions:
            await self._child_asks.refresh(http)  # a subagent's own sandbox runs on, and may ask
            if state.sessions_at_work or await subagents.report_waits(http, state.ids):
                return AwaitingSubagents(obstacles=Obstacles(), was_aborted=False, idle_for=0)
        ending = await saved.await_ending(http, state)
        if state.awaits_late_answer(ending):
            return await parked.observe(http, state, http.clock.now(), is_asleep=True)
        if ending and (seen := await parked_below.observe(http, state, is_asleep=True)):
            return seen
        return Asleep(session_status=status, saved_ending=ending, was_aborted_here=bool(state.own_ending(ending)))

    async def _read_obstacles(self, http: AsyncTransport) -> Obstacles:
        state = self._state
        if state.harness.subagents_have_sessions:
            await self._child_asks.refresh(http)
        if state.statuses and not state.asks.unsent:  # sending the replies reads the asks, if it needs them
            await asks.refresh(http, state, set(state.statuses))
        return Obstacles(
            has_unconfirmed_ask=bool(state.asks.unconfirmed),
            hidden_ask=await asks.find_hidden(http, state) if state.asks.is_unlisted else None,
            long_retry=state.retry if await self._is_retry_too_late(http) else None,
        )

    async def _is_retry_too_late(self, http: AsyncTransport) -> bool:
        state, status = self._state, self._state.retry
        if status is None or not status.next:
            return False
        bearable_from = status.next - timing.LONGEST_PROVIDER_WAIT * 1000
        if (state.turn.messages[-1].info.time.created or 0) >= bearable_from:  # which saves asking for the time
            return False
        return await server_time(http, state.ids) < bearable_from
