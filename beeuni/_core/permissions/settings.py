"""Reads a runtime's `permission` settings, to tell what it does with no ask.

A block is an action for every tool, or a map from tool to an action or to a map from pattern to action. The longest
key that matches decides, and with no rule the runtime allows.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Literal, TypeAlias

Guarded: TypeAlias = Literal["bash", "edit"]

GUARDED: tuple[Guarded, ...] = ("bash", "edit")
ACTIONS = ("allow", "ask", "deny")


def runs_unasked(*settings: object) -> list[Literal["bash", "edit"]]:
    """Return which of commands (`"bash"`) and edits (`"edit"`) a runtime allows wherever no narrower rule applies.

    A `Policy` is never asked about those, so it cannot refuse them.

    Args:
        settings: `permission` values from the runtime's or an agent's settings. None has no rules. A later one
            outranks an earlier one, so give an agent's own last.
    """
    return [permission for permission in GUARDED if rules_for(permission, settings)["*"] == "allow"]


def rules_for(permission: str, settings: Iterable[object]) -> dict[str, str]:
    """Return the action for each pattern that is in force. `*` is always among them."""
    rules = {"*": "allow"}
    for block in settings:
        by_tool = _as_map(block)
        for tool in sorted(by_tool, key=len):
            if fnmatchcase(permission, tool):
                own = _by_pattern(by_tool[tool])
                rules = own if "*" in own else rules | own
    return rules


def action_for(permission: str, subject: str, settings: Iterable[object]) -> str:
    rules = rules_for(permission, settings)
    return rules[max((pattern for pattern in rules if fnmatchcase(subject, pattern)), key=len)]


def _by_pattern(value: object) -> dict[str, str]:
    rules = _as_map(value)
    return {
        pattern if pattern.strip("*") else "*": str(rules[pattern])
        for pattern in sorted(rules, key=len)
        if rules[pattern] in ACTIONS
    }


def _as_map(value: object) -> Mapping[str, object]:
    return value if isinstance(value, Mapping) else {"*": value}
