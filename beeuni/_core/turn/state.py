"""What is known of a turn: from its events, and from the last reading of the status and the transcript."""

from __future__ import annotations

from enum import Enum
from itertools import pairwise

from attrs import evolve

from beeuni_client import models

from ...events import Event
from ...turn_events import TurnEvent
from ...turns import Receipt
from ...types import Runtime
from . import log, resume
from .answer import answer_of, ending_of
from .asks import Asks
from .attribution import TurnMessages, find_turn
from .diagnosis import failed_turns
from .ending import ABORTED, ANSWERED, EMPTY, Ending
from .events import EventFilter
from .harness import NEWER_PI, harness_of
from .memory import SessionMemory
from .merged import merged_with
from .messages import (
    is_complete,
    is_open,
    is_session,
    is_step,
    is_under_same_prompt,
    is_unmarked,
    subagent_of,
    tool_calls,
)
from .parked import ParkedCall, parked_calls, unanswered
from .prompt import PromptTracker


class Phase(Enum):
    """Where a turn stands. `observation` describes each, and docs/architecture.md draws them."""

    QUEUED = "queued"
    RUNNING = "running"
    FINISHING = "finishing"
    SETTLING = "settling"
    AWAITING_RESUME = "awaiting resume"
    AWAITING_SUBAGENTS = "awaiting subagents"
    PARKED = "parked"


class TurnState:
    """Others read its attributes, and change them only through its methods and those of its three parts."""

    def __init__(self, receipt: Receipt, runtime: Runtime, memory: SessionMemory) -> None:
        self.receipt = receipt
        self.ids = receipt.project_id, receipt.session_id
        self.runtime = runtime
        self.harness = harness_of(runtime)
        self.memory = memory
        self.output: list[TurnEvent] = []
        """What the caller has yet to be told."""
        self.prompt = PromptTracker(receipt)
        self.asks = Asks(self.output, memory)
        self.events = EventFilter(self.prompt, self.asks, memory, self.output, runtime)
        self.turn = TurnMessages()
        self.statuses: dict[str, models.Status] = {}
        """Of the conversations that are not idle."""
        self.newest: models.MessageInfo | None = None
        """The conversation's newest message, whoever's it is."""
        self.sessions_at_work: list[str] = []
        """The subagents that are at work in sessions of their own."""
        self.late_subagents: set[str] = set()
        """Those that have kept the turn from ending after its answer, at a parked ask or at work on a late answer."""
        self.phase = Phase.QUEUED
        self._waiting_since: float | None = None
        self._has_vanished = False
        self._delegated: dict[str, list[ParkedCall]] = {}
        self._checked_merges: set[str] = set()
        self._failed_prompts: set[str | None] = set()

    # What is learnt

    def on_events(self, events: list[Event]) -> bool:
        """Return whether they show the turn's beginning, or a new step of it."""
        known = self.events.has_seen_prompt, self.events.last_step
        self.events.on_events(events)
        if (self.events.has_seen_prompt, self.events.last_step) == known:
            return False
        self.prompt.on_running()
        self.enter(Phase.RUNNING)
        return True

    def on_conversation(
        self, statuses: dict[str, models.Status], turn: TurnMessages, newest: models.MessageInfo | None
    ) -> None:
        self.statuses = {conversation: status for conversation, status in statuses.items() if status.type != "idle"}
        self.newest = newest
        # A rewind or a new conversation can take the prompt away. What was seen of the turn then still counts.
        self._has_vanished = bool(self.turn.messages and not turn.messages)
        if len(turn.messages) > len(self.turn.messages):
            self.restart_wait()  # a repair or a late answer gets a grace of its own
        if not self._has_vanished:
            self.turn = turn
        self.memory.on_messages(turn.messages)
        if self.asks.open or self.asks.parked:
            self.asks.on_parked_calls(self.parked_calls)
        self.events.on_transcript(turn)

    def on_saved(self, turn: TurnMessages) -> None:
        """Take the finished turn from the copy that the server has saved."""
        self.turn = turn
        self.memory.on_messages(turn.messages)
        self.events.on_transcript(turn)

    def on_logged(self, step: models.LogMessage) -> None:
        """Take the log's record of a step that the transcript does not mark."""
        if log.is_finished(step):
            self.memory.on_finished(step.message_id)
        elif step.finish == "tool_calls":  # and the runtime never began them
            self.memory.on_runtime_died(step.message_id)
        elif step.finish or step.hidden_reason:
            self.memory.on_retry(step.message_id)

    def on_delegation(self, call: models.ToolPart, messages: list[models.Message]) -> None:
        """Take what the subagent of this call has written for it."""
        self._delegated[call.id] = [evolve(each, origin=call) for each in unanswered(messages, {})]

    def on_merge_checked(self, turn: TurnMessages, turns: models.TurnLog) -> None:
        self._checked_merges |= turn.merged
        self._failed_prompts |= {failed.message_id for failed in failed_turns(turns)}

    def on_newer_server(self) -> None:
        """A sandbox that is off lists no capabilities, so only its server's routes show this."""
        self.harness = NEWER_PI

    def on_still_queued(self) -> None:
        """The prompt still waits, so whatever happens in the conversation is another turn's."""
        self.events.drop_unplaced()
        self.statuses = {}

    def on_subagent_sessions(self, at_work: list[str]) -> None:
        self.sessions_at_work = at_work

    def on_late_subagents(self, children: set[str]) -> None:
        self.late_subagents |= children

    def move_to(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.harness = harness_of(runtime)
        self.events.move_to(runtime)

    def tell(self, event: TurnEvent) -> None:
        self.output.append(event)

    def take_output(self) -> list[TurnEvent]:
        taken = self.output.copy()
        self.output.clear()
        return taken

    # The phase, and how long it has lasted

    def enter(self, phase: Phase) -> None:
        if phase is not self.phase:
            self.phase = phase
            self.restart_wait()

    def restart_wait(self, since: float | None = None) -> None:
        """Count the phase's wait from `since`, or else from the next call of `waited`."""
        self._waiting_since = since

    def waited(self, now: float) -> float:
        if self._waiting_since is None:
            self._waiting_since = now
        return now - self._waiting_since

    def phase_or_ending(self) -> Phase | Ending:
        """Return where the last reading puts the turn."""
        if self.is_running:
            return Phase.FINISHING if self.harness.may_be_newer and self.events.has_seen_idle else Phase.RUNNING
        shown = self.shown_ending()
        own = self.own_ending(shown)
        if self._has_open_message and (own or self.events.error):
            return Phase.SETTLING
        if own:
            return own
        if shown is None or self.turn.lacks(self.events.last_step):
            return Phase.QUEUED if self.prompt.may_be_queued else Phase.SETTLING
        if shown in (ANSWERED, EMPTY) and self.turn.background_subagents:
            return Phase.AWAITING_SUBAGENTS
        if self.awaits_late_answer(shown):
            return Phase.PARKED
        if shown.code in ("FAILED", "ABORTED") and self._may_be_resumed:
            return Phase.AWAITING_RESUME
        return Phase.SETTLING if self.needs_log(shown) else shown

    # What follows from it

    @property
    def root(self) -> str:
        return self.runtime.runtime_session_id

    @property
    def is_running(self) -> bool:
        is_newest = bool(self.turn.messages) and not (self.turn.overtaken or self._has_vanished)
        return is_newest and self.root in self.statuses

    @property
    def message_ids(self) -> set[str]:
        return self.prompt.own | self.turn.ids

    @property
    def awaited_subagents(self) -> set[str]:
        """Those that keep the turn from ending once the model has stopped: in the background, or on a late answer."""
        late = self.sessions_at_work if self.phase is Phase.AWAITING_SUBAGENTS else ()
        return self.turn.background_subagents.union(late)

    @property
    def waits_at_ask(self) -> bool:
        """Whether the turn spends nothing until someone answers. Where an ask is parked, the model goes on without."""
        if not self.asks.open or self.harness.is_newer:
            return False
        at_work = (self.asks.subagents & self.statuses.keys()).union(self.sessions_at_work)
        if self.is_running:
            at_work.add(self.root)
        return at_work <= self.asks.held_up(self.turn.background_subagents)

    @property
    def retry(self) -> models.Status | None:
        """The longest wait for a provider that the turn or a subagent of it is in."""
        ours = self.asks.subagents | ({self.root} if self.is_running else set())
        retries = (status for name, status in self.statuses.items() if name in ours and status.type == "retry")
        return max(retries, key=lambda status: status.next or 0, default=None)

    def find_turn(self, transcript: list[models.Message]) -> TurnMessages:
        marked = self.memory.with_known_finishes(transcript)
        merged = merged_with(marked, self.prompt.own, self._failed_prompts) if self.harness.steers else set()
        return find_turn(marked, self.prompt.own, merged, self.prompt.other_prompts, self.harness, self._delegated)

    def has_unchecked_merge(self, turn: TurnMessages) -> bool:
        """A prompt that follows one which the runtime refused looks merged with it. Only the server's log can tell."""
        return not turn.merged <= self._checked_merges

    def unexplained_steps(self, turn: TurnMessages) -> set[str]:
        """Return the steps that another follows, and that may each be a finished answer or a reply that was cut."""
        if not self.harness.may_be_newer:
            return set()
        steps = (message for message in turn.messages if is_step(message.info))
        followed = (step for step, later in pairwise(steps) if is_unmarked(step) and is_under_same_prompt(later, step))
        return {step.info.id for step in followed} - self.memory.cut_steps.keys()

    def unread_delegations(self, turn: TurnMessages) -> list[models.ToolPart]:
        """Return the finished calls to subagents in this runtime, whose asks may have been parked unseen."""
        if not self.harness.is_newer:
            return []
        calls = (call for message in turn.messages for call in tool_calls(message) if call.id not in self._delegated)
        return [call for call in calls if (child := subagent_of(call)) and not (is_session(child) or is_open(call))]

    @property
    def parked_calls(self) -> list[ParkedCall]:
        """Those whose asks were parked, and have had no answer."""
        return unanswered(self.turn.messages, self._delegated) if self.harness.may_be_newer else []

    @property
    def calls_ever_parked(self) -> list[ParkedCall]:
        """Those too whose asks have been answered since."""
        calls = (call for message in self.turn.messages for call in tool_calls(message))
        return [parked for call in calls for parked in (*parked_calls(call), *self._delegated.get(call.id, ()))]

    def awaits_late_answer(self, shown: Ending | None) -> bool:
        """Whether the model has only stopped for now, so that its last words are not the answer."""
        return shown in (ANSWERED, EMPTY) and bool(self.parked_calls)

    @property
    def is_declined(self) -> bool:
        """Whether this client has refused an ask to end the turn, which may yet go on.

        Either the abort has failed, or the ask was parked and no turn is still to bring that refusal.
        """
        if self.memory.declining & self.turn.ids and self.own_ending(ANSWERED) is None:
            return True
        calls = [self.asks.parked[ask_id].call for ask_id in self.asks.declined]
        return bool(calls) and all(call.is_question or call not in self.parked_calls for call in calls)

    def shown_ending(self) -> Ending | None:
        """Return the ending that the wire shows, supposing that the turn does not run."""
        return None if self._has_vanished else self.ending_in(self.turn)

    def ending_in(self, turn: TurnMessages) -> Ending | None:
        ending = ending_of(turn.messages, self.harness) if turn.messages else None
        if ending in (ANSWERED, EMPTY) and (step := turn.last_step) and is_unmarked(step):
            return self.memory.cut_steps.get(step.info.id, ending)
        return ending

    def own_ending(self, shown: Ending | None) -> Ending | None:
        """Return the ending that this client gave the turn, if it did."""
        return self.memory.own_ending(self.turn.messages, shown)

    def needs_log(self, shown: Ending | None) -> bool:
        """Whether only the server's log tells this ending from another. On pi a timeout looks like an abort.

        And a step looks like an answer if the runtime died before its retry or its tools. Then no idle followed it.
        """
        if shown == ABORTED:
            return self.harness.timeout_looks_like_abort
        if shown not in (ANSWERED, EMPTY) or self.harness.sends_finish:
            return False
        step = self.turn.last_step
        return step is not None and is_unmarked(step) and self.events.last_step not in self.events.idle_after

    def text(self, ending: Ending | None) -> str:
        """Return the answer, or else the text so far. The transcript may hold none of a part that has not ended."""
        last = self.turn.last_step
        is_whole = ending == ANSWERED or (
            last and is_complete(last.info) and not self.turn.lacks(self.events.last_step)
        )
        answer = answer_of(self.turn.messages)
        return ("" if is_whole or answer.finished else self.events.parts.latest_text()) or answer.text

    def cause_of_delay(self) -> str | None:
        """Say why the turn is taking its time, as far as the turn itself shows that."""
        if self.asks.open or self.phase is Phase.PARKED:
            return "the agent waits for the answer to an ask"
        if status := self.retry or (self.events.retry if self.phase is Phase.RUNNING else None):
            return f"the model's provider failed: {status.message or 'no reason given'}"
        if self.phase is Phase.QUEUED and (row := self.prompt.row):
            return f"the prompt waits in the inbox: {row.reason or row.state}"
        if self.phase is Phase.AWAITING_RESUME and (failure := self.shown_ending()):
            return f"the server should resume the turn after {failure.reason}"
        if self.phase is Phase.AWAITING_SUBAGENTS:
            return "a subagent is at work in the background"
        return None

    @property
    def _has_open_message(self) -> bool:
        """Whether the last message is unfinished. After an abort or a failure, the idle comes before its end."""
        last = self.turn.messages[-1].info if self.turn.messages else None
        return last is not None and last.role == "assistant" and not is_complete(last)

    @property
    def _may_be_resumed(self) -> bool:
        """Any newer message cancels a resume."""
        return self.harness.server_resumes and not self.turn.later and resume.may_be_resumed(self.turn.messages[-1])
