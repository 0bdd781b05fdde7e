"""A script that was left at a parked ask, and how a late answer takes it up again."""

from __future__ import annotations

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
    caller: ParkedCall | None
    """For a subagent's script, the call that delegated it."""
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
    request: Json = Factory(dict)

    def wait(self) -> None:
        """Have the script wait for a late answer, and with it those that have delegated it."""
        self.paused.waiting.add(self.position)
        if self.paused.caller:
            self.paused.caller.wait()


def meanwhile(paused: PausedScript) -> Steps:
    """What the model does in the rest of a turn in which asks have parked."""
    calls = [paused.calls[position] for position in sorted(paused.waiting)]
    steps = [step for call in calls if not isinstance(call, Subagent) for step in call.meanwhile]
    return as_generator(steps or [WAITING])


def resume(parked: ParkedCall, reply: Json) -> Steps:
    """The turn that a late answer starts. An approval runs nothing by itself, so the model repeats its call."""
    call = parked.paused.calls[parked.position]
    if isinstance(call, Question):
        steps = _go_on(parked, outcome=reply["answers"][0] if reply["answers"] else [])
    elif isinstance(call, Tool) and reply["reply"] != "reject":
        steps = _go_on(parked, repeat=evolve(call, ask=False))
    else:
        steps = _go_on(parked)
    while caller := parked.paused.caller:  # the rest of a subagent's work is delegated anew
        steps = _go_on(caller, repeat=Subagent("Go on from where you stopped.", steps), child=parked.paused)
        parked = caller
    return steps


def _go_on(
    parked: ParkedCall, *, repeat: Tool | Subagent | None = None, outcome: Any = None, child: PausedScript | None = None
) -> Steps:
    """Give the call its outcome, or that of `repeat`, and play the rest of the script unless another ask is parked."""
    paused = parked.paused
    paused.outcomes += [None] * (len(paused.calls) - len(paused.outcomes))  # an abort cut the step short
    paused.outcomes[parked.position] = (yield repeat) if repeat else outcome
    if not (child and child.waiting):
        paused.waiting.discard(parked.position)
    if paused.waiting:
        yield WAITING
        return
    outcome = paused.outcomes if isinstance(paused.step, Parallel) else paused.outcomes[0]
    while (step := advance(paused.script, outcome)) is not None:
        outcome = yield step
