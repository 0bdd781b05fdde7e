"""What one check has seen of a turn. There is one kind for each place where the turn can be."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen

from beeuni_client import models

from .diagnosis import Diagnosis
from .ending import Ending


@frozen
class Ended:
    """The inbox or the transcript shows how the turn ended."""

    ending: Ending


@frozen(kw_only=True)
class Queued:
    """The prompt is in the inbox, or on its way from there to the runtime."""

    on_its_way_for: float | None
    """None while it waits."""
    runtime_away_for: float | None = None
    session_status: str | None = None
    """Is read once the runtime has been away for the whole grace."""


@frozen
class Outdated:
    """The turn seems at rest, on evidence that may be older than its last step."""


@frozen(kw_only=True)
class Obstacles:
    """What holds up an agent that is at work."""

    has_unconfirmed_ask: bool = False
    hidden_ask: models.ToolPart | None = None
    """A call that has been open for longer than it can run. Its ask was missed, and cannot be listed."""
    long_retry: models.Status | None = None
    """A wait for the model's provider that is too long to sit out."""


@frozen(kw_only=True)
class Running:
    """The runtime is busy, and the newest messages are the turn's."""

    obstacles: Obstacles
    events_show_all: bool


@frozen(kw_only=True)
class Finishing:
    """The runtime has sent its idle and is still busy. Either the turn ends, with no event, or the model is called."""

    waited: float


@frozen(kw_only=True)
class Settling:
    """The turn does not run, and nothing shows yet how it ended."""

    waited: float
    diagnosis: Diagnosis | None = None
    """Is made once the transcript has had the time to catch up."""


@frozen(kw_only=True)
class Ambiguous:
    """The transcript shows an ending that only the server's log tells from another."""

    waited: float
    ending: Ending
    is_abort: bool
    log: models.TurnLog
    message_ids: set[str]


@frozen(kw_only=True)
class AwaitingResume:
    """The turn has failed in a way that the server resumes."""

    failure: Ending
    seconds_left: float
    """How long a resume still had to show when this check began."""


@frozen(kw_only=True)
class AwaitingSubagents:
    """The model has stopped, and a subagent in the background has yet to report."""

    obstacles: Obstacles
    was_aborted: bool
    idle_for: float
    """For how long no subagent has been at work."""


@frozen(kw_only=True)
class Parked:
    """The model has stopped, and has had no answer to an ask that the server keeps."""

    is_open: bool
    closed_for: float
    """For how long no such ask has been open, with no sign of a turn that brings its answer."""
    is_asleep: bool


@frozen(kw_only=True)
class Asleep:
    """Someone has stopped the sandbox, and the prompt has left the inbox."""

    session_status: str
    saved_ending: Ending | None = None
    was_aborted_here: bool = False


AtRest: TypeAlias = Settling | Ambiguous | AwaitingResume | AwaitingSubagents | Parked | Asleep
"""The model has stopped, and the turn may or may not be over."""
Observation: TypeAlias = Ended | Queued | Outdated | Running | Finishing | AtRest
