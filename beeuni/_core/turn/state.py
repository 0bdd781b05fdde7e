"""What is known of a turn: from its events, and from the last reading of the status and the transcript."""

from __future__ import annotations

from beeuni_client import api, models

from ...turn_events import TurnEvent
from ...turns import Receipt
from ...types import Clock, Runtime
from ..steps import Steps, Together, send
from .answer import answer_of, ending_of
from .asks import Asks
from .attribution import TurnMessages, find_turn
from .child_asks import ChildAsks
from .ending import ABORTED, ANSWERED, EMPTY, Ending
from .events import EventFilter
from .harness import harness_of
from .memory import SessionMemory
from .messages import is_complete, is_typed, unreported_subagents
from .prompt import PromptTracker
from .replies import Replies
from .transcript import RecentMessages


class TurnState:
    def __init__(
        self, receipt: Receipt, runtime: Runtime, clock: Clock, memory: SessionMemory, output: list[TurnEvent]
    ) -> None:
        self.ids = receipt.project_id, receipt.session_id
        self.runtime, self.harness = runtime, harness_of(runtime)
        self.memory = memory
        self.only_looks = False
        """True for a poll, which sends no repair, and leaves an aborted turn's subagents alone."""
        self.prompt = PromptTracker(receipt)
        self.asks = Asks(output, memory)
        self.child_asks = ChildAsks(self.ids, self.asks)
        self.replies = Replies(self.asks, memory, clock)
        self.events = EventFilter(self.prompt, self.asks, memory, output, runtime.runtime_session_id, self.harness)
        self.recent = RecentMessages(receipt.after_message_id)
        self.turn = TurnMessages()
        self._has_vanished = False
        self.statuses: dict[str, models.Status] = {}
        """Of the conversations that are not idle."""

    def move_to(self, runtime: Runtime) -> None:
        self.runtime, self.harness = runtime, harness_of(runtime)
        self.events.root, self.events.harness = self.root, self.harness

    def read_conversation(self, *, inbox_is_fresh: bool, follows_events: bool = False) -> Steps[Ending | None]:
        """Read the status and the transcript. With `follows_events`, the events say how much of that is new."""
        prompt, events = self.prompt, self.events
        read_statuses = send(api.get_statuses(self.runtime.sandbox_id))
        read_messages = self.recent.refresh(self.runtime, prompt.own, events.touched if follows_events else None)
        # An idle must never come with a transcript from before the end. So the status goes first, unless an event
        # has already shown the idle.
        if follows_events and events.has_seen_idle:
            statuses, _ = yield Together(read_statuses, read_messages)
        else:
            statuses = yield from read_statuses
            yield from read_messages
        turn = find_turn(self.recent.messages, prompt.own, prompt.other_prompts, self.harness)
        # A prompt that waited has a new id, and so has one that is delivered again after its turn was cut short.
        others = turn.later if turn.messages else self.recent.messages
        if inbox_is_fresh and others and not self._ending_of(turn):
            if ending := (yield from prompt.identify(message.info.id for message in others if is_typed(message))):
                return ending
            turn = find_turn(self.recent.messages, prompt.own, prompt.other_prompts, self.harness)
        self.statuses = {conversation: status for conversation, status in statuses.items() if status.type != "idle"}
        # A rewind or a new conversation can take the prompt away. What was seen of the turn then still counts.
        self._has_vanished = bool(self.turn.messages and not turn.messages)
        self.turn = self.turn if self._has_vanished else turn
        self.events.on_transcript(turn)
        return None

    def skip_conversation(self) -> None:
        """The prompt still waits, so whatever happens in the conversation is another turn's."""
        self.events.release()
        self.events.error, self.statuses = None, {}

    def runs_another(self) -> Steps[bool]:
        """Whether the server knows of a later turn, which a lagging transcript would not show."""
        running = {turn.message_id for turn in (yield from send(api.get_turns(*self.ids))).turns}
        return bool(running) and running.isdisjoint({None, *self.message_ids})

    @property
    def root(self) -> str:
        return self.runtime.runtime_session_id

    @property
    def is_running(self) -> bool:
        is_newest = bool(self.turn.messages) and not (self.turn.overtaken or self._has_vanished)
        return is_newest and self.root in self.statuses

    @property
    def transcript_lags(self) -> bool:
        """Whether events have shown a step that the transcript lacks."""
        step = self.events.last_step
        return step is not None and not any(message.info.id == step for message in reversed(self.turn.messages))

    @property
    def has_open_message(self) -> bool:
        """Whether the last message is unfinished. After an abort or a failure, the idle comes before its end."""
        last = self.turn.messages[-1].info if self.turn.messages else None
        return last is not None and last.role == "assistant" and not is_complete(last)

    @property
    def message_ids(self) -> set[str]:
        return self.prompt.own | {message.info.id for message in self.turn.messages}

    @property
    def background_subagents(self) -> set[str]:
        """Those that have yet to report."""
        return unreported_subagents(self.turn.messages)

    @property
    def retry(self) -> models.Status | None:
        """The longest wait for a provider that the turn or a subagent of it is in."""
        ours = self.asks.subagents | ({self.root} if self.is_running else set())
        retries = (status for name, status in self.statuses.items() if name in ours and status.type == "retry")
        return max(retries, key=lambda status: status.next or 0, default=None)

    def shown_ending(self) -> Ending | None:
        """Return the ending that the wire shows, supposing that the turn does not run."""
        return None if self._has_vanished else self._ending_of(self.turn)

    def _ending_of(self, turn: TurnMessages) -> Ending | None:
        ending = ending_of(turn.messages, self.harness) if turn.messages else None
        if ending in (ANSWERED, EMPTY) and (step := turn.last_step) and step.info.finish is None:
            return self.memory.cut_steps.get(step.info.id, ending)
        return ending

    def needs_log(self, shown: Ending | None) -> bool:
        """Whether only the server's log tells this ending from another. On pi a timeout looks like an abort.

        And a step looks like an answer if the runtime died before its retry or its tools. Then no idle followed it.
        """
        if shown == ABORTED:
            return self.harness.timeout_looks_like_abort
        is_unmarked = shown in (ANSWERED, EMPTY) and not self.harness.sends_finish
        return is_unmarked and not self.turn.overtaken and self.events.last_step not in self.events.idle_after

    def own_ending(self, shown: Ending | None) -> Ending | None:
        """Return the ending that this client gave the turn, if it did."""
        return self.memory.own_ending(self.turn.messages, shown)

    def text(self, ending: Ending | None) -> str:
        """Return the answer, or else the text so far. The transcript may hold none of a part that has not ended."""
        last = self.turn.last_step
        is_whole = ending == ANSWERED or (last and is_complete(last.info) and not self.transcript_lags)
        return ("" if is_whole else self.events.parts.latest_text()) or answer_of(self.turn.messages).text
