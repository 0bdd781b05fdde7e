"""Lists a local folder as git would see it."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import lookup_pattern

_pattern = lookup_pattern("gitignore")


class Rule:
    """One line of a `.gitignore`."""

    def __init__(self, folder: Path, line: str) -> None:
        line = re.sub(r"(?<!\\) +$", "", line)
        self._start = len(folder.as_posix().rstrip("/")) + 1
        self._only_folders = line.endswith("/")
        self._path = _pattern(line.rstrip("/"))
        self._name = _pattern("/" + line.removeprefix("!").rstrip("/").rpartition("/")[2])
        self.ignores = self._path.include

    def matches(self, path: Path, is_folder: bool) -> bool:
        # pathspec also matches all that is below a folder, so `!src` would bring back `src/.env`. Hence the name.
        applies = self.ignores is not None and (is_folder or not self._only_folders)
        return bool(
            applies and self._name.match_file(path.name) and self._path.match_file(path.as_posix()[self._start :])
        )


def walk(root: Path, *, gitignore: bool) -> Iterator[Path]:
    """Yield what is below `root`, each folder before its entries, but for `.git` and what git would ignore."""
    tracked: set[Path] = set()
    waiting = [(root, _inherited_rules(root, tracked) if gitignore else [], False)]
    while waiting:
        folder, rules, is_ignored = waiting.pop()
        if gitignore:
            rules = rules + _rules_of(folder, root, tracked)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            decisions = (rule.ignores for rule in reversed(rules) if rule.matches(path, is_folder))
            ignores = is_ignored or bool(next(decisions, False))
            if entry.name != ".git" and (not ignores or path in tracked):
                yield path
                if is_folder:
                    waiting.append((path, rules, ignores))


def _inherited_rules(root: Path, tracked: set[Path]) -> list[Rule]:
    """Return the rules that the enclosing repository has for `root`, weakest first."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    above = [folder for folder in reversed(root.parents) if folder.is_relative_to(top)]
    return [rule for folder in above for rule in _rules_of(folder, root, tracked)]


def _rules_of(folder: Path, root: Path, tracked: set[Path]) -> list[Rule]:
    """Return a folder's own rules. A repository also adds to `tracked` what it holds below `root` in spite of them."""
    lists: list[str | Path] = []
    if (folder / ".git").exists():
        users_list = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")
        lists = [
            _git(folder, "config", "--path", "core.excludesFile") or users_list,
            _git(folder, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude",
        ]
        start = root if root.is_relative_to(folder) else folder
        for name in _git(start, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard").split("\0"):
            tracked.update((start / name, *(start / name).parents))
    return [rule for name in (*lists, ".gitignore") for rule in _read_rules(folder, name)]


def _git(folder: Path, *arguments: str) -> str:
    """Return git's output, which is empty if it fails or is not installed."""
    try:
        done = subprocess.run(["git", "-C", folder, "-c", "core.fsmonitor=false", *arguments], capture_output=True)
    except FileNotFoundError:
        return ""
    return os.fsdecode(done.stdout).removesuffix("\n")


def _read_rules(folder: Path, name: str | Path) -> list[Rule]:
    rules = []
    if (path := folder / name).is_file():
        text = path.read_text("utf-8-sig", "surrogateescape")
        if "\0" in text:  # PowerShell's `>` writes UTF-16, in which no rule would match
            raise ValueError(f"git cannot read {str(path)!r} either; save it as UTF-8")
        for line in text.split("\n"):
            with suppress(ValueError, re.error):  # git skips a malformed line too
                rules.append(Rule(folder, line))
    return rules
