"""Gives out a turn's text and tool calls once each, from events that may have holes and from the transcript."""

from __future__ import annotations

from collections.abc import Callable

from attrs import Factory, define

from beeuni_client import models

from ...turn_events import PartEvent, TurnDiscard, TurnOutput, TurnReasoning, TurnText, TurnTool
from . import tool_output
from .answer import has_ended
from .messages import is_complete

TOOL_STAGES = {"pending": 1, "running": 2}
LAST_TOOL_STAGE = 3


@define
class OpenPart:
    event: type[TurnText] | type[TurnReasoning]
    live: bool
    """Whether every delta so far has been seen. Deltas have no offset, so one hole spoils the rest."""
    given: list[str] = Factory(list)
    length: int = 0
    ahead: int = 0
    """How many characters of the coming deltas the transcript has given already."""
    confirmed: bool = False
    """Whether a whole value has shown that the runtime keeps this text."""


class PartOutput:
    def __init__(self, emit: Callable[[PartEvent], None]) -> None:
        self._emit = emit
        self._open: dict[str, OpenPart] = {}
        self._ended: dict[str, bool] = {}
        """For each part that is over, whether text of it stands in the output."""
        self._discarded: set[str] = set()
        """Parts that seemed abandoned while they were open. One that ends after all is given again."""
        self._with_holes: set[str] = set()
        self._tool_stages: dict[str, int] = {}
        self._tool_outputs: dict[str, str] = {}
        """What each running tool last showed."""
        self._latest_message = ""
        self._latest_texts: dict[str, OpenPart] = {}

    def latest_text(self) -> str:
        """Return what has been given of the last step that had any text."""
        return "".join(text for part in self._latest_texts.values() for text in part.given)

    def on_delta(self, delta: models.Delta) -> None:
        part = self._open.get(delta.part_id)
        if part is None or not part.live:
            self._with_holes.add(delta.part_id)
        elif delta.field == "text":
            text, part.ahead = delta.delta[part.ahead :], max(part.ahead - len(delta.delta), 0)
            self._give(delta.part_id, part, text)

    def on_part(self, part: models.Part) -> None:
        """Take a part's whole value from an event."""
        if isinstance(part, models.ToolPart):
            self._on_tool(part)
        elif isinstance(part, models.TextPart | models.ReasoningPart):
            self._on_prose(part, ended=has_ended(part))

    def on_gap(self) -> None:
        for part in self._open.values():
            part.live = False

    def on_step(self, step: models.Message, *, superseded: bool, after_gap: bool) -> None:
        """Take a step from the transcript. An open part there may be older than the events, so it only fills a gap."""
        over = superseded or is_complete(step.info)
        last_text = next((part for part in reversed(step.parts) if isinstance(part, models.TextPart)), None)
        for part in step.parts:
            if isinstance(part, models.ToolPart):
                self._on_tool(part, may_be_old=True)
            elif isinstance(part, models.TextPart | models.ReasoningPart) and part.id not in self._ended:
                closed = over or (isinstance(part, models.TextPart) and part is not last_text)
                if has_ended(part) or (closed and part.text):
                    self._on_prose(part, ended=True)
                elif closed:
                    self._discard(part.id)
                elif after_gap and part.text and part.text.startswith(self._given(part.id)):
                    self._on_prose(part, ended=False, live=False)

    def remove(self, part_id: str) -> None:
        """Take back a part for good, whether or not any of it was given."""
        if self._ended.get(part_id):
            self._emit(TurnDiscard(part_id))
        self._discard(part_id)
        self._ended[part_id] = False

    def _on_tool(self, part: models.ToolPart, *, may_be_old: bool = False) -> None:
        stage, known_stage = TOOL_STAGES.get(part.state.status, LAST_TOOL_STAGE), self._tool_stages.get(part.id, 0)
        if stage == LAST_TOOL_STAGE and part.id in self._tool_outputs:
            self._on_tool_output(part, may_be_old=False)
            del self._tool_outputs[part.id]
        if stage > known_stage:
            self._tool_stages[part.id] = stage
            self._emit(TurnTool(part))
        if part.state.status == "running" and known_stage < LAST_TOOL_STAGE:
            self._on_tool_output(part, may_be_old=may_be_old)

    def _on_tool_output(self, part: models.ToolPart, *, may_be_old: bool) -> None:
        latest, known = (part.state.metadata or {}).get("output"), self._tool_outputs.get(part.id, "")
        if not isinstance(latest, str) or known.startswith(latest) or (may_be_old and not latest.startswith(known)):
            return
        self._tool_outputs[part.id] = latest
        if text := tool_output.added(known, latest):
            self._emit(TurnOutput(text, part.id))

    def _on_prose(self, value: models.TextPart | models.ReasoningPart, *, ended: bool, live: bool = True) -> None:
        if value.id in self._ended or (value.id in self._discarded and not ended):
            return
        if isinstance(value, models.TextPart) and (value.synthetic or value.ignored):
            return
        part = self._open.get(value.id) or self._begin(value)
        if ended or value.text:
            given = self._given(value.id)
            if not value.text.startswith(given.rstrip()):
                self._emit(TurnDiscard(value.id))
                given = ""
            part.given, part.length, part.ahead = [given], len(given), 0
            part.confirmed, part.live = True, live
            self._give(value.id, part, value.text[len(given) :])
        elif part.confirmed and not part.live and value.id not in self._with_holes:
            # This is its beginning, and every delta follows.
            part.live, part.ahead = True, part.length
        if ended:
            self._ended[value.id] = any(self._open.pop(value.id).given)

    def _begin(self, value: models.TextPart | models.ReasoningPart) -> OpenPart:
        is_text = isinstance(value, models.TextPart)
        # The runtime writes one text at a time, and gives no notice when it abandons one.
        for earlier_id, earlier in list(self._open.items()):
            if is_text and earlier.event is TurnText and not earlier.confirmed:
                self._discard(earlier_id)
        part = self._open[value.id] = OpenPart(TurnText if is_text else TurnReasoning, value.id not in self._with_holes)
        if is_text:
            earlier_texts = self._latest_texts if value.message_id == self._latest_message else {}
            self._latest_message, self._latest_texts = value.message_id, {**earlier_texts, value.id: part}
        return part

    def _give(self, part_id: str, part: OpenPart, text: str) -> None:
        if text:
            part.given.append(text)
            self._emit(part.event(text, part_id, offset=part.length))
            part.length += len(text)

    def _given(self, part_id: str) -> str:
        return "".join(self._open[part_id].given) if part_id in self._open else ""

    def _discard(self, part_id: str) -> None:
        self._discarded.add(part_id)
        self._latest_texts.pop(part_id, None)
        part = self._open.pop(part_id, None)
        if part and any(part.given):
            self._emit(TurnDiscard(part_id))
