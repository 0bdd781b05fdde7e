"""Starts the server and the measured sides, each in a process of its own, and prints the rows."""

import json
import os
import resource
import subprocess
import sys
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from statistics import median

from work import check

HERE = Path(__file__).parent
BARE, PEERS = (HERE.parent / name / "bin/python" for name in (".venv-bare", ".venv-peers"))
MODES = ("sync", "async")
UNITS = {"µs": 1e6, "ms": 1e3, "%": 100}


@contextmanager
def process(python, script, env):
    """Start a script that calls `work.serve`, and yield a function that calls its functions."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([python, HERE / script], env=env, text=True, **pipes) as child:

        def call(name, /, **arguments):
            print(json.dumps([name, arguments]), file=child.stdin, flush=True)
            check(reply := child.stdout.readline(), f"{script} failed in {name}")
            return json.loads(reply)

        try:
            yield call
        except BaseException:
            child.kill()  # its turns may still wait
            raise


def whole_process(command, env):
    """Return the CPU seconds that a command takes, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command, env=env, text=True, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def interleave(rounds, *sides):
    """Return each side's samples. The order turns around in every round."""
    samples = {side: [] for side in sides}
    for index in range(rounds):
        for side in reversed(sides) if index % 2 else sides:
            samples[side].append(side())
    return list(samples.values())


class Bench:
    def __init__(self, stack, rounds, checkout):
        self.rounds, self.short_rounds, self.long_rounds = rounds, rounds * 2 + 1, min(rounds, 3)
        self.missed = 0
        self._stack = stack
        # No side inherits a proxy, a key or a URL from the shell.
        self.server = stack.enter_context(process(sys.executable, "server.py", {"PATH": os.defpath}))
        self.at = self.server("start")
        self.env = {"BEEUNI_API_KEY": self.at["key"], "BEEUNI_PROJECT_ID": self.at["project"]}
        self.env["PYTHONPATH"] = str((checkout or HERE.parent).resolve())

    @cached_property
    def ours(self):
        return self._stack.enter_context(self.new_side())

    @cached_property
    def anthropic(self):
        return self._stack.enter_context(process(PEERS, "side_anthropic.py", {}))

    def new_side(self):
        return process(BARE, "side_beeuni.py", self.env)

    def session(self, messages=0):
        return self.server("sessions", count=1, messages=messages)[0]

    def ratio(self, name, mode, unit, ours, beside, *, most=None, least=None):
        """With `least`, the ratio is how many times faster we are. With `most`, how many times dearer."""
        ratios = [theirs / mine if least else mine / theirs for mine, theirs in zip(ours, beside, strict=True)]
        ratio = median(ratios)
        costs = [_shown(median(side), unit) for side in (ours, beside)]
        spread = f"{min(ratios):.2f}-{max(ratios):.2f}" if len(ratios) > 1 else ""
        target, is_met = (f"≥ {least}x", ratio >= least) if least else (f"≤ {most}x", ratio <= most)
        self._row([name, mode, *costs, f"{ratio:.2f}x", spread], target, is_met)

    def figure(self, name, mode, unit, samples, *, most):
        spread = f"{_shown(min(samples), unit)} to {_shown(max(samples), unit)}" if len(samples) > 1 else ""
        cells = [name, mode, _shown(median(samples), unit), "", "", spread]
        self._row(
            cells,
            f"≤ {most * UNITS.get(unit, 1):g} {unit}".strip(),
            round(median(samples) * UNITS.get(unit, 1), 1) <= most * UNITS.get(unit, 1),
        )

    def share(self, name, mode, ours, beside):
        """The shares of some work that succeed. Ours must be all of it."""
        self._row([name, mode, _shown(ours, "%"), _shown(beside, "%"), f"{ours / beside:.2f}x", ""], "100 %", ours == 1)

    def _row(self, cells, target, is_met):
        self.missed += not is_met
        print(f"| {' | '.join(cells)} | {target}{'' if is_met else ' **missed**'} |")


def _shown(value, unit):
    return f"{value * UNITS.get(unit, 1):,.1f} {unit}".strip()
