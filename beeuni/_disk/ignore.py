"""Lists a local folder as git would see it."""

from __future__ import annotations

import os
import re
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
    waiting = [(root, _inherited_rules(root) if gitignore else [])]
    while waiting:
        folder, rules = waiting.pop()
        if gitignore:
            rules = rules + _read_rules(folder, ".gitignore")
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            decisions = (rule.ignores for rule in reversed(rules) if rule.matches(path, is_folder))
            if entry.name != ".git" and not next(decisions, False):
                yield path
                if is_folder:
                    waiting.append((path, rules))


def _inherited_rules(root: Path) -> list[Rule]:
    """Return the rules that the enclosing repository has for `root`, weakest first."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    above = [folder for folder in reversed(root.parents) if folder.is_relative_to(top)]
    return _read_rules(top, ".git/info/exclude") + [rule for each in above for rule in _read_rules(each, ".gitignore")]


def _read_rules(folder: Path, name: str) -> list[Rule]:
    rules = []
    if (folder / name).is_file():
        for line in (folder / name).read_text("utf-8-sig", "surrogateescape").split("\n"):
            with suppress(ValueError, re.error):  # git skips a malformed line too
                rules.append(Rule(folder, line))
    return rules
