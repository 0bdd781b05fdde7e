"""Reads the small part of the shell's syntax in which the words of a command are certain."""

import re
import shlex

LONGEST = 32_768

# Only what a shell takes literally. At the start of a word, bash expands `~` and zsh expands `=`.
_WORD = r"""(?!=)(?:[\w@%+=:,./^-]|(?<=\w)~|'[^']*'|"(?:[^"$`\\]|\\[^$`\n])*")+"""
_COMMAND = rf"[ \t]*(?!\w+\+?=){_WORD}(?:[ \t]+(?:2>&1|{_WORD}))*[ \t]*"
_JOINT = r"&&|\|\||[;|]"
_TOKEN = re.compile(rf"(?P<joint>{_JOINT})|2>&1|(?P<word>{_WORD})")
_LINE = re.compile(rf"{_COMMAND}(?:(?:{_JOINT}){_COMMAND})*")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_ASSIGNMENT = r"""\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*"""
_INERT = re.compile(rf"(?:cd|pushd|popd|export|unset)(?:\s.*)?|(?:{_ASSIGNMENT}(?:\s+|$))*")


def commands(line: str) -> list[list[str]] | None:
    """Return the words of each command, or None if the line has more than words, `&&`, `||`, `;`, `|` and `2>&1`."""
    line = line.strip(" \t\n")
    if len(line) > LONGEST or _CONTROL.search(line) or not _LINE.fullmatch(line):
        return None
    found: list[list[str]] = [[]]
    for token in _TOKEN.finditer(line):
        if token["joint"]:
            found.append([])
        elif token["word"]:
            found[-1] += shlex.split(token["word"])
    return found


def is_inert(line: str) -> bool:
    """Whether the line only changes the shell's own folder or variables. A runtime runs such a line without an ask."""
    return not re.search(r"[<>(`]", line) and all(_INERT.fullmatch(each.strip()) for each in re.split(r"[;&|\n]", line))
