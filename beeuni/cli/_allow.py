"""The `--allow…` flags, and the permission handler that they make."""

from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from cyclopts import Parameter

from ._asks import wish
from ._terminal import note

if TYPE_CHECKING:
    from beeuni import models

Handler: TypeAlias = Callable[["models.PermissionAsk"], Any]

# A runtime may have more, such as one for each tool of an MCP server, so another word is no error.
PERMISSIONS = (
    *("all", "bash", "edit", "read", "glob", "grep", "list", "lsp", "skill", "task", "todowrite"),
    *("webfetch", "websearch", "codesearch", "external_directory", "doom_loop"),
)
SYNONYMS = {"*": "all", "shell": "bash", "command": "bash", "write": "edit", "apply_patch": "edit"}


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Allowed:
    """What is approved with no person asked.

    Args:
        allow: Approve asks for this permission, such as bash or edit, or all. Read leaves out .env files. Repeatable.
        allow_command: Approve this command line, word for word. A last * takes any further words. Repeatable.
        allow_edit: Approve edits to files that match this pattern, as in .gitignore. Repeatable.
    """

    allow: list[str] = field(default_factory=list)
    allow_command: list[str] = field(default_factory=list)
    allow_edit: list[str] = field(default_factory=list)

    @property
    def is_policy(self) -> bool:
        return bool(self.allow_command or self.allow_edit)

    def check(self) -> None:
        """Refuse an entry that could match nothing, and warn of a word that may be a mistake."""
        self.handler(lambda ask: "wait")
        for word in self.allow:
            if word not in PERMISSIONS:
                [nearest] = get_close_matches(word.lower(), [*PERMISSIONS, *SYNONYMS], n=1, cutoff=0)
                meant = SYNONYMS.get(nearest, nearest)
                note(f"[warning] --allow {word!r} is no permission that beeuni knows; did you mean {meant}?", "yellow")

    def names(self, permission: str) -> bool:
        return permission in self.allow or "all" in self.allow

    def handler(self, otherwise: Handler) -> Handler:
        """Return an `on_permission` that approves what the flags cover, and leaves the rest to `otherwise`."""
        if self.is_policy:
            from ._policy import FlagPolicy  # loads models

            return FlagPolicy(self, partial(self._decide, otherwise))
        return partial(self._decide, otherwise)

    def _decide(self, otherwise: Handler, ask: "models.PermissionAsk") -> Any:
        if not self._covers(ask):
            return otherwise(ask)
        note(f"[allowed] {wish(ask)}")
        return "once"

    def _covers(self, ask: "models.PermissionAsk") -> bool:
        if ask.permission not in ("read", "grep") or "all" in self.allow:
            return self.names(ask.permission)
        from beeuni import Policy  # loads models

        return ask.permission in self.allow and Policy(allow=[ask.permission]).allows(ask)
