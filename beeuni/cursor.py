"""Lets a relay's client resume a turn's text where its connection dropped."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import Factory, define, evolve

from ._values import Value
from .turn_events import TurnDiscard, TurnEvent, TurnReasoning, TurnText


@define(slots=False)
class TextCursor(Value):
    """How much of a turn's text someone has. Send it along with each event, and take it back when they reconnect.

    Its JSON grows by about 40 bytes with each part. A caller that joins in the middle of a part gets the text so far at
    once if its client's stream has been open since the part began, or on pi. Otherwise, and for the rest on pi, it
    waits for the part's end, as OpenCode stores none of it before.
    """

    lengths: dict[str, int] = Factory(dict)
    """The characters that they have of each part."""

    def __attrs_post_init__(self) -> None:
        self._not_shown_again = set(self.lengths)

    def advance(self, event: TurnEvent) -> Iterator[TurnEvent]:
        """Take the next event of a turn that is watched from its beginning, and yield what they lack of it.

        Text that they have is cut off. A part that was dropped while they were away gets its `TurnDiscard` before the
        next new part. Other events pass as they are. At each yield, the cursor covers what has been yielded so far.
        """
        if isinstance(event, TurnDiscard):
            self._not_shown_again.discard(event.part_id)
            if self.lengths.pop(event.part_id, 0):
                yield event
        elif isinstance(event, TurnText | TurnReasoning):
            self._not_shown_again.discard(event.part_id)
            if event.part_id not in self.lengths:
                for part_id in sorted(self._not_shown_again):
                    yield from self.advance(TurnDiscard(part_id))
            start = max(self.lengths.get(event.part_id, 0), event.offset)
            if text := event.text[start - event.offset :]:
                self.lengths[event.part_id] = start + len(text)
                yield evolve(event, text=text, offset=start)
        else:
            yield event
