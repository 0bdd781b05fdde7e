"""What the local server has no counterpart for, and so takes from the test."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import Factory, define, field

from ..types import Clock
from .script import Gate

FEATURES = ("warm_sessions", "reminders", "notification_center", "pooled_provider_secrets", "llm_gateway")
RESUME_DELAYS = (5, 15, 45)
REPORT_DELAY = 2.5
LOG_DELAY = 5


def _choose_pi(values: "Values", _: object, is_newer: bool) -> bool:
    """The newer service has no other harness."""
    if is_newer:
        values.harness = "pi"
    return is_newer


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
    """How long pi takes over a compaction after a turn, or after a reply that was cut short of the maximum."""
    compaction_error: str | None = None
    """Makes pi's compactions fail, for this reason."""
    report_delay: float = REPORT_DELAY
    """Seconds from the end of a background subagent on pi to its report."""
    resume_delays: Sequence[float] = RESUME_DELAYS
    """Seconds before each resume of a failed turn. Their number is the most resumes in 15 minutes."""
    older_server: bool = False
    """True plays a server that is older than the SDK. It lacks the inbox and more, and ignores newer fields."""
    newer_server: bool = field(default=False, on_setattr=_choose_pi)
    """True plays the newer service, and sets `harness` to `"pi"`. Set it before you create sessions.

    A prompt joins the running turn, whose script gives way to that prompt's. Asks park, the log replaces the saved
    transcript, steps report a cost of 0, workspaces start empty, and an idle sandbox stops.
    """
    park_delay: float = 180
    """On the newer service, seconds until an unanswered ask parks."""
    can_answer_asks: bool = True
    """False plays a key that the newer service shows no parked ask, and answers 403, such as a service account's."""
    log_delay: float = LOG_DELAY
    """On the newer service, seconds until the log holds a running turn's prompt or finished step."""
    repo_path: str | None = None
    """Where the newer service clones the repository after a boot: `"/workspace"`, or below it. None leaves it out."""
    idle_seconds: float = 900
    """How long after a boot or a turn the newer service stops the sandbox, even if a command runs in it."""
    own_provider_key: bool = False
    """True has the newer service count what steps cost as spent on your own key, outside its bill."""
    start_lists_capabilities: bool = True
    """False leaves `capabilities` out of the reply to a start, as a server does that could not read them."""
    permission: Any = Factory(lambda: {"bash": "ask", "edit": "ask", "read": {"*.env": "ask", "*.env.*": "ask"}})
    """The permission rules that the server reports for a scripted agent, or None. Its script decides what it asks."""
    agent_permissions: dict[str, Any] = Factory(dict)
    """The rules that it reports in their place for some agents, by name. The default agent is `build`."""
    funded: bool = True
    """False makes creating, starting and prompting answer 402."""
    most_sessions: int | None = None
    """How many sessions may run at once, as on an older server. To create one more answers 429."""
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
        self.log_delay = clock.real_seconds(LOG_DELAY)
