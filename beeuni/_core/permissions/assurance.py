"""Whether an agent's settings let a `Policy` hold, which they do only where the runtime asks."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from beeuni_client import models

from ...errors import TurnError
from .policy import Policy
from .settings import GUARDED, Guarded, action_for, rules_for, runs_unasked

UNKNOWN = object()
"""Stands for settings that could not be read, as against None, which has no rules."""
# From this version of the manifest on, an agent's own rules are the only ones.
FIRST_MANIFEST_WITH_ALL_RULES = 3
ASK_FOR_SECRET_FILES = {"read": {"*.env": "ask", "*.env.*": "ask"}}
ACTS = {"bash": "runs commands", "edit": "edits files"}


@frozen
class AgentSettings:
    """The `permission` settings that apply to one agent. Its `own` outrank those `shared` by all agents."""

    shared: object
    own: object

    @classmethod
    def declared(cls, config: models.AgentConfig, shared: object) -> AgentSettings:
        behavior = config.block and (config.block.behavior or config.block.opencode)
        own = (behavior and behavior.permission) or None
        if (config.schema_version or 0) >= FIRST_MANIFEST_WITH_ALL_RULES:
            return cls(None, own)
        return cls(shared, own if config.block else UNKNOWN)  # the first manifests leave the rules in other files

    def bypassed(self, policy: Policy) -> list[Guarded]:
        """Return what the policy restricts, and the runtime is known to allow by its catch-all rule."""
        return [each for each in runs_unasked(*self._assuming("ask")) if policy.restricts(each)]

    def warning(self, policy: Policy, *, guards_secret_files: bool) -> str | None:
        """Say what else may get past the policy. `guards_secret_files` is what the runtime does with no rule."""
        if doubtful := [each for each in runs_unasked(*self._assuming(None)) if policy.restricts(each)]:
            return f"its settings could not be read, and by default an agent {_acts(doubtful)} without asking"
        allowances = [
            f"{permission} {pattern!r}"
            for permission in filter(policy.restricts, GUARDED)
            for pattern, action in rules_for(permission, self._assuming(None)).items()
            if action == "allow" and not policy.allows(_ask_for(permission, pattern))
        ]
        built_in = ASK_FOR_SECRET_FILES if guards_secret_files else None
        if policy.restricts("bash") and action_for("read", ".env", [built_in, *self._assuming(None)]) == "allow":
            allowances.append("read '.env'")
        return f"its settings allow {', '.join(allowances)} without asking" if allowances else None

    def _assuming(self, unread: object) -> list[object]:
        return [unread if each is UNKNOWN else each for each in (self.shared, self.own)]


def unguarded(agent: str | None, bypassed: list[Guarded]) -> TurnError:
    rules = ", ".join(f"{permission}: ask" for permission in bypassed)
    if "bash" in bypassed:  # such an agent may have no rules at all, and so none for secrets
        rules += ', read: {"*.env": ask, "*.env.*": ask}'
    name = f"the agent {agent!r}" if agent else "the agent"
    return TurnError(
        f"{name} {_acts(bypassed)} without asking, so the policy could not refuse that. The prompt was not sent."
        f" Give the agent `permission: {{{rules}}}` in beeuni.yaml on the base branch (on an older server, in the"
        " front matter of its .md file), and create a new session. A built-in agent cannot be edited, so declare one"
        " there, as in `agents: {guarded: {permission: ...}}`, and choose it by that name."
        + (" On the local server, pass OpenCodeAgent(ask_edits=True)." if bypassed == ["edit"] else ""),
        code="UNGUARDED",
    )


def _acts(permissions: Iterable[Guarded]) -> str:
    return " and ".join(ACTS[permission] for permission in permissions)


def _ask_for(permission: Guarded, pattern: str) -> models.PermissionAsk:
    """Return an ask for the pattern's own text. A policy covers a `*` in it only where it has one itself."""
    fields = {"permission": permission, "patterns": [pattern], "metadata": {"command": pattern}}
    return models.PermissionAsk.from_dict({"id": "", "sessionID": "", **fields})
