"""A permission handler that approves the commands and edits that it was given, and nothing else."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from beeuni_client import models

from ...turns import Reject
from .. import checks
from ..transfer.paths import WORKSPACE
from . import command_line
from .command_line import Word
from .edit_patterns import EditPatterns
from .secret_files import is_secret_file, selects_secret_file

EDIT_TOOLS = ("edit", "write", "apply_patch")
OTHER_PERMISSIONS = ("read", "grep", "glob", "webfetch", "websearch", "task", "external_directory")


class Policy:
    """An `on_permission` handler that approves what it lists, once each time. It is no sandbox.

    In a command, the agent may quote words; join matching commands with `&&`, `||`, `;` or `|`; and add `2>&1`, `>&2`
    or a redirection to or from `/dev/null`. A variable matches only if the entry spells it. Other shell syntax matches
    nothing, and nor does a line of over 32,768 characters.

    In a pattern, `{a,b}` stands for each choice, and `[id]` also matches a folder of that name. An exception holds in
    upper or lower case, and for all below a folder that it matches. To move a file, the agent needs both of its paths.

    The agent must be set to ask, or the turn raises `UNGUARDED`. `edit=["**"]` needs no rule for edits, and
    `otherwise="once"` none at all. A call that joins a turn does not read those settings, and one with a key wakes no
    sandbox to read them. The watch for unasked calls passes over a bare `cd` or assignment, a call that the runtime
    denied, and one that is covered by an `"always"` which this client gave or saw.

    Args:
        commands: Command lines that match word for word, such as `"CI=1 pytest -q"`. A last `*` stands for any further
            words, options and globs included. The agent may add a `cd` to the workspace, and discard output.
        edit: Patterns as in `.gitignore`, for the files that may be changed. None matches inside `.git`. One that
            begins with `!` is an exception, which only a later pattern for some of its own files overrides.
        allow: Other permissions, such as `"read"` or `"webfetch"`. None covers a call that names a `.env` file, or a
            search whose glob matches one, as `*` does.
        otherwise: What gets every other ask: `"once"`, `"reject"`, a `Reject`, a handler or `"wait"`. Default is a
            `Reject` that tells the model what is allowed.

    Raises:
        ValueError: An entry could never match, or would not match what it seems to.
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
        self._edit = EditPatterns(given["edit"])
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
        workspace = ask.additional_properties.get("cwd", WORKSPACE)  # only the local server has another
        if ask.permission == "bash":
            return ask.command is not None and self._allows_command(ask.command, workspace)
        if ask.permission == "edit":
            paths = _asked_paths(ask.patterns, ask.metadata or {})
            return bool(paths) and all(self._allows_edit(path, workspace) for path in paths)
        return ask.permission in self._allow and not _names_secret_file(ask)

    def restricts(self, permission: Literal["bash", "edit"]) -> bool:
        """Whether the runtime must ask about commands, or about edits in the workspace, for this policy to hold."""
        return self._otherwise != "once" and not (permission == "edit" and self._edit.cover_everything)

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
            return None if self._allows_command(command, workspace) or command_line.is_inert(command) else "bash"
        if call.tool in EDIT_TOOLS:
            paths = _texts([given], "filePath", "path") + _texts(_files(call.state.metadata), "filePath", "movePath")
            return None if all(self._allows_edit(path, workspace) for path in paths) else "edit"
        return None

    def __repr__(self) -> str:
        return f"Policy({', '.join(f'{name}={entries!r}' for name, entries in self._given.items() if entries)})"

    def _allows_command(self, line: str, workspace: str) -> bool:
        commands = command_line.commands(line)
        return commands is not None and all(
            _enters(workspace, words) or any(entry.matches(words) for entry in self._commands) for words in commands
        )

    def _allows_edit(self, path: str, workspace: str) -> bool:
        # pi expands a leading `~`, drops a leading `@` and reads file URLs. `*` is its pattern for a call with no path.
        if path == "*" or path.startswith(("~", "@", "file://")) or not path.isprintable():
            return False
        root = workspace.rstrip("/") + "/"
        whole = posixpath.normpath(posixpath.join(root, path))
        below = whole.removeprefix(root)
        return whole.startswith(root) and ".git" not in below.lower().split("/") and self._edit.cover(below)


class CommandEntry(NamedTuple):
    words: list[Word]
    takes_more: bool

    def matches(self, words: list[Word]) -> bool:
        more = words[len(self.words) :]
        if words[: len(self.words)] != self.words or (more and not self.takes_more):
            return False
        # A glob gives names that the agent could have typed. A variable may give a secret.
        return all(word.expands != "variable" for word in more)


def _command_entry(entry: str) -> CommandEntry:
    fixed, stars = re.subn(r"\s\*$", "", entry.strip())
    commands = command_line.commands(fixed) or []
    words = commands[0] if len(commands) == 1 else []
    if all(word.is_assignment for word in words) or any(word.expands == "glob" for word in words):
        raise ValueError(
            f"commands has {entry!r}, which could match nothing. An entry is one program and its words, and may end"
            " in ` *`. Quote special characters"
        )
    return CommandEntry(words, takes_more=bool(stars))


def _enters(workspace: str, words: list[Word]) -> bool:
    """Whether the command is a `cd` to the workspace itself. In any other folder, the next would do something else."""
    folders = (".", "./", workspace.rstrip("/"), workspace.rstrip("/") + "/")
    return any(words == [Word("cd"), Word(folder)] for folder in folders)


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


def _names_secret_file(ask: models.PermissionAsk) -> bool:
    if ask.permission not in ("read", "grep"):
        return False
    paths = _texts([ask.metadata], "path")
    if ask.permission == "read":  # a search's pattern is the text that it looks for
        paths += ask.patterns
    return any(map(is_secret_file, paths)) or any(map(selects_secret_file, _texts([ask.metadata], "include", "glob")))


def reads_secret_file(call: models.ToolPart) -> bool:
    return call.tool == "read" and any(map(is_secret_file, _texts([call.state.input], "filePath", "path")))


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

    syntax = " (a last * stands for more arguments; no redirections to files, other variables or substitutions)"
    secrets = " (but no .env files, and no glob that matches them)" if {"read", "grep"} & {*allow} else ""
    return (
        f"This job's policy does not allow that. Commands that you may run: {listed(commands)}"
        f"{syntax if commands else ''}. Files that you may edit: {listed(edit)}."
        f" Other permissions: {listed(allow)}{secrets}."
    )
