"""Deals with the words that follow an option's value, as the shell makes of `--file *.log`.

An option takes one value, so the parser would give the others to the prompt, or to the files to send.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import dropwhile

from ._allow import PERMISSIONS
from ._exits import CommandError

# For each option of `run`: whether a word could be another of its values.
COULD_BE_A_VALUE: dict[str, Callable[[str], bool]] = {
    "--file": os.path.isfile,
    "--allow": PERMISSIONS.__contains__,
    "--allow-edit": os.path.exists,
    "--allow-command": lambda word: word.endswith(" *"),
    "--name": lambda word: False,
}
TAKE_NO_VALUE = {"-", "--", "--here", "--keep", "--json", "--local", "--ask-edits", "--overwrite", "--ignored"}
FEWEST_WORDS_FOR_FILES = 3  # get or put, the session, and one path


@dataclass
class _Group:
    """An option with its value, and the words from there to the next option."""

    option: list[str]
    words: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.option[0].partition("=")[0] if self.option else ""


def settle(arguments: list[str]) -> list[str]:
    """Return the arguments with `--file` before each further file. Raise if a word could be meant in two ways."""
    groups = _split_at_options(arguments[1:])
    if arguments[:1] == ["run"]:
        _settle_for_run(groups)
    elif arguments[:1] == ["files"] and sum(len(group.words) for group in groups) > FEWEST_WORDS_FOR_FILES:
        for group in groups:
            if group.name == "--exclude" and group.words:
                raise _takes_one(group.name, group.words[0], "put paths before it")
    return arguments[:1] + [word for group in groups for word in group.option + group.words]


def _split_at_options(arguments: list[str]) -> list[_Group]:
    """The first group has no option. All that follows -- is one group."""
    groups = [_Group([])]
    for word in arguments:
        last = groups[-1]
        if word.startswith("-") and last.name != "--":
            groups.append(_Group([word]))
        elif last.option == [last.name] and last.name not in TAKE_NO_VALUE:
            last.option.append(word)
        else:
            last.words.append(word)
    return groups


def _settle_for_run(groups: list[_Group]) -> None:
    # The prompt is in one place: where no option could claim it, or else where it is in quotes.
    holder = max(
        filter(_prompt_in, groups),
        key=lambda group: (group.name not in COULD_BE_A_VALUE, " " in group.words[-1]),
        default=None,
    )
    for group in groups:
        if group.name in COULD_BE_A_VALUE:
            prompt = _prompt_in(group) if group is holder else []
            strays = group.words[: len(group.words) - len(prompt)]
            if strays and (group.name != "--file" or len(prompt) > 1):
                raise _takes_one(group.name, strays[0], "put the whole prompt first, or after --")
            group.words = [f"--file={path}" for path in strays] + prompt


def _prompt_in(group: _Group) -> list[str]:
    """Return the words that would be the prompt, if it stood nowhere else."""
    if not (group.words and (could_be_a_value := COULD_BE_A_VALUE.get(group.name))):
        return group.words
    if " " in group.words[-1] and not could_be_a_value(group.words[-1]):  # a prompt in quotes is whole
        return group.words[-1:]
    return list(dropwhile(could_be_a_value, group.words))


def _takes_one(name: str, stray: str, otherwise: str) -> CommandError:
    repeat = "" if name == "--name" else f"repeat {name} for each value, and "
    fix = f"{repeat}quote a value that has a space or a *; or {otherwise}"
    return CommandError(f"it is not clear whether {stray!r} belongs to {name}: {fix}")
