"""What the local server has no counterpart for, and so takes from the test."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import Factory, define

FEATURES = ("warm_sessions", "reminders", "notification_center", "pooled_provider_secrets", "llm_gateway")


@define
class Values:
    """Set these on `server.values` at any time. Dicts are in the JSON form that `openapi.yaml` describes."""

    features: dict[str, bool] = Factory(lambda: dict.fromkeys(FEATURES, True))
    """The project's flags. All are on."""
    harness: Literal["opencode", "pi"] = "opencode"
    """`"pi"` has only the capability `session.subagents`."""
    funded: bool = True
    """False makes creating, starting and prompting answer 402."""
    can_manage: bool = True
    """False makes what only an owner or manager may do answer 403."""
    logged_in: bool = False
    """True treats the key as a person's login, which presence needs."""
    start_cooldowns: Sequence[float] = ()
    """Seconds to wait after each failed boot in a row; the last repeats. The service's are `(120, 300, 600)`."""
    config_version: str = "1"
    """Change it to make the running sessions' configuration stale."""
    config_error: str | None = None
    """Makes reloads fall back on the running configuration, for this reason."""
    connector_defaults: dict[str, str] = Factory(dict)
    """The project's connection id for each alias."""
    preview_url_template: str | None = None
    """An origin for previews, with `{port}` and `{sandbox}` in it."""
    members: list[dict[str, Any]] = Factory(list)
    """Other people in the project, as `Participant`s. They take part in the sessions that are shared with them."""
    cost: dict[str, Any] = Factory(dict)
    """Fields of every session's `SessionCost`. The rest are zero."""
    model_usage: dict[str, Any] = Factory(dict)
    """Fields of every session's `ModelUsage`."""
    voice_turns: list[dict[str, Any]] = Factory(list)
    """`VoiceTurn`s, without their cursors."""
    audit_actions: list[dict[str, Any]] = Factory(list)
    """`AuditAction`s, newest first."""
    audit_events: list[dict[str, Any]] = Factory(list)
    """`AuditEvent`s, oldest first."""
