"""Decides whether any turn is under way in a session that is about to be stopped."""

from __future__ import annotations

from enum import Enum, auto

from attrs import Factory, frozen

from beeuni_client import models

from ..sessions import boot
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
    report_within: float = 0
    """The seconds within which a subagent that has just ended may yet report, which would set the agent to work."""
    is_cut_off: bool = False
    """Whether the newest step is unfinished, as when the runtime has died."""
    is_unanswered: bool = False
    """Whether the newest message is a prompt or a report. The runtime stores one a moment before it turns busy."""

    @property
    def is_delivering(self) -> bool:
        return any(map(is_live, self.rows))

    @property
    def is_in_doubt(self) -> bool:
        """Whether there are signs of work that the runtime's status does not show."""
        is_announced = self.is_delivering or self.has_logged_turn or self.awaits_first_prompt
        return is_announced or self.is_unanswered or self.is_cut_off


def is_live(row: models.QueuedPrompt) -> bool:
    """Whether the prompt will run with no help."""
    return row.state != "failed" and row.reason != "held"


def decide_activity(seen: SessionObservation, waited: float) -> Activity | CheckAgain:
    if seen.is_off:
        return Activity.OFF
    if seen.is_booting:
        return Activity.BUSY if seen.is_in_doubt else Activity.BOOTING
    if seen.is_at_work or seen.resume_within > timing.SETTLE_TIME:
        return Activity.BUSY
    if seen.report_within > 0:
        return CheckAgain(after=seen.report_within)
    if (seen.is_cut_off or seen.is_unanswered) and seen.has_logged_turn and waited < boot.RECOVERY_GRACE:
        return CheckAgain(after=timing.IN_DOUBT)
    return _at_rest(seen, waited)


def _at_rest(seen: SessionObservation, waited: float) -> Activity | CheckAgain:
    # The server lists a turn a moment before the runtime begins it, and a moment after it has ended.
    if seen.resume_within > 0 or (seen.is_in_doubt and waited < timing.SETTLE_TIME):
        return Activity.IDLE if waited >= 2 * timing.SETTLE_TIME else CheckAgain(after=timing.IN_DOUBT / 2)
    if seen.is_delivering:
        return Activity.BUSY
    return Activity.HELD if any(row.reason == "held" for row in seen.rows) else Activity.IDLE
