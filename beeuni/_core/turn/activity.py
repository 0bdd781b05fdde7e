"""Decides whether any turn is under way in a session that is about to be stopped."""

from __future__ import annotations

from enum import Enum, auto

from attrs import Factory, frozen

from beeuni_client import models

from . import timing
from .decide import CheckAgain


class Activity(Enum):
    OFF = auto()
    BOOTING = auto()
    """No prompt waits for it, but only the runtime can tell the rest."""
    BUSY = auto()
    IDLE = auto()
    HELD = auto()
    """Idle, with prompts that someone holds back."""


@frozen(kw_only=True)
class SessionObservation:
    """What one check has seen of a session. The reads end as soon as they show that it is off or at work."""

    is_off: bool = False
    is_at_work: bool = False
    is_booting: bool = False
    rows: list[models.QueuedPrompt] = Factory(list)
    has_logged_turn: bool = False
    """Whether the server lists a turn as running."""
    awaits_first_prompt: bool = False
    """Whether the prompt that the session was created with has yet to show. The inbox may not list it."""
    resume_within: float = 0
    """The seconds within which the server may yet resume the last turn."""


def is_live(row: models.QueuedPrompt) -> bool:
    """Whether the prompt will run with no help."""
    return row.state != "failed" and row.reason != "held"


def decide_activity(seen: SessionObservation, waited: float) -> Activity | CheckAgain:
    is_delivering = any(map(is_live, seen.rows))
    in_doubt = is_delivering or seen.has_logged_turn or seen.awaits_first_prompt
    if seen.is_off:
        return Activity.OFF
    if seen.is_booting:
        return Activity.BUSY if in_doubt else Activity.BOOTING
    if seen.is_at_work or seen.resume_within > timing.SETTLE_TIME:
        return Activity.BUSY
    # The server lists a turn a moment before the runtime begins it, and a moment after it has ended.
    if seen.resume_within > 0 or (in_doubt and waited < timing.SETTLE_TIME):
        return Activity.IDLE if waited >= 2 * timing.SETTLE_TIME else CheckAgain(after=timing.IN_DOUBT / 2)
    if is_delivering:
        return Activity.BUSY
    return Activity.HELD if any(row.reason == "held" for row in seen.rows) else Activity.IDLE
