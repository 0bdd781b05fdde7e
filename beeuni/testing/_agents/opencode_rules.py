"""OpenCode's permission rules: the user's, the repository's and the local server's own. The strictest decides."""

from __future__ import annotations

import functools
import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .._wire import Json

ACTIONS = ("allow", "ask", "deny")
ALWAYS_ASKED = ("bash", "webfetch", "websearch", "codesearch", "external_directory")
ON_PATHS = ("edit", "read", "grep", "glob")
# OpenCode is made to ask for all of these. Its last matching rule wins, and a key that the user's config also has would
# keep its earlier place: hence the stars.
ASK_THE_SERVER = {f"{name}**": "ask" for name in ALWAYS_ASKED + ON_PATHS}
CONFIG_FILES = ("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")
# OpenCode ends every agent's rules with leave to enter this folder of its own, where it saves long outputs.
SAVED_OUTPUT = "tool-output"

_STRING = r'("(?:\\.|[^"\\])*")'


class Rule(NamedTuple):
    permission: str
    pattern: str
    action: str


class Rules:
    """One session's rules, as they were before its agent could edit any.

    Args:
        workspace: The session's folder.
        agents: OpenCode's reply to `GET /agent`.
        ask_edits: Whether every edit needs approval.
    """

    def __init__(self, workspace: Path, agents: list[Json], *, ask_edits: bool) -> None:
        self.workspace = workspace
        self._ask_edits = ask_edits
        self._user_rules = {
            agent["name"]: [rule for rule in _rules_of(agent) if rule.permission not in ASK_THE_SERVER]
            for agent in agents
        }
        self._repository_rules = _read_repository_rules(workspace, list(self._user_rules))

    def for_conversation(self) -> list[Json]:
        """Return the rules that end the root conversation's. Subagents inherit those that deny.

        They pass what the repository restricts to `decide`. What is denied without exception OpenCode refuses itself,
        and so it can hide the tool from the model.
        """
        asks: list[Rule] = []
        denials: list[set[Rule]] = []
        for agent, rules in self._repository_rules.items():
            asks += [rule._replace(action="ask") for rule in rules if rule.action != "allow"]
            denials.append({*_final_denials(self._user_rules[agent]), *_final_denials(rules)})
        return [rule._asdict() for rule in [*dict.fromkeys(asks), *sorted(set.intersection(*denials))]]

    def decide(self, ask: Json, given: Json, agent: str, approved: list[Rule]) -> str:
        """Return `allow`, `ask` or `deny`. `given` is the tool's input, and `approved` what got an "always"."""
        permission = ask["permission"]
        if agent not in self._user_rules:
            return "ask"
        paths = self._paths(ask, given)
        real_paths = [Path(os.path.realpath(path)) for path in paths]
        patterns = ask["patterns"]
        if permission in ("edit", "read"):  # a link or a move must not get around a rule on a path
            patterns = patterns + [os.path.relpath(path, self.workspace) for path in real_paths]
        actions = {
            _action(rules, permission, pattern)
            for rules in (self._user_rules[agent], self._repository_rules[agent])
            for pattern in patterns
        }
        if "deny" in actions:
            return "deny"
        if any(self._escapes(permission, *pair) for pair in zip(paths, real_paths, strict=True)):
            return "ask"
        if all(_action(approved, permission, pattern, default="ask") == "allow" for pattern in patterns):
            return "allow"
        is_guarded = permission in ALWAYS_ASKED or (permission == "edit" and self._ask_edits)
        return "ask" if is_guarded or "ask" in actions else "allow"

    def by_pattern(self, agent: str, permission: str) -> Json:
        """Return the action for each pattern of `edit` or `read`, as a client meets it."""
        if agent not in self._user_rules:
            return {"*": "ask"}
        sources = self._user_rules[agent], self._repository_rules[agent]
        patterns = [rule.pattern for rules in sources for rule in rules if _matches(permission, rule.permission)]
        least = "ask" if permission == "edit" and self._ask_edits else "allow"
        return {
            pattern: max(least, *(_action(rules, permission, pattern) for rules in sources), key=ACTIONS.index)
            for pattern in ["*", *patterns]
        }

    def _paths(self, ask: Json, given: Json) -> list[Path]:
        """Return the files that a call may touch. Tools differ on whether `link/..` follows the link, so both count."""
        about = ask["metadata"]
        match ask["permission"]:
            case "edit" if "files" in about:
                names = [file[key] for file in about["files"] for key in ("filePath", "movePath") if key in file]
            case "edit":
                names = [about["filepath"]]
            case "read" if "filePath" in given:
                names = [given["filePath"]]
            case "grep" | "glob":
                names = [about.get("path", ".")]
            case _:
                names = []
        return [self.workspace / each for name in names for each in (name, os.path.normpath(name))]

    def _escapes(self, permission: str, path: Path, real_path: Path) -> bool:
        root = self.workspace
        if permission == "edit":
            parts = [part.lower() for each in (path, real_path) for part in Path(os.path.relpath(each, root)).parts]
            if ".git" in parts or (SAVED_OUTPUT in parts and not real_path.is_relative_to(root)):
                return True
        # OpenCode has its own ask for a path that is plainly outside.
        return Path(os.path.normpath(path)).is_relative_to(root) and not real_path.is_relative_to(root)


def unguarded_agents(agents: list[Json]) -> list[str]:
    """Return the agents whose own rules, which come after the server's, let them act unasked."""

    def is_unguarded(rules: list[Rule]) -> bool:
        own = itertools.takewhile(lambda rule: rule.permission not in ASK_THE_SERVER, reversed(rules))
        allowed = [rule for rule in own if rule.action == "allow" and not rule.pattern.endswith(f"/{SAVED_OUTPUT}/*")]
        return any(_matches(name, rule.permission) for rule in allowed for name in ALWAYS_ASKED + ON_PATHS)

    return [agent["name"] for agent in agents if is_unguarded(_rules_of(agent))]


def guard_agent(config: Json, name: str) -> None:
    """End an agent's own rules with the server's."""
    agent = config.setdefault("agent", {}).setdefault(name, {})
    agent["permission"] = _by_pattern(agent.get("permission", {})) | ASK_THE_SERVER


def parse_config(text: str) -> Json:
    """Read OpenCode's format, which is JSON with comments and trailing commas."""
    for extra in r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])":
        text = re.sub(f"{_STRING}|{extra}", lambda match: match[1] or "", text, flags=re.DOTALL)
    config = json.loads(text.strip() or "{}")
    if not isinstance(config, dict):
        raise ValueError("it is not an object")
    return config


def _rules_of(agent: Json) -> list[Rule]:
    return [Rule(*(rule[field] for field in Rule._fields)) for rule in agent["permission"]]


def _read_repository_rules(workspace: Path, agents: list[str]) -> dict[str, list[Rule]]:
    """Return each agent's rules from the repository's config. OpenCode may not load that itself, as it can run code."""
    shared: list[Rule] = []
    own: dict[str, list[Rule]] = {name: [] for name in agents}
    for name in CONFIG_FILES:
        if (path := workspace / name).is_file():
            try:
                config = parse_config(path.read_text("utf-8-sig"))
                shared += _rules_in(config)
                for agent, rules in own.items():
                    rules += _rules_in(config.get("agent", {}).get(agent, {}))
            except (ValueError, AttributeError) as error:
                raise ValueError(f"the rules in the repository's {name} cannot be read: {error}") from None
    return {agent: shared + rules for agent, rules in own.items()}


def _rules_in(config: Json) -> Iterator[Rule]:
    for tool, is_on in config.get("tools", {}).items():
        yield Rule("edit" if tool in ("write", "patch") else tool, "*", "allow" if is_on else "deny")
    for permission, patterns in _by_pattern(config.get("permission", {})).items():
        for pattern, action in _by_pattern(patterns).items():
            if action not in ACTIONS:
                raise ValueError(f"{action!r} is none of {', '.join(ACTIONS)}")
            yield Rule(permission, re.sub(r"^(~(?=/|$)|\$HOME)", lambda _: str(Path.home()), pattern), action)


def _by_pattern(value: Any) -> Any:
    return {"*": value} if isinstance(value, str) else value


def _action(rules: list[Rule], permission: str, pattern: str, default: str = "allow") -> str:
    matching = (
        rule for rule in rules[::-1] if _matches(permission, rule.permission) and _matches(pattern, rule.pattern)
    )
    return next((rule.action for rule in matching), default)


def _final_denials(rules: list[Rule]) -> Iterator[Rule]:
    """Yield the denials to which no later rule can make an exception."""
    for index, rule in enumerate(rules):
        later = (other.permission for other in rules[index:] if other.action != "deny")
        if rule.action == "deny" and not any(
            _matches(name, rule.permission) or _matches(rule.permission, name) for name in later
        ):
            yield rule


def _matches(text: str, wildcard: str) -> bool:
    return bool(_compile(wildcard).fullmatch(text.replace("\\", "/")))


@functools.lru_cache(1024)
def _compile(wildcard: str) -> re.Pattern[str]:
    """As in OpenCode, `*` and `?` match any character, and `git *` also matches `git`."""
    source = re.escape(wildcard.replace("\\", "/")).replace(r"\*", ".*").replace(r"\?", ".")
    return re.compile(source.removesuffix(r"\ .*") + "( .*)?" if wildcard.endswith(" *") else source, re.DOTALL)
