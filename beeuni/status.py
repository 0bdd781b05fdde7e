"""Words for a session's state, so that every interface uses the same ones."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from types import MappingProxyType
from typing import Literal, TypeAlias

from attrs import frozen

from beeuni_client import models

ListStatus: TypeAlias = Literal["needs-you", "starting", "running", "done", "stopped", "failed", "legacy"]
"""A session's state, as a list shows it."""


@frozen
class StatusWord:
    """How to show a state."""

    label: str
    """A word or two."""
    tone: Literal["actionable", "live", "progress", "muted", "danger"]
    """Picks the colour. Only `actionable` and `live` are green, and `muted` is for what has ended."""
    description: str
    """A sentence, for a tooltip."""


SESSION_LIST_STATUS: Mapping[ListStatus, StatusWord] = MappingProxyType(
    {
        "needs-you": StatusWord("Needs you", "actionable", "Something waits for your review."),
        "starting": StatusWord("Starting", "progress", "The sandbox is booting."),
        "running": StatusWord("Running", "live", "The sandbox is up."),
        "done": StatusWord("Done", "muted", "The work is finished."),
        "stopped": StatusWord("Stopped", "muted", "The sandbox is off. A prompt starts it again."),
        "failed": StatusWord("Failed", "danger", "The session ended with an error."),
        "legacy": StatusWord("Legacy", "muted", "Carried over from an earlier version."),
    }
)
"""How to show each result of `session_list_status`."""

SESSION_NOTICE: Mapping[str, str] = MappingProxyType(
    {
        "unreachable_mid_turn": "Contact with the sandbox is lost. The agent may still be at work.",
        "unreachable": "The sandbox does not answer. Trying again.",
        "stalled": "The sandbox is taking longer than usual to wake.",
        "starting": "The sandbox is starting. Your prompt runs once it is up.",
        "waking": "The sandbox is waking.",
        "idle": "The sandbox is asleep. A prompt wakes it.",
    }
)
"""What a prompt box can say while the sandbox is not ready. Where several apply, the first comes first."""

_CONNECTIONS = {
    "waking": StatusWord("Waking", "progress", SESSION_NOTICE["waking"]),
    "connecting": StatusWord("Connecting", "progress", "The sandbox is up, and has not answered yet."),
    "unreachable": StatusWord("Unreachable", "danger", SESSION_NOTICE["unreachable"]),
}
_LIST_STATUSES: dict[str, ListStatus] = {
    "queued": "starting",
    "branching": "starting",
    "provisioning": "starting",
    "running": "running",
    "completed": "done",
    "failed": "failed",
}


def session_list_status(session: models.SessionInfo, review_count: int = 0) -> ListStatus:
    """Return a session's state for a list. Open reviews come first, and an unknown status counts as `stopped`."""
    if review_count > 0:
        return "needs-you"
    if session.status in ("completed", "stopped") and session.metadata.get("legacy_migration"):
        return "legacy"
    return _LIST_STATUSES.get(session.status, "stopped")


def session_connection_label(
    connection: Literal["unknown", "live", "waking", "connecting", "unreachable"],
) -> StatusWord | None:
    """Return how to show a connection's state, or None for `unknown` and `live`, which need no label."""
    return _CONNECTIONS.get(connection)


def turn_retry_label(seconds_left: float | timedelta | None) -> str:
    """Return the label for a turn that waits to call the model again. Pass None if the wait is unknown."""
    if seconds_left is None:
        return "Waiting to retry"
    seconds = seconds_left.total_seconds() if isinstance(seconds_left, timedelta) else seconds_left
    return f"Retrying in {seconds:g}s" if seconds > 0 else "Retrying now"
