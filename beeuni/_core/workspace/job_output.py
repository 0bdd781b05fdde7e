"""Reads what a job reports of its stdout and stderr.

Each comes in the reply's stream of the same name, as `<id> start size total`, a newline, what was seen before, `<id>`
again, and what is new. The mark is there because a login profile may print anything. While the job runs, the new part
is base64, so that its bytes can be counted. At the end the two parts are text: `size` bytes from `start`, of `total`.
"""

from __future__ import annotations

import base64
import codecs
import re
from typing import Literal

from attrs import frozen

from ...errors import ApiError
from ...types import OutputChunk


@frozen
class Section:
    """One stream's part of a report."""

    start: int
    size: int
    total: int
    old: str
    new: str

    @property
    def text(self) -> str:
        return self.old + self.new

    @property
    def is_whole(self) -> bool:
        return self.size == self.total


def read_section(mark: str, text: str) -> Section:
    header = re.search(rf"{mark} (\d+) (\d+) (\d+)\n", text)
    if header is None:
        raise ApiError(f"the sandbox's shell broke off its report: {text[-500:]!r}", code="INVALID_RESPONSE")
    old, _, new = text[header.end() :].partition(mark)
    return Section(int(header[1]), int(header[2]), int(header[3]), old, new)


class Follower:
    """Turns the reports of one stream into chunks, with no byte twice and none skipped in silence."""

    def __init__(self, stream: Literal["stdout", "stderr"]) -> None:
        self._stream = stream
        self.seen = 0
        """How many of its bytes were given or skipped. It is never in the middle of a character."""

    def read_new(self, section: Section) -> list[OutputChunk]:
        text, size = codecs.utf_8_decode(base64.b64decode(section.new), "replace", False)
        return self._advance(section.start, section.start + size, text)

    def read_last(self, section: Section) -> list[OutputChunk]:
        chunks = self._advance(section.start, section.start + section.size, section.new)
        # A full disk may have cost the stream its end.
        return chunks + self._advance(section.total, section.total, "")

    def _advance(self, start: int, end: int, text: str) -> list[OutputChunk]:
        skipped = max(start - self.seen, 0)
        self.seen = max(end, self.seen)
        return [OutputChunk(self._stream, text, skipped)] if text or skipped else []
