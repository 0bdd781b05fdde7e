"""Which requests go first when the rate limit leaves too few tokens for all."""

from enum import IntEnum
from typing import Any

from beeuni_client.types import Call


class Priority(IntEnum):
    """The most urgent comes first. Work that is under way goes before new work, so that no sandbox bills in vain."""

    STOP = 0
    """Stops, aborts and answers to asks."""
    FINISH = 1
    """The reads that finish work."""
    WORK = 2
    """Prompts, commands and other writes."""
    WAKE = 3
    """Waking a sandbox, or waiting for its boot. Those that are awake get their prompts first."""
    CREATE = 4
    """New sessions."""
    ROUTINE = 5
    """Checks that are made only in case an event was lost, and a view's polls."""


STOPS = frozenset(
    {
        "stop_session",
        "delete_session",
        "abort_conversation",
        "delete_prompt",
        "answer_permission",
        "answer_question",
        "dismiss_question",
        "answer_ask",
    }
)
CREATES = frozenset({"create_session", "ensure_warm_session"})


def of_call(call: Call[Any]) -> Priority:
    if call.operation in STOPS:
        return Priority.STOP
    if call.operation == "start_session":
        return Priority.WAKE
    if call.operation in CREATES:
        return Priority.CREATE
    return Priority.FINISH if call.kwargs["method"] == "GET" else Priority.WORK
