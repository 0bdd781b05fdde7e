"""Measures the SDK beside what one would otherwise use, and prints a Markdown table. `make bench` runs it."""

import argparse
import os
import platform
import resource
import sys
from contextlib import ExitStack
from pathlib import Path

from harness import Bench
from rows import latency, limit, maps, overhead, sizes, streaming, waiting

MEASURES = {
    measure.__name__: measure
    for measure in (
        limit.fleet,
        maps.limited_map,
        maps.large_map,
        maps.shared_budget,
        limit.two_processes,
        limit.lone_job,
        limit.urgent,
        limit.queued,
        limit.outage,
        limit.silent_fleet,
        overhead.call,
        limit.peers,
        limit.fleet_in_real_time,
        streaming.paced,
        waiting.silent,
        waiting.ten_thousand,
        latency.round_trips,
        streaming.floods,
        overhead.startup,
        overhead.streams,
        waiting.crowd,
        streaming.long_turn,
        overhead.long_session,
        latency.last_answer,
        latency.requests,
        overhead.imports,
        sizes.sizes,
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES.keys() - {"sizes"})
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="1..99", default=5)
    parser.add_argument("--checkout", type=Path, help="measure the client of another checkout, against this server")
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(16_384, hard)), hard))
    sys.stdout.reconfigure(line_buffering=True)
    load = os.getloadavg()[0]
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, load {load:.1f}")
    print("\n| Measure | Client | beeuni | Beside | Ratio | Spread | Target |\n|---|---|--:|--:|--:|--:|---|")
    missed = failed = 0
    for name, measure in MEASURES.items():
        if name in options.only:
            try:
                with ExitStack() as stack:  # a server for each, so that none inherits another's sessions
                    measure(bench := Bench(stack, options.rounds, options.checkout))
                missed += bench.missed
            except RuntimeError as error:
                print(f"| `{name}` **failed**: {error} | | | | | | |")
                failed += 1
    print(f"\n{missed} missed, and {failed} failed." if missed or failed else "\nNo target was missed.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
