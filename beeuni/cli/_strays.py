"""Deals with the words that follow an option's value, as the shell makes of `--file *.log`.

An option takes one value, so the parser would give the others to the prompt, or to the files to send.
"""

import os
from collections.abc import Callable
from itertools import takewhile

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


def settle(arguments: list[str]) -> list[str]:
    """Return the arguments with `--file` before each further file. Raise if a word could be meant in two ways."""
    operands, *options = _split_at_options(arguments)
    settled = list(operands)
    for option in options:
        name, has_equals, _ = option[0].partition("=")
        length = 1 if has_equals else 2
        following = option[length:]
        if operands[:1] == ["run"] and name in COULD_BE_A_VALUE:
            following = _settle_for_run(name, following, has_prompt=len(operands) > 1)
        elif name == "--exclude" and following and operands[:1] == ["files"] and len(operands) > 3:
            raise _takes_one(name, following[0], "put paths before it")
        settled += option[:length] + following
    return settled


def _split_at_options(arguments: list[str]) -> list[list[str]]:
    """Return the words before any option, and then each option with the words after it. All that follows -- is one."""
    groups: list[list[str]] = [[]]
    for word in arguments:
        if word.startswith("-") and groups[-1][:1] != ["--"]:
            groups.append([])
        groups[-1].append(word)
    return groups


def _settle_for_run(name: str, words: list[str], *, has_prompt: bool) -> list[str]:
    if has_prompt:
        strays = words
    elif len(words) > 1 and " " in words[-1]:  # a prompt in quotes is whole
        strays = words[:-1]
    else:
        strays = list(takewhile(COULD_BE_A_VALUE[name], words))
    prompt = words[len(strays) :]
    if strays and (name != "--file" or len(prompt) > 1):
        raise _takes_one(name, strays[0], "put the whole prompt first, or after --")
    return [f"--file={path}" for path in strays] + prompt


def _takes_one(name: str, stray: str, otherwise: str) -> CommandError:
    repeat = "" if name == "--name" else f"repeat {name} for each value, and "
    fix = f"{repeat}quote a value that has a space or a *; or {otherwise}"
    return CommandError(f"it is not clear whether {stray!r} belongs to {name}: {fix}")
