"""Keeps the events of the text that is being written, for a turn that joins in the middle of it."""

from __future__ import annotations

from collections.abc import Sequence

from beeuni_client import models

from .decode import are_deltas, read_event

MOST_CHARACTERS = 2**22
# Only a frame with one of these is decoded here.
BOUNDARY_WORDS = ('"type":"text"', '"type":"reasoning"', '"type":"idle"')
# A turn that joins reads which asks are open, and must not be shown those that are settled.
ASK_WORDS = ('"type":"permission.asked"', '"type":"question.asked"')


class CatchUp:
    """OpenCode's transcript holds none of a part's text until the part ends, and deltas are never sent again.

    `frames` reaches to the present, so a turn that starts with them is as one that subscribed earlier.
    """

    def __init__(self) -> None:
        self.frames: list[str] = []
        """Every frame since the root conversation's open part began, or none."""
        self._part_id = ""
        self._size = 0

    def add(self, frames: Sequence[str], size: int, root: str | None) -> None:
        if are_deltas(frames):
            self.frames += frames if self.frames else ()
        else:
            for frame in frames:
                if self.frames and not any(word in frame for word in ASK_WORDS):
                    self.frames.append(frame)
                if any(word in frame for word in BOUNDARY_WORDS):
                    self._on_boundary(frame, root)
        self._size += size
        if self._size > MOST_CHARACTERS:
            self.clear()

    def clear(self) -> None:
        self.frames, self._size = [], 0

    def _on_boundary(self, frame: str, root: str | None) -> None:
        match read_event(frame):
            case models.SessionStatusEvent(properties=update) if update.session_id == root:
                self.clear()
            case models.PartUpdatedEvent(properties=change) if change.part.session_id == root:
                if isinstance(part := change.part, models.TextPart | models.ReasoningPart):
                    if not part.text and not (part.time and part.time.end):
                        self.frames, self._part_id, self._size = [frame], part.id, 0
                    elif part.id == self._part_id:
                        self.clear()
