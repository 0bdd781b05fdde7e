"""Tells a turn's text and tool calls once each, from events that may have holes and from the transcript."""

from __future__ import annotations

from attrs import Factory, define

from beeuni_client import models
from beeuni_client.models.message import MessageParts

from ...turns import TurnDiscard, TurnEvent, TurnReasoning, TurnText, TurnTool

TOOL_STAGES = {"pending": 1, "running": 2}
LAST_TOOL_STAGE = 3


@define
class OpenPart:
    event: type[TurnText] | type[TurnReasoning]
    live: bool
    """Whether every delta so far has been seen. Deltas have no offset, so one hole spoils the rest."""
    told: list[str] = Factory(list)
    confirmed: bool = False
    """Whether a whole value has shown that the runtime keeps this text."""


class Narrator:
    def __init__(self, output: list[TurnEvent]) -> None:
        self._output = output
        self._open: dict[str, OpenPart] = {}
        self._ended: set[str] = set()
        self._abandoned: set[str] = set()
        self._spoiled: set[str] = set()
        self._tool_stages: dict[str, int] = {}
        self._latest_message = ""
        self._latest_texts: dict[str, OpenPart] = {}

    def latest_text(self) -> str:
        """Return what has been told of the last step that had any text."""
        return "".join(text for part in self._latest_texts.values() for text in part.told)

    def on_delta(self, delta: models.Delta) -> None:
        part = self._open.get(delta.part_id)
        if part is None:
            self._spoiled.add(delta.part_id)
        elif part.live and delta.field == "text":
            self._tell(delta.part_id, part, delta.delta)

    def on_part(self, part: MessageParts) -> None:
        """Take a part's whole value from an event."""
        if isinstance(part, models.ToolPart):
            self._on_tool(part)
        elif isinstance(part, models.TextPart | models.ReasoningPart):
            self._on_prose(part, ended=_has_ended(part))

    def on_part_removed(self, part_id: str) -> None:
        if part_id in self._ended:
            self._output.append(TurnDiscard(part_id))
        self._abandon(part_id)

    def on_gap(self) -> None:
        for part in self._open.values():
            part.live = False

    def on_message(self, message: models.Message, *, superseded: bool) -> None:
        """Take a step from the transcript, where an open part is empty and may be older than the events."""
        over = superseded or message.info.time.completed is not None
        last_text = next((part for part in reversed(message.parts) if isinstance(part, models.TextPart)), None)
        for part in message.parts:
            if isinstance(part, models.ToolPart):
                self._on_tool(part)
            elif isinstance(part, models.TextPart | models.ReasoningPart):
                closed = over or (isinstance(part, models.TextPart) and part is not last_text)
                if _has_ended(part) or (closed and part.text):
                    self._on_prose(part, ended=True)
                elif closed:
                    self._abandon(part.id)

    def _on_tool(self, part: models.ToolPart) -> None:
        stage = TOOL_STAGES.get(part.state.status, LAST_TOOL_STAGE)
        if stage > self._tool_stages.get(part.id, 0):
            self._tool_stages[part.id] = stage
            self._output.append(TurnTool(part))

    def _on_prose(self, value: models.TextPart | models.ReasoningPart, *, ended: bool) -> None:
        if value.id in self._ended or (value.id in self._abandoned and not ended):
            return
        if isinstance(value, models.TextPart) and (value.synthetic or value.ignored):
            return
        part = self._open.get(value.id) or self._begin(value)
        if ended or (part.live and value.text):
            told = "".join(part.told)
            if not value.text.startswith(told.rstrip()):
                self._output.append(TurnDiscard(value.id))
                told = ""
            part.told, part.confirmed = [told], True
            self._tell(value.id, part, value.text[len(told) :])
        if ended:
            self._end(value.id)

    def _begin(self, value: models.TextPart | models.ReasoningPart) -> OpenPart:
        is_text = isinstance(value, models.TextPart)
        # The runtime writes one text at a time, and gives no notice when it abandons one.
        for earlier_id, earlier in list(self._open.items()):
            if is_text and earlier.event is TurnText:
                (self._end if earlier.confirmed else self._abandon)(earlier_id)
        part = self._open[value.id] = OpenPart(TurnText if is_text else TurnReasoning, value.id not in self._spoiled)
        if is_text:
            earlier_texts = self._latest_texts if value.message_id == self._latest_message else {}
            self._latest_message, self._latest_texts = value.message_id, {**earlier_texts, value.id: part}
        return part

    def _tell(self, part_id: str, part: OpenPart, text: str) -> None:
        if text:
            part.told.append(text)
            self._output.append(part.event(text, part_id))

    def _end(self, part_id: str) -> None:
        del self._open[part_id]
        self._ended.add(part_id)

    def _abandon(self, part_id: str) -> None:
        self._abandoned.add(part_id)
        self._latest_texts.pop(part_id, None)
        part = self._open.pop(part_id, None)
        if part and any(part.told):
            self._output.append(TurnDiscard(part_id))


def _has_ended(part: models.TextPart | models.ReasoningPart) -> bool:
    return part.time is not None and part.time.end is not None
