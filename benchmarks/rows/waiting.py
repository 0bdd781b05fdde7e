"""What a turn costs while its agent says nothing."""

import time
from contextlib import ExitStack
from functools import partial

from harness import MODES, interleave
from work import check

MINUTE = 60
SILENT_TURNS = 100


def silent(bench):
    """Both clients and bare httpx run at once, each in its own process, to share the two minutes."""
    sessions = {mode: bench.server("sessions", count=SILENT_TURNS, counted_as=mode) for mode in MODES}
    with ExitStack() as stack:
        ours, bare = ({mode: stack.enter_context(bench.new_side()) for mode in MODES} for _ in range(2))
        for mode in MODES:
            how = {"mode": mode, "url": bench.at["direct"], "session_ids": sessions[mode]}
            ours[mode]("begin", name="crowd", output=60_000, **how)
            bare[mode]("begin", name="bare_streams", **how)
        *cpu, tally = _second_minute(bench, 2 * SILENT_TURNS, *ours.values(), *bare.values())
        bench.server("release")
        for side in (*ours.values(), *bare.values()):
            side("result")
    downloads = bench.server("downloads")
    for mode, mine, beside in zip(MODES, cpu[:2], cpu[2:], strict=True):
        requests = tally["by_client"].get(mode, 0) / SILENT_TURNS
        bench.figure("Requests a minute from a turn that has been silent for one", mode, "", [requests], most=3)
        per_turn = [mine / SILENT_TURNS], [beside / SILENT_TURNS]
        bench.ratio("Its CPU in a minute, beside its stream on bare httpx", mode, "ms", *per_turn, most=3)
        bench.figure("Replies that carry its tool's output", mode, "", [downloads[mode] / SILENT_TURNS], most=1)


def ten_thousand(bench, count=10_000):
    session_ids = bench.server("sessions", count=count, boot=False)
    with bench.new_side() as ours:
        ours("turns", mode="async", url=bench.at["direct"], session_id=bench.session(), count=1)  # loads the modules
        before = ours("peak_kib")
        ours("begin", name="hold", url=bench.at["direct"], session_ids=session_ids)
        cpu, tally = _second_minute(bench, count, ours)
        memory = (ours("peak_kib") - before) / count
        bench.server("release")
        ours("result")
    skipped = max(1 - sum(tally["requests"].get(name, 0) for name in ("get_snapshot", "get_statuses")) / count, 0)
    bench.figure(f"{count:,} such turns on one client: share of a core", "async", "%", [cpu / MINUTE], most=1)
    bench.figure("Those that fell behind with their checks", "async", "%", [skipped], most=0.05)
    bench.figure("Memory for each of them", "async", "KiB", [memory], most=100)


def _second_minute(bench, turns, *sides):
    """Return each side's CPU seconds, and the server's tally, for the second minute in which all turns are silent."""
    give_up_at = time.monotonic() + 10 * MINUTE
    while bench.server("tally")["now"] < turns:
        check(time.monotonic() < give_up_at, "some turns never began")
        time.sleep(1)
    time.sleep(MINUTE)
    before, _ = [side("cpu") for side in sides], bench.server("tally")
    time.sleep(MINUTE)
    tally = bench.server("tally")
    return *(side("cpu") - began for side, began in zip(sides, before, strict=True)), tally


def crowd(bench):
    session_ids = bench.server("sessions", count=1000)

    def run(mode, count, hold):
        bench.server("tally")
        with bench.new_side() as ours:  # peak memory never falls
            costs = ours("crowd", mode=mode, url=bench.at["direct"], session_ids=session_ids[:count], hold=hold)
        at_once = bench.server("tally")["at_once"]
        check(at_once == count, f"only {at_once} of {count} turns ran at once")
        return costs

    # Turns of one length on both sides, and long enough for all of them to be under way together.
    for mode, count, hold in (("sync", 100, 2), ("async", 1000, 12)):
        many, few = interleave(min(bench.rounds, 2), *(partial(run, mode, n, hold) for n in (count, count // 10)))
        name = f"A turn among {count:,} at once, beside {count // 10}"
        bench.ratio(name, mode, "ms", [cpu for cpu, _ in many], [cpu for cpu, _ in few], most=1.5)
    bench.figure("Memory for each of 1,000 waiting turns", "async", "KiB", [kib for _, kib in many], most=250)
