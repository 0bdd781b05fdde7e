"""Runs seeded cases of the simulation until it has checked so many turns. Exits with 1 if any case fails."""

import argparse
import itertools
import logging
import sys
import time
from collections import Counter
from contextlib import suppress

from support.scenario import Scenario

MOST_FAILURES_SHOWN = 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100_000, help="stop once this many turns are checked")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--last-seed", type=int, help="stop after this seed at the latest")
    options = parser.parse_args()
    logging.getLogger("beeuni").setLevel(logging.ERROR)
    counts, kinds, callers = Counter(), Counter(), Counter()
    began = time.process_time()
    with suppress(KeyboardInterrupt):  # which gives the counts so far
        for seed in itertools.count(options.first_seed):
            scenario = Scenario(seed)
            counts += check(scenario, is_shown=counts["failed"] < MOST_FAILURES_SHOWN)
            kinds[scenario.case.kind] += 1
            callers[scenario.case.caller] += 1
            if counts["watched"] + counts["rejoined"] >= options.turns or seed == options.last_seed:
                break
    watched, rejoined, merged, failed = (counts.pop(name, 0) for name in ("watched", "rejoined", "merged", "failed"))
    seconds = time.process_time() - began
    print(f"seeds {options.first_seed} to {seed}: {watched + rejoined} turns checked in {seconds:.0f} s of CPU")
    print(f"{watched} followed as they ran, {rejoined} waited for afterwards")
    for chosen in kinds, callers:
        print(", ".join(f"{count} {name}" for name, count in chosen.most_common()))
    print(f"{failed} failed")
    print(f"{merged} gave an error, as the server merged them with another prompt")
    for kind, count in counts.most_common():
        print(f"{count} where the wire did not show that caller enough: {kind}")
    sys.exit(bool(failed))


def check(scenario, *, is_shown):
    try:
        return scenario.check()
    except Exception as error:
        if is_shown:
            print(f"seed {scenario.case.seed} ({scenario.case.kind}, {scenario.case.caller}): {error!r}", flush=True)
        return Counter(watched=1, failed=1)


if __name__ == "__main__":
    main()
