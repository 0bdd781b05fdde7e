"""Patterns as in `.gitignore`, for where git cannot be asked: `exclude=`, and a folder that is in no repository."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pathspec import lookup_pattern

from .. import checks

_pattern = lookup_pattern("gitignore")


class Rule:
    """One line of a `.gitignore`, for the paths that start with `prefix`. Raises `ValueError` if it is malformed."""

    def __init__(self, line: str, prefix: str = "", *, ignore_case: bool = False) -> None:
        line = re.sub(r"(?<!\\) +$", "", line.lower() if ignore_case else line)
        self._start = len(prefix)
        self._ignore_case = ignore_case
        self._only_folders = line.endswith("/")
        try:
            self._path = _pattern(line.rstrip("/"))
            self._name = _pattern("/" + line.removeprefix("!").rstrip("/").rpartition("/")[2])
        except re.error as error:
            raise ValueError(error.msg) from None
        self.ignores = self._path.include

    def matches(self, path: str, is_folder: bool) -> bool:
        if self.ignores is None or (self._only_folders and not is_folder):
            return False
        path = path[self._start :].lower() if self._ignore_case else path[self._start :]
        # pathspec also matches all that is below a folder, so `!src` would bring back `src/.env`. Hence the name.
        return bool(self._name.match_file(path.rpartition("/")[2]) and self._path.match_file(path))


def is_ignored(rules: Sequence[Rule], path: str, is_folder: bool) -> bool:
    """The last rule that matches decides."""
    for rule in reversed(rules):
        if rule.matches(path, is_folder):
            return bool(rule.ignores)
    return False


def exclusions(exclude: str | Iterable[str]) -> list[Rule]:
    """Check the argument `exclude`, whose patterns are for relative paths."""
    rules = []
    for pattern in checks.strings("exclude", [exclude] if isinstance(exclude, str) else exclude):
        # A shell completes a name to `./build`, which as a pattern would match nothing.
        line = re.sub(r"^(!?)\./", r"\1/", pattern.strip("\r\n"))
        if "\n" in line:
            raise ValueError(f"each of exclude is one pattern, and {pattern!r} has several lines; pass them as a list")
        try:
            rules.append(Rule(line))
        except ValueError:
            raise ValueError(f"exclude takes patterns as in .gitignore, and {pattern!r} is malformed") from None
    return rules
