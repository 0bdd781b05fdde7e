"""Which files the patterns in `Policy(edit=)` stand for.

They are written as in `.gitignore`. But an exception that misses its files fails in silence, so what people bring from
other glob dialects is read as they mean it, or refused.
"""

from __future__ import annotations

import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..transfer.paths import WORKSPACE

MOST_READINGS = 1024
EVERYTHING = ("*", "**", "**/*", "/**", "/**/*")
# `{a,b}`, or `[id]`, which may be a set of characters or a folder's real name.
CHOICE = re.compile(r"(?<!\\)(\{[^{}]*,[^{}]*\}|\[[^/\]]+\]+)")
OUTSIDE = re.compile(rf"^(?:[# ]|~/|{WORKSPACE}/)|//|\\(?:\w|\*\*)|(?:^|/)(?:\.|\.\.|\.git)(?:/|$)")
MISTAKES = {
    r"^[\"']|^\\?!|/!": 'Write an exception with one `!` at its start and no quotes, such as "!src/keys/"',
    r"\s#": "A pattern takes no comment",
}
MISTAKES_IN_EXCEPTIONS = {
    r"(?<!\\)(?:[,;|]|\s+[*!.])": 'Give each pattern an entry of its own, or use braces, such as "!*.{pem,key}"',
    r"^\^|\$$|\\\.|\[:|\{\w+\.\.\w+\}": 'It is a glob such as "!*.pem", and no regular expression, class or range',
    r"/.*(?<=[^/])\*\*|/\*\*[^/]|\*\*[^/].*/|[^/]\*\*/": 'Put `**` between slashes, such as "!src/**/*.pem"',
}


class Pattern(NamedTuple):
    text: str
    position: int
    matches: Callable[[str], object]


class EditPatterns:
    def __init__(self, entries: list[str]) -> None:
        entries = [entry.rstrip("\r\n") for entry in entries]
        self._grants: list[Pattern] = []
        self._exceptions: list[Pattern] = []
        for position, entry in enumerate(entries):
            if entry.startswith("!"):
                # Some file systems take `.ENV` for `.env`, so another spelling must not get around an exception.
                self._exceptions += _compile(entry, position, map(_folded, _readings(entry)))
            else:
                self._grants += _compile(entry, position, _readings(entry))
        if self._exceptions and not self._grants:
            raise ValueError('edit has only exceptions, so it could match nothing. Put "**" before them')

    @property
    def cover_everything(self) -> bool:
        return not self._exceptions and any(grant.text in EVERYTHING for grant in self._grants)

    def cover(self, path: str) -> bool:
        """Whether a file may be edited. `path` is normalised, and relative to the workspace."""
        exceptions = [exception for exception in self._exceptions if _protects(exception, path)]
        grants = (grant for grant in self._grants if grant.matches(path))
        return any(all(_overrides(grant, exception) for exception in exceptions) for grant in grants)


def _protects(exception: Pattern, path: str) -> bool:
    """As in git, what matches a folder holds for everything below it."""
    names = _folded(path).split("/")
    return any(exception.matches("/".join(names[:depth])) for depth in range(len(names), 0, -1))


def _overrides(grant: Pattern, exception: Pattern) -> bool:
    """`keys/README.md` after `!keys/` gives that file back. `tests/**` after `!*.pem` is not meant to give any."""
    return grant.position > exception.position and _protects(exception, grant.text.lstrip("/"))


def _readings(entry: str) -> list[str]:
    """Return the plain patterns that an entry stands for, without its `!`."""
    pieces = CHOICE.split(entry.removeprefix("!"))
    choices = [_alternatives(piece) if index % 2 else [piece] for index, piece in enumerate(pieces)]
    if math.prod(map(len, choices)) > MOST_READINGS:
        raise ValueError(f"edit has {entry!r}, which stands for more than {MOST_READINGS} patterns")
    readings = ["".join(chosen) for chosen in itertools.product(*choices)]
    for reading in readings:
        _check(entry, reading)
    return readings


def _alternatives(choice: str) -> list[str]:
    if choice.startswith("{"):
        return [each.strip() for each in choice[1:-1].split(",")]
    name = re.sub(r"[\[\]]", r"\\\g<0>", choice)
    return [name] if "..." in choice else [choice, name]  # `[[...slug]]` is a folder of a web application


def _check(entry: str, reading: str) -> None:
    if not reading or OUTSIDE.search(reading) or not reading.isprintable():
        raise ValueError(
            f"edit has {entry!r}, which could match nothing. A pattern is relative to the workspace and outside"
            ' `.git`, with `/` between names and no `.` or `..`, such as "src/**"'
        )
    mistakes = MISTAKES | MISTAKES_IN_EXCEPTIONS if entry.startswith("!") else MISTAKES
    for mistake, advice in mistakes.items():
        if re.search(mistake, reading):
            raise ValueError(f"edit has {entry!r}, which would not match what it seems to. {advice}")


def _compile(entry: str, position: int, readings: Iterable[str]) -> list[Pattern]:
    from pathspec import PathSpec

    patterns = []
    for reading in readings:
        try:
            spec = PathSpec.from_lines("gitignore", [reading], backend="simple")
        except (ValueError, re.error) as error:
            advice = "Put a backslash before a bracket that is part of a name"
            raise ValueError(f"edit has {entry!r}, which is malformed ({error}). {advice}") from None
        if all(each.include is None for each in spec.patterns):
            raise ValueError(f"edit has {entry!r}, which could match nothing")
        patterns.append(Pattern(reading, position, spec.match_file))
    return patterns


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())
