"""`project.map`: its requests within the rate limit, its rerun, its growth, and its budget."""

from harness import BARE, MODES, process
from work import check

from rows.limit import LIMIT, SPEED

AT_ONCE = 50


def limited_map(bench, count=1000, speed=SPEED):
    bench.server("accelerate_heartbeats", speed=speed)
    for mode in MODES:
        for key, most in (None, 8), (mode, 10):
            name = f"A map of {count:,} tasks{' with a key' if key else ''}, at {LIMIT} requests a minute"
            requests, failed = _within_limit(bench, mode, count, speed, key)
            bench.figure(f"{name}: wrong, or left running", mode, "", [failed], most=0)
            bench.figure("Requests for each task", mode, "", [requests / count], most=most)
        bench.server("tally")
        requests, failed = _within_limit(bench, mode, count, speed, key=mode)
        asked = bench.server("tally")["requests"]
        boots = asked.get("create_session", 0) + asked.get("start_session", 0)
        bench.figure("Its rerun: requests", mode, "", [requests], most=29)
        bench.figure("Its rerun: boots, or wrong outcomes", mode, "", [boots + failed], most=0)


def _within_limit(bench, mode, count, speed, key):
    bench.server("limit", per_minute=LIMIT, speed=speed)
    wrong = _call(bench, "echoes", mode, count=count, concurrency=AT_ONCE, speed=speed, key=key)["wrong"]
    return sum(bench.server("charged")), wrong + bench.server("running")


def large_map(bench, count=10_000):
    for mode in MODES:
        small, large = (_call(bench, "echoes", mode, count=size, concurrency=AT_ONCE) for size in (count // 10, count))
        check(small["wrong"] + large["wrong"] + bench.server("running") == 0, "wrong outcomes, or sandboxes left")
        name = f"A map of {count:,} tasks beside {count // 10:,}"
        for measure, label in ("seconds", "time"), ("cpu", "CPU time"):
            each = [large[measure] / count], [small[measure] / (count // 10)]
            bench.ratio(f"{name}: {label} for each task", mode, "ms", *each, most=1.2)
        growth = large["growth"] / (count // 2)  # by then the client's caches and the allocator's pools are full
        bench.figure("Peak memory for each of its last half, with its outcome", mode, "KiB", [growth], most=1)


def shared_budget(bench, concurrency=8, max_cost=40):
    for mode in MODES:
        before = bench.server("billed")
        codes = _call(bench, "spend", mode, concurrency=concurrency, max_cost=max_cost)
        over = bench.server("billed") - before - max_cost
        check(set(codes) == {"LIMIT"} and over >= 0, "the budget was not spent")
        bench.figure("Steps past a map's budget, for each turn under way", mode, "", [over / concurrency], most=1)


def _call(bench, function, mode, **arguments):
    with process(BARE, "side_maps.py", bench.env) as side:
        return side(function, mode=mode, url=bench.at["direct"], **arguments)
