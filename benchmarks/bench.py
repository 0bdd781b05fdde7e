"""Measures the SDK beside what one would otherwise use, and prints a Markdown table. `make bench` runs it."""

import argparse
import json
import os
import platform
import resource
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from work import check

HERE = Path(__file__).parent
BARE, PEERS = (HERE.parent / name / "bin/python" for name in (".venv-bare", ".venv-peers"))
MODES = ("sync", "async")
DELTAS = 20_000
UNITS = {"µs": 1e6, "ms": 1e3, "KiB": 1}

ONE_CALL = {
    "sync": (
        "import beeuni\nprint(beeuni.Beeuni(base_url={url!r}).session({project!r}, {id!r}).get().session_id)",
        "import httpx\nprint(httpx.Client().get({record!r}, headers={headers!r}).json()['session_id'])",
    ),
    "async": (
        "import asyncio, beeuni\nasync def main():\n async with beeuni.AsyncBeeuni(base_url={url!r}) as client:\n"
        "  print((await client.session({project!r}, {id!r}).get()).session_id)\nasyncio.run(main())",
        "import asyncio, httpx\nasync def main():\n async with httpx.AsyncClient() as client:\n"
        "  print((await client.get({record!r}, headers={headers!r})).json()['session_id'])\nasyncio.run(main())",
    ),
}


@contextmanager
def process(python, script, env):
    """Start a script that calls `work.serve`, and yield a function that calls its functions."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([python, HERE / script], env=env, text=True, **pipes) as child:

        def call(name, **arguments):
            print(json.dumps([name, arguments]), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline() or sys.exit(f"{script} failed in {name}"))

        yield call


def interleave(rounds, *sides):
    """Return each side's samples. The order turns around in every round."""
    samples = {side: [] for side in sides}
    for index in range(rounds):
        for side in reversed(sides) if index % 2 else sides:
            samples[side].append(side())
    return list(samples.values())


class Bench:
    def __init__(self, stack, rounds):
        self.rounds, self.short_rounds, self.long_rounds = rounds, rounds * 2 + 1, min(rounds, 3)
        self.missed = []
        # No side inherits a proxy, a key or a URL from the shell.
        self.server = stack.enter_context(process(sys.executable, "server.py", {"PATH": os.defpath}))
        self.at = self.server("start")
        self.env = {"BEEUNI_API_KEY": self.at["key"], "BEEUNI_PROJECT_ID": self.at["project"]}
        self.ours = stack.enter_context(process(BARE, "side_beeuni.py", self.env))
        self.anthropic = stack.enter_context(process(PEERS, "side_anthropic.py", {}))

    def session(self, messages=0):
        return self.server("sessions", count=1, messages=messages)[0]

    def row(self, name, mode, unit, ours, beside, *, most=None, least=None):
        """With `least`, the ratio is how many times faster we are. With `most`, how many times dearer."""
        ratios = [theirs / mine if least else mine / theirs for mine, theirs in zip(ours, beside, strict=True)]
        ratio = median(ratios)
        target = self.verdict(
            name, f"≥ {least}x" if least else f"≤ {most}x", ratio >= least if least else ratio <= most
        )
        costs = " | ".join(f"{median(side) * UNITS[unit]:,.1f} {unit}" for side in (ours, beside))
        print(f"| {name} | {mode} | {costs} | {ratio:.2f}x | {min(ratios):.2f}-{max(ratios):.2f} | {target} |")

    def verdict(self, name, target, is_met):
        if not is_met:
            self.missed.append(name)
        return target if is_met else f"{target} **missed**"

    def deltas(self, function, mode, relay, deltas):
        return self.ours(function, mode=mode, url=self.at[relay], session_id=self.session(), deltas=deltas)

    def streaming(self):
        for name, function, relay, least in (
            ("Typed event, 64 to a chunk, beside anthropic", "events", "batched", 2.0),
            ("Typed event, 1 to a chunk, beside anthropic", "events", "single", 1.5),
            ("`text_stream` delta, 64 to a chunk, beside anthropic", "text", "batched", 2.0),
        ):
            for mode in MODES:
                ours = partial(self.deltas, function, mode, relay)
                theirs = partial(self.anthropic, function, mode=mode, url=self.at[relay])
                ours(deltas=100), theirs(deltas=100)
                samples = interleave(self.short_rounds, partial(ours, deltas=DELTAS), partial(theirs, deltas=DELTAS))
                self.row(name, mode, "µs", *samples, least=least)

    def call(self):
        for mode in MODES:
            how = {"mode": mode, "url": self.at["direct"], "session_id": self.session(), "calls": 200}
            samples = interleave(self.short_rounds, *(partial(self.ours, name, **how) for name in ("get", "bare_get")))
            self.row("`session.get()`, beside bare httpx", mode, "µs", *samples, most=1.35)

    def whole_process(self, python, code, expected):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.check_output([python, "-c", code], env=self.env, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        check(output.strip() == expected, output)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def startup(self):
        url, project, session_id = self.at["direct"], self.at["project"], self.session()
        values = {"url": url, "project": project, "id": session_id}
        values["record"] = f"{url}/v1/projects/{project}/sessions/{session_id}"
        values["headers"] = {"Authorization": f"Bearer {self.at['key']}"}
        for mode in MODES:
            sides = [partial(self.whole_process, BARE, code.format(**values), session_id) for code in ONE_CALL[mode]]
            interleave(1, *sides)  # compiles the bytecode
            self.row(
                "A process that makes one call, beside bare httpx",
                mode,
                "ms",
                *interleave(self.short_rounds, *sides),
                most=1.5,
            )

    def streams(self):
        get = partial(self.ours, "get", mode="async", url=self.at["direct"], session_id=self.session(), calls=500)
        samples = interleave(self.long_rounds, partial(get, streams=1000), partial(get, streams=10))
        self.row("A call with 1,000 streams open, beside 10", "async", "µs", *samples, most=1.5)

    def crowd(self):
        session_ids = self.server("sessions", count=1000)

        def run(mode, count, hold):
            self.server("tally")
            # A new process, as peak memory never falls.
            with process(BARE, "side_beeuni.py", self.env) as ours:
                costs = ours("crowd", mode=mode, url=self.at["direct"], session_ids=session_ids[:count], hold=hold)
            at_once = self.server("tally")["at_once"]
            check(at_once == count, f"only {at_once} of {count} turns ran at once")
            return costs

        # Turns of one length on both sides, and long enough for all of them to be under way together.
        for mode, count, hold in (("sync", 100, 2), ("async", 1000, 14)):
            many, few = interleave(self.long_rounds, *(partial(run, mode, n, hold) for n in (count, count // 10)))
            name = f"A turn among {count:,} at once, beside {count // 10}"
            self.row(name, mode, "ms", [cpu for cpu, _ in many], [cpu for cpu, _ in few], most=1.5)
        name, memory = "Memory for each of 1,000 waiting turns", [kib for _, kib in many]
        target = self.verdict(name, "< 250 KiB", median(memory) < 250)
        print(f"| {name} | async | {median(memory):.0f} KiB | | | {min(memory):.0f}-{max(memory):.0f} | {target} |")

    def long_turn(self):
        for mode in MODES:
            sides = (partial(self.deltas, "text", mode, "batched", deltas) for deltas in (1_000_000, 100_000))
            # Linear growth is a ratio of 1. The rest allows for noise.
            self.row(
                "A delta in a turn of 1,000,000, beside 100,000",
                mode,
                "µs",
                *interleave(self.long_rounds, *sides),
                most=1.25,
            )

    def long_session(self):
        session_ids = self.session(10_000), self.session(1000)
        for mode in MODES:
            turns = partial(self.ours, "turns", mode=mode, url=self.at["direct"], count=3)
            samples = interleave(self.rounds, *(partial(turns, session_id=each) for each in session_ids))
            self.row("A turn after 10,000 messages, beside 1,000", mode, "ms", *samples, most=1.5)

    def latency(self):
        for mode in MODES:
            ours = partial(self.ours, mode=mode, url=self.at["distant"], session_id=self.session())
            # Turns of many lengths, so that a polling interval would show in the spread.
            holds = (0.2 + 0.23 * index for index in range(self.rounds))
            samples = interleave(
                self.rounds,
                lambda ours=ours, holds=holds: ours("lateness", hold=next(holds)),
                partial(ours, "round_trip"),
            )
            self.row(
                "Wall time from a turn's end to `run()` returning, beside a round trip", mode, "ms", *samples, most=3
            )

    def requests(self):
        session_id = self.session()

        def tally(count):
            self.server("tally")
            self.ours("turns", mode="sync", url=self.at["direct"], session_id=session_id, count=count)
            return Counter(self.server("tally")["requests"])

        counts = tally(11) - tally(1)  # leaves out what a handle does only once
        listed = ", ".join(f"{count / 10:g} `{name}`" for name, count in counts.items())
        print(f"\nA warm `run()` makes {sum(counts.values()) / 10:g} requests: {listed}.")

    def imports(self):
        def seconds(name):
            code = f"import time; began = time.process_time(); import {name}; print(time.process_time() - began)"
            return float(subprocess.check_output([PEERS, "-c", code], env={}))

        names = ("beeuni", "anthropic", "openai", "e2b")
        sides = [partial(seconds, name) for name in names]
        interleave(1, *sides)
        print("\n| Import | CPU | Spread |\n|---|--:|--:|")
        for name, samples in zip(names, interleave(self.long_rounds, *sides), strict=True):
            print(f"| {name} | {median(samples) * 1e3:,.0f} ms | {min(samples) * 1e3:,.0f}-{max(samples) * 1e3:,.0f} |")


MEASURES = (
    "streaming",
    "call",
    "startup",
    "streams",
    "crowd",
    "long_turn",
    "long_session",
    "latency",
    "requests",
    "imports",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="1..99", default=7)
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    sys.stdout.reconfigure(line_buffering=True)
    load = os.getloadavg()[0]
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, load {load:.1f}")
    print("\n| Measure | Client | beeuni | Beside | Ratio | Spread | Target |\n|---|---|--:|--:|--:|--:|---|")
    with ExitStack() as stack:
        bench = Bench(stack, options.rounds)
        for name in MEASURES:
            if name in options.only:
                getattr(bench, name)()
    print(f"\n{len(bench.missed)} missed." if bench.missed else "\nNo target was missed.")


if __name__ == "__main__":
    main()
