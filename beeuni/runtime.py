"""Values that describe a session's runtime."""

from __future__ import annotations

from attrs import frozen

from beeuni_client import models


@frozen
class Runtime:
    """A sandbox that is ready for prompts."""

    runtime_session_id: str
    """The root conversation. Events name it in `properties.session_id`."""
    runtime_url: str
    """The runtime's address behind the proxy."""
    sandbox_id: str
    """The id that the proxy knows the sandbox by."""
    capabilities: list[str] | None
    """What the runtime supports, if the server said."""


@frozen
class Pending:
    """What the agents in a sandbox are doing, and what they wait for."""

    statuses: dict[str, models.Status]
    """By conversation id. A conversation that is missing is idle."""
    permissions: list[models.PermissionAsk]
    """Unanswered permission asks, with any that an aborted turn left behind."""
    questions: list[models.QuestionAsk]
    """Unanswered questions, likewise."""
