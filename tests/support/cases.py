"""What a seed of the simulation stands for. It is drawn beforehand, so the SDK's requests change none of it."""

from dataclasses import dataclass, replace
from random import Random

from support.newer_runs import NewerRun
from support.opencode_runs import OpenCodeRun
from support.pi_runs import PiRun
from support.runs import Plan

KINDS = {"OpenCode": OpenCodeRun, "pi": PiRun, "newer": NewerRun}
CALLERS = {"watch": 8, "poll": 4, "stop": 2, "guard": 1, "budget": 2, "repair": 2}
"""How often each caller is chosen."""
OTHER_ENDINGS = ("answer", "answer", "empty_close", "error", "aborted", "unknown_model", "nudged")


@dataclass(frozen=True, kw_only=True)
class Case:
    seed: int
    kind: str
    caller: str
    plan: Plan
    repairs: tuple = ()
    """The plans of the first repair and the second."""

    # What other people do. All times but `head_start` count from when the caller's prompt is stored.
    before: tuple
    """The plans of earlier prompts."""
    head_start: float
    after: tuple
    """The pause before each later prompt, and its plan."""
    meddling: str | None
    """What becomes of the prompt if it has to wait: `HELD` or `WITHDRAWN`."""
    stops_at: float | None
    moves_at: float

    # The server
    replaces_ids: bool
    stop_aborts: bool
    lists_capabilities: bool
    """Whether `/start` repeats those in the health check."""
    has_snapshot: bool
    """Whether the sandbox keeps a record of the open asks."""
    began_on_opencode: bool
    """A conversation that has moved to pi keeps its id, which then says nothing of its harness."""

    # The newer service
    has_one_user: bool
    """Whether the other prompts are the same user's, so that each can steer another's turn."""
    may_answer_late: bool
    hides_cost: bool
    """Whether steps report a cost of 0, which leaves only the bill."""

    # Faults. Their times count from when the caller begins.
    loss: float
    latency: float
    outage: tuple | None
    proxy_fails_for: float
    """For how long the sandbox's proxy answers 502 once a placeholder is stored."""
    cut_rate: float
    """The chance that the stream is cut in place of an event."""
    drop_rate: float
    """How often in a second it is cut besides."""
    dies_at: float | None
    aborts_at: int | None
    """The number of the event at which the caller aborts."""

    @property
    def is_misread_when_saved(self):
        return self.kind == "pi" and self.began_on_opencode

    @property
    def has_stop(self):
        return self.stops_at is not None or self.caller == "stop"


def draw(seed, **fixed):
    """Return the seed's case, with the fields that are given."""
    chance = Random(seed)
    kind = fixed.get("kind") or list(KINDS)[seed % len(KINDS)]
    caller = fixed.get("caller") or Random(f"{seed} caller").choices(list(CALLERS), CALLERS.values())[0]
    dialect = KINDS[kind]

    def sometimes(probability, value):
        return value if chance.random() < probability else None

    def another():
        return Plan(tuple(chance.choices(dialect.STEPS, k=chance.choice([0, 0, 2]))), chance.choice(OTHER_ENDINGS))

    steps = tuple(chance.choices(dialect.STEPS, k=chance.choice([0, 0, 1, 1, 2, 3, 8])))
    ending = chance.choice(("answer",) * 4 + dialect.ENDINGS)
    case = Case(
        seed=seed,
        kind=kind,
        caller=caller,
        plan=Plan(steps, ending, is_watched=True, lags=ending == "answer" and chance.random() < 0.3),
        before=tuple(another() for _ in range(chance.choice([0, 0, 1, 2]))),
        head_start=chance.choice([0, 1, 200]),
        after=tuple((chance.uniform(0, 3), another()) for _ in range(chance.choice([0, 0, 1, 2]))),
        meddling=sometimes(0.6 if caller == "poll" else 0.3, chance.choice(["HELD", "WITHDRAWN"])),
        stops_at=sometimes(0.2, chance.uniform(0, 12)),
        moves_at=chance.uniform(2, 60),
        replaces_ids=chance.random() < 0.3,
        stop_aborts=chance.random() < 0.5,
        has_snapshot=chance.random() < 0.7 or caller == "poll",  # a poll keeps no time, so cannot infer a hidden ask
        began_on_opencode=chance.random() < 0.2,
        loss=chance.choice([0, 0, 0.1, 0.3]),
        latency=chance.choice([0.001, 0.05, 0.6]),
        outage=sometimes(0.2, tuple(sorted(chance.uniform(0, 60) for _ in range(2)))),
        proxy_fails_for=chance.choice([0, 3]),
        cut_rate=chance.choice([0, 0, 0.03, 0.15]),
        drop_rate=chance.choice([0, 0.05, 0.5]),
        dies_at=sometimes(0.2, chance.uniform(0, 20)),
        aborts_at=sometimes(0.08, chance.randint(1, 6)),
        has_one_user=chance.random() < 0.5,
        may_answer_late=chance.random() < 0.8,
        lists_capabilities=chance.random() < 0.9,
        hides_cost=chance.random() < 0.5,
    )
    case = _for_caller(case, chance)
    return replace(_on_newer(case) if kind == "newer" else case, **fixed)


def _on_newer(case):
    """There a hold lifts itself, and a later prompt would park an ask that the stopping caller leaves to others."""
    meddling = None if case.meddling == "HELD" else case.meddling
    after = () if case.caller == "stop" else case.after
    return replace(case, stop_aborts=True, has_snapshot=True, meddling=meddling, after=after)


def _for_caller(case, chance):
    """Give the caller what it is there to test. At most one thing ends a turn from outside."""
    plan = case.plan
    if case.stops_at is not None and case.caller in ("watch", "poll"):
        return replace(case, meddling=None, aborts_at=None, after=())
    if case.caller == "watch":
        return case
    case = replace(case, stops_at=None, aborts_at=None, meddling=case.meddling if case.caller == "poll" else None)
    place = chance.randint(0, len(plan.steps))
    match case.caller:
        case "stop":
            ending = "answer" if plan.ending == "provider_wait" else plan.ending  # which would be under way for a day
            plan = replace(plan, ending=ending, is_watched=False)
        case "guard" if chance.random() < 0.6:
            plan = replace(plan, steps=(*plan.steps[:place], "unasked_tool", "slow_tool", *plan.steps[place:]))
        case "budget":
            plan = replace(plan, steps=(*plan.steps[:place], "tool", "slow_tool", *plan.steps[place:]))
        case "repair":
            is_kept = chance.random() < 0.3 and plan.ending != "aborted_in_pause"  # which may pass for an answer
            plan = replace(plan, ending=plan.ending if is_kept else "answer")
            plan = replace(plan, is_json=plan.ending == "answer" and chance.random() < 0.2)
            case = replace(case, repairs=(_repair(chance), _repair(chance)))
    return replace(case, plan=plan)


def _repair(chance):
    ending = chance.choice(["answer"] * 8 + ["error", "undeliverable"])
    steps = chance.choice([(), (), ("think",), ("ask",), ("retry",)])
    return Plan(steps, ending, is_watched=True, is_json=ending == "answer" and chance.random() < 0.5)
