"""The tasks of a map, and their names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from attrs import frozen

from .. import checks

T = TypeVar("T")


@frozen
class Task(Generic[T]):
    index: int
    value: T
    name: str
    """Empty in a map with no key, which needs none."""


def listed(tasks: Iterable[T] | Mapping[object, T], *, are_named: bool) -> list[Task[T]]:
    if isinstance(tasks, str | bytes) or not isinstance(tasks, Iterable):
        raise checks.wrong_type("tasks", "a list, or a dict of tasks by name", tasks)
    values = list(tasks.values() if isinstance(tasks, Mapping) else tasks)
    names = _names(tasks if isinstance(tasks, Mapping) else values) if are_named else [""] * len(values)
    return [Task(index, value, names[index]) for index, value in enumerate(values)]


def _names(given: Iterable[object]) -> list[str]:
    """7 and "7" are one name, so that a rerun which reads its tasks from a text file finds them."""
    names: dict[str, None] = {}
    for each in given:
        if isinstance(each, bool) or not isinstance(each, str | int | float):
            raise TypeError(
                f"with a key, each task needs a string or a number as its name, and a {type(each).__name__} is neither;"
                " pass the tasks as a dict, {name: task}"
            )
        name = str.__str__(each) if isinstance(each, str) else str(each)
        if name in names:
            raise ValueError(f"two tasks have the name {name!r:.200}; with a key, each needs its own")
        names[name] = None
    return list(names)
