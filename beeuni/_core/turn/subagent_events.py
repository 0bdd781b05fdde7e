"""Gives out what a turn's subagents write and call, as far as the stream shows it. It never asks for a read."""

from __future__ import annotations

from beeuni_client import models

from ...events import Event
from ...turn_events import PartEvent, TurnEvent, TurnSubagent
from .messages import is_step
from .output import PartOutput


class SubagentEvents:
    def __init__(self, output: list[TurnEvent]) -> None:
        self._output = output
        self._given: list[PartEvent] = []
        self._parts: dict[str, PartOutput] = {}
        """By the subagent's conversation."""
        self._steps: dict[str | None, str] = {}
        """The subagent of each step. A prompt's parts are no output."""

    def on_event(self, event: Event, subagents: set[str]) -> None:
        subagent = None
        match event:
            case models.PartDeltaEvent(properties=delta) if subagent := self._steps.get(delta.message_id):
                self._parts[subagent].on_delta(delta)
            case models.PartUpdatedEvent(properties=update) if subagent := self._steps.get(update.part.message_id):
                self._parts[subagent].on_part(update.part)
            case models.MessageUpdatedEvent(properties=change) if change.info.session_id in subagents:
                self._on_message(change.info)
            case models.StreamGapEvent():
                for parts in self._parts.values():
                    parts.on_gap()
        if subagent:
            self._output += [TurnSubagent(subagent, each) for each in self._given]
            self._given.clear()

    def _on_message(self, info: models.MessageInfo) -> None:
        if is_step(info):
            self._steps[info.id] = info.session_id
            self._parts.setdefault(info.session_id, PartOutput(self._given.append))
