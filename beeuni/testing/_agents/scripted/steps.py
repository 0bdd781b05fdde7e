"""A script as the players read it: a generator of steps, which is sent each step's outcome."""

from collections.abc import Generator, Iterable
from typing import Any, TypeAlias

from ...script import Step

Steps: TypeAlias = Generator[Step, Any, None]


def as_generator(steps: Iterable[Step]) -> Steps:
    return steps if isinstance(steps, Generator) else (step for step in steps)


def advance(script: Steps, outcome: Any) -> Step | None:
    """Send a script the outcome of its last step, and return its next."""
    try:
        return script.send(outcome)
    except StopIteration:
        return None
