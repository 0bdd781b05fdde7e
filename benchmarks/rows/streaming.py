"""What a delta costs: at a model's pace, and in a flood."""

from bisect import bisect_right
from functools import partial
from statistics import median

from harness import MODES, interleave
from work import DELTA_CHARACTERS

PACED_TURNS, PACED_DELTAS = 40, 500
FLOOD = 20_000


def paced(bench):
    url, session_ids = bench.at["paced"], bench.server("sessions", count=PACED_TURNS)

    def ours(mode, shows_text, turns=PACED_TURNS, deltas=PACED_DELTAS):
        how = {"mode": mode, "url": url, "deltas": deltas, "shows_text": shows_text}
        seconds, arrivals = bench.ours("paced", session_ids=session_ids[:turns], **how)
        return seconds, _lateness(bench.server("sent_at"), arrivals) if shows_text else None

    def theirs(mode, deltas=PACED_DELTAS):
        return bench.anthropic("text", mode=mode, url=url, turns=PACED_TURNS, deltas=deltas)

    for mode, peers in (("async", ("async", "aiohttp")), ("sync", ("sync",))):
        sides = [partial(ours, mode, True), partial(ours, mode, False), *(partial(theirs, peer) for peer in peers)]
        for side in sides:
            side(deltas=5)
        text, run, *others = interleave(bench.long_rounds, *sides)
        peer, beside = min(zip(peers, others, strict=True), key=lambda each: median(each[1]))
        peer = "anthropic on aiohttp" if peer == "aiohttp" else "anthropic"
        for name, samples, least in (("`text_stream`", text, 2), ("`run()`", run, 3)):
            cpu = [seconds for seconds, _ in samples]
            bench.ratio(
                f"A delta through {name} at a model's pace, beside {peer}", mode, "µs", cpu, beside, least=least
            )
        bench.figure("How late that text is, 99th percentile", mode, "ms", [late for _, late in text], most=0.1)
        lone = ours(mode, True, turns=1, deltas=100)[1]
        bench.figure("How late a lone turn's text is, 99th percentile", mode, "ms", [lone], most=0.01)


def _lateness(sent_at, arrivals):
    """`arrivals` has, for each turn, when each piece of its text came and how long it was."""
    late = []
    for turn, pieces in enumerate(arrivals):
        ends = [0]
        for _, length in pieces:
            ends.append(ends[-1] + length)
        for index, sent in enumerate(sent_at[str(turn)]):
            late.append(pieces[bisect_right(ends, index * DELTA_CHARACTERS) - 1][0] - sent)
    return sorted(late)[int(len(late) * 0.99) - 1]


def floods(bench):
    for name, function, relay, least in (
        ("Typed event in a flood, 64 to a chunk, beside anthropic", "events", "batched", 2.0),
        ("Typed event in a flood, 1 to a chunk, beside anthropic", "events", "single", 1.5),
        ("`text_stream` delta in a flood, 64 to a chunk, beside anthropic", "text", "batched", 2.0),
    ):
        for mode in MODES:
            ours = partial(_flood, bench, function, mode, relay)
            theirs = partial(bench.anthropic, function, mode=mode, url=bench.at[relay])
            ours(deltas=100), theirs(deltas=100)
            samples = interleave(bench.short_rounds, partial(ours, deltas=FLOOD), partial(theirs, deltas=FLOOD))
            bench.ratio(name, mode, "µs", *samples, least=least)


def long_turn(bench):
    for mode in MODES:
        sides = (partial(_flood, bench, "text", mode, "batched", deltas) for deltas in (1_000_000, 100_000))
        samples = interleave(bench.long_rounds, *sides)
        # Linear growth is a ratio of 1. The rest allows for noise.
        bench.ratio("A delta in a turn of 1,000,000, beside 100,000", mode, "µs", *samples, most=1.25)


def _flood(bench, function, mode, relay, deltas):
    return bench.ours(function, mode=mode, url=bench.at[relay], session_id=bench.session(), deltas=deltas)
