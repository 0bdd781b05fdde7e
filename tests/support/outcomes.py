"""What the callers of the simulation's first seeds are told. Run as a module, it prints that for `outcomes.txt`."""

import logging
from contextlib import contextmanager

from support.scenario import Scenario

RECORDED_SEEDS = range(600)


@contextmanager
def naming(seed):
    try:
        yield
    except Exception as error:
        error.add_note(f"seed {seed}")
        raise


def outcome_of(seed):
    """Check the seed's case, and return it as a line: the server, the caller, the plan, and the answer or the error."""
    scenario = Scenario(seed)
    with naming(seed):
        scenario.check()
    case, (code, text) = scenario.case, scenario.caller.outcome
    return f"{seed} {case.kind} {case.caller} {case.plan.ending}: {code or repr(text)}"


if __name__ == "__main__":
    logging.getLogger("beeuni").setLevel(logging.ERROR)
    print(*map(outcome_of, RECORDED_SEEDS), sep="\n")
