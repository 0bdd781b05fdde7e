"""Sorts the events of the whole sandbox into what a turn shows, and hints that it should read the state."""

from __future__ import annotations

from beeuni_client import models

from ...events import Event
from ...turns import TurnEvent, TurnRetry
from .asks import Asks
from .extent import Extent, is_step
from .identity import Identity
from .narrator import Narrator

MOST_HELD_EVENTS = 10_000
GAP = models.StreamGapEvent(properties=models.Gap(seconds=0))


class Router:
    """An event whose message cannot be placed is held, with all after it, until the transcript is read."""

    def __init__(self, identity: Identity, output: list[TurnEvent], root: str) -> None:
        self.root = root
        self.asks = Asks(output)
        self.wants_read = False
        self.active = False
        """Whether an event has shown the turn at work since this was last cleared."""
        self.last_step: str | None = None
        """The turn's newest assistant message, which the transcript may not show yet."""
        self.error: models.AgentError | None = None
        """The root's last `session.error`, unless it was seen to be another turn's."""
        self.refused = False
        self._identity = identity
        self._output = output
        self._narrator = Narrator(output)
        self.latest_text = self._narrator.latest_text
        self._prompts: set[str | None] = set()
        self._steps: set[str | None] = set()
        self._ignored: set[str | None] = set()
        self._held: list[Event] = []
        self._replaying = False

    def on_events(self, events: list[Event]) -> None:
        for event in events:
            if self._held or not self._route(event):
                self.wants_read = True
                if len(self._held) >= MOST_HELD_EVENTS:
                    self._held = [GAP]
                self._held.append(event)

    def on_transcript(self, extent: Extent) -> None:
        """Catch up with a transcript that was read after every event so far."""
        steps = [message for message in extent.messages if is_step(message.info)]
        self._prompts.update(message.info.id for message in extent.messages if message.info.role == "user")
        is_current = self.last_step is None or any(step.info.id == self.last_step for step in steps)
        for step in steps:
            self._on_step(step.info)
            self._narrator.on_message(step, superseded=step is not steps[-1])
            self.asks.on_parts(step.parts)
        if steps and is_current:
            last = steps[-1].info
            self.last_step = last.id
            self.asks.open_steps = set() if extent.overtaken or last.time.completed is not None else {last.id}
        self.release()

    def release(self) -> None:
        """Route the held events. Those that a read has not placed are not the turn's."""
        held, self._held, self._replaying = self._held, [], True
        for event in held:
            self._route(event)
        self.wants_read = self._replaying = False

    def _route(self, event: Event) -> bool:
        """Return False if the event has to wait for a read."""
        match event:
            case models.PartDeltaEvent(properties=delta):
                if delta.message_id not in self._steps:
                    return self._skip(delta.session_id, delta.message_id)
                self.active = True
                self._narrator.on_delta(delta)
            case models.PartUpdatedEvent(properties=models.PartUpdate(part=part)):
                if part.message_id not in self._steps:
                    return self._skip(part.session_id, part.message_id)
                self.active = True
                self._narrator.on_part(part)
                self.asks.on_parts([part])
            case models.MessageUpdatedEvent(properties=update) if update.info.session_id == self.root:
                return self._on_message(update.info)
            case models.PartRemovedEvent(properties=removal) if removal.message_id in self._steps:
                self._narrator.on_part_removed(removal.part_id)
            case models.PermissionAskedEvent(properties=ask) | models.QuestionAskedEvent(properties=ask):
                self.wants_read |= not self.asks.offer(ask, self.root) and bool(self.asks.open_steps)
            case models.PermissionRepliedEvent() | models.QuestionRepliedEvent() | models.QuestionRejectedEvent():
                self.asks.settle(event.properties.request_id)
            case models.SessionCreatedEvent(properties=created):
                self.asks.on_conversation(created.info, self.root)
            case models.SessionStatusEvent(properties=change) if change.session_id == self.root:
                self.wants_read |= change.status.type == "idle"
                if change.status.type == "retry" and self.asks.open_steps:
                    self._output.append(TurnRetry(change.status))
            case models.SessionIdleEvent(properties=idle) if idle.session_id == self.root:
                self.wants_read = True
            case models.SessionErrorEvent(properties=report) if report.session_id == self.root:
                # An unknown model or agent is reported twice, and the first report is the readable one.
                self.error, self.wants_read = self.error or report.error, True
            case models.StreamGapEvent():
                self._narrator.on_gap()
                self.error = None
                return False
        return True

    def _on_message(self, info: models.MessageInfo) -> bool:
        if not is_step(info):
            self._ignored.add(info.id)
        elif info.id in self._steps or info.parent_id in self._prompts or info.parent_id in self._identity.own:
            self._on_step(info)
        elif self._steps or info.parent_id not in self._identity.foreign:
            if not self._skip(info.session_id, info.id):
                return False
            if info.time.completed is None:
                self.asks.open_steps.clear()
            if self._identity.row and self._identity.row.state != "delivering":
                self._identity.foreign.add(info.parent_id)
        else:
            self._ignored.add(info.id)
        if info.error and info.id not in self._steps:
            self.error = None
        return True

    def _on_step(self, info: models.MessageInfo) -> None:
        if info.id not in self._steps:
            self._steps.add(info.id)
            self.last_step, self.error, self.refused = info.id, None, False
            self.asks.open_steps = {info.id}
        if info.time.completed is not None:
            self.asks.open_steps.discard(info.id)

    def _skip(self, conversation_id: str | None, message_id: str | None) -> bool:
        """Whether an event of a message that is not known to be the turn's can be dropped without a read."""
        if conversation_id != self.root:
            return True
        if self._replaying:
            self._ignored.add(message_id)
        return message_id in self._ignored or message_id in self._identity.own
