"""Reads the small part of the shell's syntax in which it is certain what a command line starts."""

import re
import shlex
from typing import Literal, NamedTuple

LONGEST = 32_768

_VARIABLE = r"\$(?:[A-Za-z_]\w*+(?!\[)|\{[A-Za-z_]\w*\})"  # zsh takes a bracket after a name for a subscript
_QUOTED = rf"""'[^']*'|"(?:[^"$`\\]|\\[^$`\n]|{_VARIABLE})*+\""""
# At the start of a word, bash expands `~` and zsh expands `=`.
_WORD = rf"(?!=)(?:[\w@%+=:,./^*?\[\]-]|(?<=\w)~|{_QUOTED}|{_VARIABLE})++"
_JOINT = r"&&|\|\||[;|]"
_NOWHERE = r"[ \t]*/dev/null"
_REDIRECTION = rf"[12]?>&[12]|[12]?>>?{_NOWHERE}|<{_NOWHERE}"
# A shell that lacks `&>` ends the command at the `&`, and would take any further word for a program.
_LAST_REDIRECTION = rf"&>>?{_NOWHERE}"
_COMMAND = rf"[ \t]*{_WORD}(?:[ \t]+(?:{_REDIRECTION}|{_WORD}))*(?:[ \t]+{_LAST_REDIRECTION})?[ \t]*"
_LINE = re.compile(rf"{_COMMAND}(?:(?:{_JOINT}){_COMMAND})*")
_TOKEN = re.compile(rf"(?P<joint>{_JOINT})|{_REDIRECTION}|{_LAST_REDIRECTION}|(?P<word>{_WORD})")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_SETS_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*\+?=")
_ASSIGNMENT = r"""\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*"""
_INERT = re.compile(rf"(?:cd|pushd|popd|export|unset)(?:\s.*)?|(?:{_ASSIGNMENT}(?:\s+|$))*")


class Word(NamedTuple):
    text: str
    """Without its quotes, unless it has a variable: there they change its meaning."""
    expands: Literal["glob", "variable"] | None = None
    is_assignment: bool = False
    """Whether it comes before the program's name and sets a variable, as in `CI=1 pytest`."""


def commands(line: str) -> list[list[Word]] | None:
    """Return the words of each command, or None if the line has any other syntax than this:

    words with quotes, globs and variables; `&&`, `||`, `;` and `|`; and redirections that touch no file.
    """
    line = line.strip(" \t\n")
    if len(line) > LONGEST or _CONTROL.search(line) or not _LINE.fullmatch(line):
        return None
    found: list[list[Word]] = [[]]
    for token in _TOKEN.finditer(line):
        words = found[-1]
        if token["joint"]:
            found.append([])
        elif token["word"]:
            words.append(_word(token["word"], may_assign=not words or words[-1].is_assignment))
    return found


def is_inert(line: str) -> bool:
    """Whether the line only changes the shell's own folder or variables. A runtime runs such a line without an ask."""
    return not re.search(r"[<>(`]", line) and all(_INERT.fullmatch(each.strip()) for each in re.split(r"[;&|\n]", line))


def _word(spelling: str, *, may_assign: bool) -> Word:
    is_assignment = may_assign and bool(_SETS_VARIABLE.match(spelling))
    quoted = re.findall(_QUOTED, spelling)
    unquoted = re.sub(_QUOTED, "", spelling) if quoted else spelling
    if "$" in unquoted or any("$" in each for each in quoted if each.startswith('"')):
        return Word(spelling, "variable", is_assignment)
    text = shlex.split(spelling)[0] if quoted else spelling
    return Word(text, "glob" if re.search(r"[*?\[]", unquoted) else None, is_assignment)
