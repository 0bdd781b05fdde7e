"""Picks a turn's events from those of the whole sandbox, and notes when the state must be read."""

from __future__ import annotations

from beeuni_client import models

from ...events import Event
from ...turn_events import TurnEvent, TurnRetry
from ...types import Runtime
from .answer import answer_of
from .asks import Asks
from .attribution import TurnMessages
from .harness import harness_of
from .memory import SessionMemory
from .messages import is_complete, is_step
from .output import PartOutput
from .prompt import PromptTracker
from .subagent_events import SubagentEvents

MOST_HELD_EVENTS = 10_000
GAP = models.StreamGapEvent(properties=models.Gap(seconds=0))


class EventFilter:
    """An event that cannot be placed is held, with all after it, until the transcript is read."""

    def __init__(
        self,
        prompt: PromptTracker,
        asks: Asks,
        memory: SessionMemory,
        output: list[TurnEvent],
        runtime: Runtime,
    ) -> None:
        self.move_to(runtime)
        self.parts = PartOutput(output.append)
        self._subagents = SubagentEvents(output)
        self.wants_read = False
        self.touched: set[str] | None = set()
        """The root's messages that events have named since the transcript was read. None after a gap."""
        self.last_step: str | None = None
        """The turn's newest step, which the transcript may not show yet."""
        self.has_seen_prompt = False
        self.error: models.AgentError | None = None
        """The root's last `session.error`, unless it was seen to be another turn's."""
        self.retry: models.Status | None = None
        """The last retry, until the model is heard from again."""
        self.idle_after: set[str | None] = set()
        """The messages after which the runtime went from busy to idle."""
        self._prompt = prompt
        self._asks = asks
        self._memory = memory
        self._output = output
        self._prompts: set[str | None] = set()
        self._steps: dict[str | None, str | None] = {}
        """The turn's steps, each with the prompt that it answers."""
        self._last_step_began = self._other_step_began = 0.0
        self._nudges: set[str] = set()
        self._ignored: set[str | None] = set()
        self._held: list[Event] = []
        self._replaying = False
        # These follow the events alone, since the transcript may be ahead of them.
        self._announced: set[str] = set()
        self._streaming: str | None = None
        self._is_busy = False

    @property
    def has_seen_idle(self) -> bool:
        """Whether the runtime has gone idle after the turn's last step, and has not been seen busy since."""
        return self.last_step in self.idle_after and not self._is_busy

    def move_to(self, runtime: Runtime) -> None:
        self._root = runtime.runtime_session_id
        self._harness = harness_of(runtime)

    def on_events(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, models.StreamGapEvent):
                self.touched = None
            elif isinstance(event, models.MessageUpdatedEvent) and self.touched is not None:
                info = event.properties.info
                self.touched |= {info.id} if info.session_id == self._root else set()
            if self._held or not self._place(event):
                self.wants_read = True
                if len(self._held) >= MOST_HELD_EVENTS:
                    self._held = [GAP]
                self._held.append(event)

    def on_transcript(self, turn: TurnMessages) -> None:
        """Catch up with a transcript that was read after every event so far."""
        answer = answer_of(turn.messages)
        steps = [message for message in turn.messages if is_step(message.info)]
        self._prompts.update(message.info.id for message in turn.messages if message.info.role == "user")
        self._nudges, self.touched = answer.nudges, set()
        after_gap = any(isinstance(event, models.StreamGapEvent) for event in self._held)
        for part_id in sorted(answer.abandoned):
            self.parts.remove(part_id)
        for step in steps:
            # A step that is only now known to be the turn's has had its events dropped, as in a gap.
            missed_events = after_gap or step.info.id not in self._steps
            self._on_step(step.info)
            if step.info.id not in answer.nudges:
                self.parts.on_step(step, superseded=step is not steps[-1], after_gap=missed_events)
            self._asks.on_parts(step.parts)
        self._release()
        if steps and steps[-1].info.id == self.last_step:
            can_ask = not (turn.overtaken or self._is_overtaken) and self._can_ask(steps[-1].info)
            self._asks.on_transcript(steps[-1] if can_ask else None, self._root)

    def drop_unplaced(self) -> None:
        """The prompt still waits in the inbox, so the held events and the last error are another turn's."""
        self._release()
        self.error = None

    def _release(self) -> None:
        """Place the held events. Those that a read has not explained are not the turn's."""
        held, self._held, self._replaying = self._held, [], True
        for event in held:
            self._place(event)
        self.wants_read = self._replaying = False

    def on_retry(self, status: models.Status) -> None:
        """Take a retry of the root's, from an event or from a read."""
        if status != self.retry:
            self.retry = status
            self._output.append(TurnRetry(status))

    def _place(self, event: Event) -> bool:
        """Return False if the event has to wait for a read."""
        if self._asks.subagents:
            self._subagents.on_event(event, self._asks.subagents)
        match event:
            case models.PartDeltaEvent(properties=delta):
                if delta.message_id not in self._steps:
                    return self._skip(delta.session_id, delta.message_id)
                self.parts.on_delta(delta)
            case models.PartUpdatedEvent(properties=update):
                return self._on_part(update.part)
            case models.MessageUpdatedEvent(properties=change) if change.info.session_id == self._root:
                return self._on_message(change.info)
            case models.PartRemovedEvent(properties=removal) if removal.message_id in self._steps:
                self.parts.remove(removal.part_id)
            case models.StreamGapEvent():
                self.parts.on_gap()
                self.error = self._streaming = None
                return False
            case _:
                self._on_session_event(event)
        return True

    def _on_session_event(self, event: Event) -> None:
        """Take an event that is about no message, and so never waits for a read."""
        match event:
            case models.SessionStatusEvent(properties=state):
                self._on_status(state.session_id, state.status)
            case models.SessionIdleEvent(properties=idle):
                self._on_status(idle.session_id, models.Status(type="idle"))
            case models.PermissionAskedEvent(properties=ask) | models.QuestionAskedEvent(properties=ask):
                may_be_ours = bool(self._asks.current_step or self._asks.subagents)
                self.wants_read |= not self._asks.offer(ask, self._root) and may_be_ours
            case models.PermissionRepliedEvent() | models.QuestionRepliedEvent() | models.QuestionRejectedEvent():
                self._asks.settle(event.properties.request_id)
            case models.PermissionParkedEvent() | models.QuestionParkedEvent():
                self._asks.set_aside(event.properties.request_id)
            case models.SessionCreatedEvent(properties=created):
                self._on_conversation(created.info)
            case models.SessionErrorEvent(properties=report) if report.session_id == self._root:
                # An unknown model or agent is reported twice, and the first report is the readable one.
                self.error, self.wants_read = self.error or report.error, True

    def _on_part(self, part: models.Part) -> bool:
        if part.message_id not in self._steps:
            return self._skip(part.session_id, part.message_id)
        is_nudged = self._steps[part.message_id] in self._nudges
        # Only the transcript tells what a retry has abandoned, and whether a nudged model has gone back to work.
        if (self.retry or (is_nudged and isinstance(part, models.ToolPart))) and not self._replaying:
            return False
        self._is_busy = True
        self.retry, self._streaming = None, part.message_id
        if not is_nudged or isinstance(part, models.ToolPart):
            self.parts.on_part(part)
        self._asks.on_parts([part])
        return True

    def _on_message(self, info: models.MessageInfo) -> bool:
        prompt = self._prompt
        if not is_step(info):
            self._ignored.add(info.id)
            self.has_seen_prompt |= info.id in prompt.own
        elif info.id in self._steps or info.parent_id in self._prompts or info.parent_id in prompt.own:
            if self.retry and info.id not in self._steps and not self._replaying:
                return False
            self._on_step(info)
        elif self._steps or info.parent_id not in prompt.foreign:
            if not self._skip(info.session_id, info.id):
                return False
            self._other_step_began = max(self._other_step_began, info.time.created or 0)
            if not is_complete(info) and (info.time.created is None or self._is_overtaken):
                self._asks.on_step(None)
            prompt.on_other_turn(info.parent_id)
        else:
            self._ignored.add(info.id)
        if info.error and info.id not in self._steps:
            self.error = None
        if info.id not in self._announced:
            self._announced.add(info.id)
            if self._streaming and self._follows_an_idle(info):
                self._memory.on_finished(self._streaming)
            self._streaming, self._is_busy = info.id, info.role == "assistant"
        return True

    def _on_step(self, info: models.MessageInfo) -> None:
        if info.id not in self._steps:
            self._steps[info.id] = info.parent_id
            # A transcript that lags may bring a step that the events missed, after they have shown a later one.
            if (began := info.time.created or self._last_step_began) >= self._last_step_began:
                self.last_step = info.id
                self._asks.on_step(info.id)
                self._last_step_began = began
                self.error = self.retry = None
        if info.id == self._asks.current_step and not self._can_ask(info):
            self._asks.on_step(None)

    def _on_conversation(self, created: models.Conversation) -> None:
        """A held event may be from another turn, which ran before the step that the transcript has shown since."""
        if created.parent_id != self._root or self._streaming in self._steps:
            self._asks.on_conversation(created, self._root)

    def _on_status(self, conversation: str, status: models.Status) -> None:
        if conversation != self._root:
            self.wants_read |= status.type == "retry" and conversation in self._asks.subagents
        elif status.type == "idle":
            self.wants_read |= self._is_busy or bool(self._steps)  # or else it repeats the idle of the turn before
            if self._is_busy:
                self.idle_after.add(self._streaming)
                self._is_busy = False
        elif status.type != "retry":
            self._is_busy = True
        elif self._streaming in self._steps or self._asks.current_step:
            if self._streaming:
                self._memory.on_retry(self._streaming)
            self.wants_read = True
            self.on_retry(status)

    def _follows_an_idle(self, info: models.MessageInfo) -> bool:
        """Whether the model is called again after an idle. Between a cut reply and the next there is none."""
        is_same_prompt = info.id in self._steps and self._steps.get(self._streaming) == info.parent_id
        return self._harness.may_be_newer and is_same_prompt and self._streaming in self.idle_after

    @property
    def _is_overtaken(self) -> bool:
        """Whether events have shown another turn's step after this turn's last, which the transcript may lack."""
        return self._other_step_began > self._last_step_began > 0

    def _can_ask(self, step: models.MessageInfo) -> bool:
        return not is_complete(step) or (self._harness.completes_step_before_tools and not step.error)

    def _skip(self, conversation_id: str | None, message_id: str | None) -> bool:
        """Whether an event of a message that is not known to be the turn's can be dropped without a read."""
        if conversation_id != self._root:
            return True
        if self._replaying:
            self._ignored.add(message_id)
        return message_id in self._ignored or message_id in self._prompt.own
