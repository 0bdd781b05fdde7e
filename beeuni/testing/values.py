"""What the local server has no counterpart for, and so takes from the test."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import Factory, define

from ..types import Clock
from .script import Gate

FEATURES = ("warm_sessions", "reminders", "notification_center", "pooled_provider_secrets", "llm_gateway")
RESUME_DELAYS = (5, 15, 45)
REPORT_DELAY = 2.5


@define
class Values:
    """Set these on `server.values` at any time. Dicts are in the JSON form that `openapi.yaml` describes."""

    features: dict[str, bool] = Factory(lambda: dict.fromkeys(FEATURES, True))
    """The project's flags. All are on."""
    harness: Literal["opencode", "pi"] = "opencode"
    """`"pi"` has only the capability `session.subagents`, and the scripted agent then imitates pi."""
    pi_compacts: bool = False
    """True gives pi the capability `session.compact`, as its newer builds have."""
    compaction_wait: float | Gate = 0.05
    """How long pi takes over a compaction after a turn, and over its attempt at one at the output limit."""
    compaction_error: str | None = None
    """Makes pi's compactions fail, for this reason."""
    report_delay: float = REPORT_DELAY
    """Seconds from the end of a background subagent on pi to its report."""
    resume_delays: Sequence[float] = RESUME_DELAYS
    """Seconds before each resume of a failed turn. Their number is the most resumes in 15 minutes."""
    older_server: bool = False
    """True plays a server that is older than the SDK. It lacks the inbox and more, and ignores newer fields."""
    funded: bool = True
    """False makes creating, starting and prompting answer 402."""
    can_manage: bool = True
    """False makes what only an owner or manager may do answer 403."""
    logged_in: bool = False
    """True treats the key as a person's login, which presence needs."""
    start_cooldowns: Sequence[float] = ()
    """Seconds to wait after each failed boot in a row; the last repeats. Real ones are `(120, 300, 600)`."""
    proxy_seconds: float = 49.0
    """How long the proxy waits for the exec route, before it answers 502 and leaves the command running."""
    proxy_repeats: bool = False
    """True has the proxy send that request again instead, up to 4 times in all, as older ones do."""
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

    def keep_pace_with(self, clock: Clock) -> None:
        """Shorten the delays that a client outwaits, by as much as its clock shortens its own."""
        self.resume_delays = [clock.real_seconds(delay) for delay in RESUME_DELAYS]
        self.report_delay = clock.real_seconds(REPORT_DELAY)
