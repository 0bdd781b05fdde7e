"""How a turn ended, as the caller is told."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from ...errors import TurnErrorCode


class Ending(NamedTuple):
    code: TurnErrorCode | None
    """None for an answer."""
    reason: str = ""
    retry_at: datetime | None = None

    @property
    def is_final(self) -> bool:
        """False if only the waiting ends, and the turn can go on."""
        return self.code not in ("HELD", "PROVIDER_WAIT", "INPUT_REQUIRED")


ANSWERED = Ending(None)
EMPTY = Ending("FAILED", "the model ended the turn with no text and no tool call")
ABORTED = Ending("ABORTED", "the turn was aborted")
DECLINED = Ending("DECLINED", "an ask was refused, which ended the turn")
HELD = Ending("HELD", "someone holds the session's inbox, or a stop has; wait again once it is released")
WITHDRAWN = Ending("WITHDRAWN", "the prompt was deleted before it ran")
