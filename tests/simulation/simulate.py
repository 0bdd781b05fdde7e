"""Runs seeded cases of the simulation until it has checked so many turns. Exits with 1 if any case fails."""

import argparse
import itertools
import logging
import sys
import time
from collections import Counter

from support.scenario import Scenario

MOST_FAILURES_SHOWN = 20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100_000, help="stop once this many turns are checked")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--last-seed", type=int, help="stop after this seed at the latest")
    options = parser.parse_args()
    logging.getLogger("beeuni").setLevel(logging.ERROR)
    counts, failures, began = Counter(), 0, time.process_time()
    kinds, callers = Counter(), Counter()
    for seed in itertools.count(options.first_seed):
        scenario = Scenario(seed)
        kinds[scenario.case.kind] += 1
        callers[scenario.case.caller] += 1
        try:
            counts += scenario.check()
        except Exception as error:
            counts["watched"], failures = counts["watched"] + 1, failures + 1
            if failures <= MOST_FAILURES_SHOWN:
                print(f"seed {seed}: {error!r}", flush=True)
        if (turns := counts["watched"] + counts["rejoined"]) >= options.turns or seed == options.last_seed:
            break
    print(f"seeds {options.first_seed} to {seed}: {turns} turns checked in {time.process_time() - began:.0f} s of CPU")
    print(f"{counts.pop('watched')} watched as they ran, {counts.pop('rejoined', 0)} waited for afterwards")
    for chosen in kinds, callers:
        print(", ".join(f"{count} {name}" for name, count in chosen.most_common()))
    print(f"{failures} failed")
    for kind, count in counts.most_common():
        print(f"{count} where the wire did not show that caller enough: {kind}")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
