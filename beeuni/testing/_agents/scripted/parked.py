"""A script that was left at a parked ask, and how a late answer takes it up again."""

from typing import Any

from attrs import Factory, define, evolve

from ..._wire import Json
from ...script import Parallel, Question, Say, Subagent, Tool
from .steps import Steps, advance, as_generator

PARKED: Json = {"reply": "parked"}
"""What a call gets in place of a reply when its ask parks."""
WAITING = Say("I am waiting for your answer.")


@define(eq=False)
class PausedScript:
    script: Steps
    step: Tool | Question | Subagent | Parallel
    """The step whose outcome the script waits for."""
    outcomes: list[Any] = Factory(list)
    """Those of the step's calls, as far as they have been made."""
    waiting: set[int] = Factory(set)
    """The positions of the calls whose asks are parked."""

    @property
    def calls(self) -> tuple[Tool | Question | Subagent, ...]:
        return self.step.calls if isinstance(self.step, Parallel) else (self.step,)


@define(eq=False)
class ParkedCall:
    paused: PausedScript
    position: int
    request: Json


def meanwhile(paused: PausedScript) -> Steps:
    """What the model does in the rest of a turn in which asks have parked."""
    calls = [paused.calls[position] for position in sorted(paused.waiting)]
    steps = [step for call in calls if not isinstance(call, Subagent) for step in call.meanwhile]
    return as_generator(steps or [WAITING])


def resume(parked: ParkedCall, reply: Json) -> Steps:
    """The turn that a late answer starts. An approval runs nothing by itself, so the model repeats its call."""
    paused, call = parked.paused, parked.paused.calls[parked.position]
    paused.outcomes += [None] * (len(paused.calls) - len(paused.outcomes))  # an abort cut the step short
    if isinstance(call, Tool) and reply["reply"] != "reject":
        paused.outcomes[parked.position] = yield evolve(call, ask=False)
    elif isinstance(call, Question):
        paused.outcomes[parked.position] = reply["answers"][0] if reply["answers"] else []
    paused.waiting.discard(parked.position)
    if paused.waiting:
        yield WAITING
        return
    outcome = paused.outcomes if isinstance(paused.step, Parallel) else paused.outcomes[0]
    while (step := advance(paused.script, outcome)) is not None:
        outcome = yield step
