"""A permission handler that approves the commands and edits that it was given, and nothing else."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal

from beeuni_client import models

from ...turns import Reject
from .. import checks
from ..transfer.paths import WORKSPACE
from . import command_line

EDIT_TOOLS = ("edit", "write", "apply_patch")
OTHER_PERMISSIONS = ("read", "grep", "glob", "webfetch", "websearch", "task", "external_directory")


class Policy:
    """An `on_permission` handler that approves what it lists, once each time. It is no sandbox.

    Args:
        commands: Command lines that match word for word. A last `*` stands for any further words, options included.
        edit: Patterns as in `.gitignore`, for the files that may be changed. None matches inside `.git`.
        allow: Other permissions, such as `"read"` or `"webfetch"`.
        otherwise: What gets every other ask: `"once"`, `"reject"`, a `Reject`, a handler or `"wait"`. Default is a
            `Reject` that tells the model what is allowed.

    Raises:
        ValueError: An entry could never match.
    """

    def __init__(
        self,
        *,
        commands: Iterable[str] = (),
        edit: Iterable[str] = (),
        allow: Iterable[str] = (),
        otherwise: Callable[[models.PermissionAsk], Any] | Literal["once", "reject", "wait"] | Reject | None = None,
    ) -> None:
        self._given = given = {
            "commands": checks.strings("commands", commands),
            "edit": checks.strings("edit", edit),
            "allow": checks.strings("allow", allow),
        }
        self._commands = [_command_entry(entry) for entry in given["commands"]]
        self._matches_path = _path_matcher(given["edit"])
        self._allow = {_permission_entry(entry) for entry in given["allow"]}
        if not (callable(otherwise) or isinstance(otherwise, Reject) or otherwise in (None, "once", "reject", "wait")):
            raise ValueError(f'otherwise must be a function, a Reject, "once", "reject" or "wait", not {otherwise!r}')
        self._otherwise = Reject(_explanation(**given)) if otherwise is None else otherwise

    def __call__(self, ask: models.PermissionAsk) -> Any:
        """Return `"once"` for an ask that the lists cover, and what `otherwise` says for any other."""
        if self.allows(ask):
            return "once"
        return self._otherwise(ask) if callable(self._otherwise) else self._otherwise

    def allows(self, ask: models.PermissionAsk) -> bool:
        """Whether `commands`, `edit` or `allow` covers the ask."""
        if ask.permission == "bash":
            return ask.command is not None and self._allows_command(ask.command)
        if ask.permission == "edit":
            paths = _asked_paths(ask.patterns, ask.metadata or {})
            return bool(paths) and all(self._allows_edit(path, WORKSPACE) for path in paths)
        return ask.permission in self._allow

    def withheld_permission(self, call: models.ToolPart, workspace: str = WORKSPACE) -> Literal["bash", "edit"] | None:
        """Return the permission that a finished command or edit needed and that this policy would not have given.

        It is None for any other tool, and for a command such as a bare `cd`, which changes nothing.

        Args:
            call: The tool call.
            workspace: The workspace's path as the agent sees it.
        """
        if self._otherwise == "once":
            return None
        given = call.state.input or {}
        if call.tool == "bash" and isinstance(command := given.get("command"), str):
            return None if self._allows_command(command) or command_line.is_inert(command) else "bash"
        if call.tool in EDIT_TOOLS:
            paths = _texts([given], "filePath", "path") + _texts(_files(call.state.metadata), "filePath", "movePath")
            return None if all(self._allows_edit(path, workspace) for path in paths) else "edit"
        return None

    def __repr__(self) -> str:
        return f"Policy({', '.join(f'{name}={entries!r}' for name, entries in self._given.items() if entries)})"

    def _allows_command(self, line: str) -> bool:
        commands = command_line.commands(line)
        return commands is not None and all(
            any((words[: len(entry)] if takes_more else words) == entry for entry, takes_more in self._commands)
            for words in commands
        )

    def _allows_edit(self, path: str, workspace: str) -> bool:
        # pi expands a leading `~`, drops a leading `@` and reads file URLs. `*` is its pattern for a call with no path.
        if path == "*" or path.startswith(("~", "@", "file://")) or not path.isprintable():
            return False
        root = workspace.rstrip("/") + "/"
        whole = posixpath.normpath(posixpath.join(root, path))
        below = whole.removeprefix(root)
        return whole.startswith(root) and ".git" not in below.lower().split("/") and self._matches_path(below)


def _command_entry(entry: str) -> tuple[list[str], bool]:
    """Return the entry's words, and whether more may follow."""
    fixed, stars = re.subn(r"\s\*$", "", entry.strip())
    commands = command_line.commands(fixed)
    if commands is None or len(commands) > 1:
        raise ValueError(
            f"commands has {entry!r}, which could match nothing. An entry is one program and its words, and may end"
            " in ` *`. Quote special characters, and set a variable as in `env CI=1 pytest`"
        )
    return commands[0], bool(stars)


def _permission_entry(entry: str) -> str:
    name = entry.strip()
    if (lower := name.lower()) in ("bash", *EDIT_TOOLS):
        instead = "list the commands in commands=" if lower == "bash" else 'list the files in edit=, such as ["**"]'
        raise ValueError(f"allow does not take {name!r}: {instead}")
    if name != lower and lower in OTHER_PERMISSIONS:
        raise ValueError(f"allow has {entry!r}, which could match nothing. The permission is called {lower!r}")
    if re.search(r"[\s,*]", name):
        raise ValueError(f"allow has {entry!r}, which could match nothing. An entry is one permission's whole name")
    return name


def _path_matcher(patterns: list[str]) -> Callable[[str], bool]:
    if not patterns:
        return set[str]().__contains__
    from pathspec import PathSpec

    for pattern in patterns:
        path = pattern.removeprefix("!")
        if (
            path.startswith(("#", " ", "~/", f"{WORKSPACE}/"))
            or re.search(r"//|\\(\w|\*\*)", path)  # the second is a path as Windows writes it
            or not path.rstrip().isprintable()
            or {".", "..", ".git"} & {*path.split("/")}
        ):
            raise ValueError(
                f"edit has {pattern!r}, which could match nothing. A pattern is relative to the workspace and outside"
                ' `.git`, with `/` between names and no `.` or `..`, such as "src/**"'
            )
    if all(pattern.startswith("!") for pattern in patterns):
        raise ValueError('edit has only exceptions, so it could match nothing. Put "**" before them')
    try:
        # Not GitIgnoreSpec: as in git, it would let `src` outrank a later `!src/keys/`.
        exact = PathSpec.from_lines("gitignore", patterns, backend="simple")
        folded = PathSpec.from_lines("gitignore", map(_folded, patterns), backend="simple")
    except (ValueError, re.error) as error:
        raise ValueError(f"edit has a malformed pattern among {patterns!r}: {error}") from None
    return partial(_matches_both, exact.match_file, folded.match_file)


def _matches_both(exact: Callable[[str], bool], folded: Callable[[str], bool], path: str) -> bool:
    """Some file systems take `.ENV` for `.env`, so another spelling must not get around an exception."""
    return exact(path) and folded(_folded(path))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _asked_paths(patterns: list[str], metadata: Mapping[str, Any]) -> list[str]:
    if "path" in metadata:  # pi, whose metadata is whatever the model wrote
        return patterns
    # OpenCode names the target of a move only here. Outside a repository it drops the first slash of each path.
    files = _files(metadata)
    absolute = {*_texts([metadata], "filepath"), *_texts(files, "filePath", "movePath")}
    return [f"/{path}" if f"/{path}" in absolute else path for path in patterns + _texts(files, "relativePath")]


def _files(metadata: Mapping[str, Any] | None) -> list[Any]:
    """Return the entries for the files of a patch."""
    files = (metadata or {}).get("files")
    return files if isinstance(files, list) else []


def _texts(records: list[Any], *keys: str) -> list[str]:
    values = (record.get(key) for record in records if isinstance(record, Mapping) for key in keys)
    return [value for value in values if isinstance(value, str)]


def _explanation(commands: list[str], edit: list[str], allow: list[str]) -> str:
    def listed(entries: list[str]) -> str:
        return ", ".join(f"`{entry}`" for entry in entries) or "none"

    syntax = " (a last * stands for more arguments; no redirections, variables, globs or substitutions)"
    return (
        f"This job's policy does not allow that. Commands that you may run: {listed(commands)}"
        f"{syntax if commands else ''}. Files that you may edit: {listed(edit)}. Other permissions: {listed(allow)}."
    )
