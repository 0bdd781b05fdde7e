"""Whole jobs within a newer server's rate limit, and the requests that a waiting turn makes."""

import time
from contextlib import ExitStack

from harness import BARE, MODES, PEERS, process
from work import check

LIMIT = 300
MINUTE = 60
SPEED = 10
"""Of the client's clock and the bucket's in the long rows. 1,000 jobs take 23 minutes in real time."""
ENDLESS = 10_000
"""A speed at which the bucket never runs low, for setting a row up."""
SILENT_TURNS = {"sync": (250, "250 silent turns, on 500 threads"), "async": (2000, "2,000 silent turns")}
"""A blocking turn takes two threads, and thousands of those overload a small machine."""


def fleet(bench):
    for mode in MODES:
        _jobs(bench, mode, f"1,000 jobs at once, at {LIMIT} requests a minute", count=1000, speed=SPEED)


def fleet_in_real_time(bench):
    for mode in MODES:
        _jobs(bench, mode, "100 jobs at once, in real time", count=100, speed=1)


def _jobs(bench, mode, name, count, speed):
    bench.server("accelerate_heartbeats", speed=speed)
    bench.server("limit", per_minute=LIMIT, speed=speed)
    with _side(bench) as ours:
        unanswered = ours("jobs", mode=mode, url=bench.at["direct"], count=count, speed=speed)
    admitted, refused = bench.server("charged")
    bench.figure(f"{name}: not answered", mode, "", [unanswered], most=0)
    bench.figure("Sandboxes left running", mode, "", [bench.server("running")], most=0)
    bench.figure("Requests refused", mode, "%", [refused / (admitted + refused)], most=0.02)
    bench.figure("Requests for each job", mode, "", [(admitted + refused) / count], most=8)


def two_processes(bench, count=250):
    bench.server("accelerate_heartbeats", speed=SPEED)
    for mode in MODES:
        bench.server("limit", per_minute=LIMIT, speed=SPEED)
        with _side(bench) as first, _side(bench) as second:
            for side in first, second:
                side("begin", name="jobs", mode=mode, url=bench.at["direct"], count=count, speed=SPEED)
            unanswered = first("result") + second("result")
        admitted, refused = bench.server("charged")
        failed = unanswered + bench.server("running")
        bench.figure(f"Two processes of {count} jobs: not answered, or left running", mode, "", [failed], most=0)
        bench.figure("Their requests refused", mode, "%", [refused / (admitted + refused)], most=0.25)


def lone_job(bench):
    for harness in "opencode", "pi":
        bench.server("set_harness", name=harness)
        for mode in MODES:
            bench.server("limit", per_minute=None)
            with _side(bench) as ours:
                check(ours("jobs", mode=mode, url=bench.at["direct"], count=1) == 0, "no answer")
            requests, _ = bench.server("charged")
            bench.figure(f"Requests for one job with no limit, on {harness}", mode, "", [requests], most=7)


def urgent(bench, probes=5):
    """In real time, each through a new handle, while 1,000 jobs wait for tokens."""
    for mode in MODES:
        bench.server("limit", per_minute=None)
        before = bench.server("running")
        sessions = {
            "to_stop": bench.server("sessions", count=probes),
            "to_abort": bench.server("busy_sessions", count=probes),
            "to_approve": bench.server("asking_sessions", count=probes),
        }
        bench.server("limit", per_minute=LIMIT)
        with _side(bench) as ours:
            waits = ours("urgent", mode=mode, url=bench.at["direct"], count=1000, **sessions)
        for name, seconds in waits.items():
            bench.figure(f"The longest {name} among 1,000 jobs", mode, "ms", [max(seconds)], most=1)
        left = bench.server("running") - before - 2 * probes
        bench.figure("Sandboxes left running once that client is closed", mode, "", [left], most=0)


def queued(bench, count=20):
    sessions = {mode: bench.server("busy_sessions", count=count, counted_as=mode) for mode in MODES}
    with ExitStack() as stack:
        sides = {mode: stack.enter_context(_side(bench)) for mode in MODES}
        for mode, side in sides.items():
            side("begin", name="turns", mode=mode, url=bench.at["direct"], session_ids=sessions[mode], answer="done")
        time.sleep(10)
        bench.server("tally")
        time.sleep(MINUTE)
        requests = bench.server("tally")["by_client"]
        bench.server("end_turns")
        for side in sides.values():
            check({answer for answer, _ in side("result")} == {"done"}, "wrong answers")
    for mode in MODES:
        bench.figure("Requests a minute for a prompt behind a turn", mode, "", [requests[mode] / count], most=4)


def outage(bench):
    _outage(bench, "the whole service", ["*"])
    _outage(bench, "its sandbox", ["list_messages", "get_statuses", "get_snapshot", "stream_events"])


def _outage(bench, name, operations, count=50):
    """The pauses grow during the first 30 s, so the minute after that is measured."""
    sessions = {mode: bench.server("sessions", count=count, counted_as=mode) for mode in MODES}
    with ExitStack() as stack:
        sides = {mode: stack.enter_context(_side(bench)) for mode in MODES}
        for mode, side in sides.items():
            side("begin", name="turns", mode=mode, url=bench.at["direct"], session_ids=sessions[mode], until="ended")
        _wait_for_turns(bench, 2 * count)
        bench.server("begin_outage", operations=operations, session_ids=[*sessions["sync"], *sessions["async"]])
        time.sleep(30)
        requests_before, cpu_before = bench.server("received"), {mode: sides[mode]("cpu") for mode in MODES}
        time.sleep(MINUTE)
        requests, cpu = bench.server("received"), {mode: sides[mode]("cpu") for mode in MODES}
        bench.server("end_outage")
        bench.server("end_turns")
        for side in sides.values():
            side("result")
    for mode in MODES:
        each = (requests[mode] - requests_before[mode]) / count
        bench.figure(f"Requests a minute for a turn in an outage of {name}", mode, "", [each], most=15)
        share = (cpu[mode] - cpu_before[mode]) / MINUTE
        bench.figure(f"Share of a core for {count} of them", mode, "%", [share], most=0.05)


def silent_fleet(bench, endings=120):
    """In real time. After a minute under the limit, two turns end each second for another."""
    for mode in MODES:
        count, name = SILENT_TURNS[mode]
        bench.server("limit", per_minute=None)
        session_ids = bench.server("sessions", count=count, boot=False)
        bench.server("limit", per_minute=LIMIT, speed=ENDLESS)
        with _side(bench) as ours:
            ours("begin", name="turns", mode=mode, url=bench.at["direct"], session_ids=session_ids, until="ended")
            _wait_for_turns(bench, count)
            time.sleep(10)
            bench.server("limit", per_minute=LIMIT)
            time.sleep(MINUTE)
            bench.server("end_turns", count=endings, per_second=2)
            time.sleep(10)
            admitted, refused = bench.server("charged")
            bench.server("limit", per_minute=LIMIT, speed=ENDLESS)
            bench.server("end_turns")
            ended = sorted((float(ended_at), came_at) for ended_at, came_at in ours("result"))
        lateness = max(came_at - ended_at for ended_at, came_at in ended[:endings])
        bench.figure(f"{name}: requests refused", mode, "%", [refused / (admitted + refused)], most=0.02)
        bench.figure("The latest of their endings, at two a second", mode, "ms", [lateness], most=2)


def peers(bench, count=1000):
    for mode in MODES:
        bench.server("limit", per_minute=LIMIT, speed=SPEED)
        with _side(bench) as side:
            ours = side("calls", mode=mode, url=bench.at["direct"], count=count, speed=SPEED)
        for peer in "openai", "anthropic":
            bench.server("limit", per_minute=LIMIT)  # their retries sleep in real time
            with process(PEERS, "side_peers.py", {}) as side:
                theirs = side("calls", peer=peer, mode=mode, url=bench.at["model"], count=count)
            bench.share(f"{count:,} calls at once that succeed, beside {peer}", mode, ours, theirs)


def _side(bench):
    return process(BARE, "side_fleet.py", bench.env)


def _wait_for_turns(bench, count):
    give_up_at = time.monotonic() + 10 * MINUTE
    while bench.server("tally")["now"] < count:
        check(time.monotonic() < give_up_at, "some turns never began")
        time.sleep(1)
