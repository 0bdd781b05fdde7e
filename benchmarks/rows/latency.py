"""How long a turn waits for the network."""

from collections import Counter
from functools import partial
from statistics import median

from harness import MODES, interleave


def round_trips(bench):
    """What a turn takes through a slow relay, less what it takes through one that adds nothing."""
    session_id = bench.session(10_000)
    for mode in MODES:
        turns = partial(bench.ours, "first_and_follow_up", mode=mode, session_id=session_id)
        turns(url=bench.at["near"])
        far, near = interleave(bench.rounds, *(partial(turns, url=bench.at[relay]) for relay in ("far", "near")))
        # The relay's timers fire a little late, so a round trip is measured too.
        call = partial(bench.ours, "round_trip", mode=mode, session_id=session_id)
        calls = interleave(bench.rounds, *(partial(call, url=bench.at[relay]) for relay in ("far", "near")))
        round_trip = median(calls[0]) - median(calls[1])
        for name, index, most in (("a follow-up `run()`", 1, 3), ("a handle's first turn", 0, 6)):
            added = [(slow[index] - fast[index]) / round_trip for slow, fast in zip(far, near, strict=True)]
            bench.figure(f"Round trips that {name} adds, after 10,000 messages", mode, "", added, most=most)


def last_answer(bench):
    for mode in MODES:
        ours = partial(bench.ours, mode=mode, url=bench.at["far"], session_id=bench.session())
        # Turns of many lengths, so that a polling interval would show in the spread.
        holds = (0.2 + 0.33 * index for index in range(bench.rounds))
        samples = interleave(
            bench.rounds, lambda ours=ours, holds=holds: ours("lateness", hold=next(holds)), partial(ours, "round_trip")
        )
        name = "Wall time from a turn's end to `run()` returning, beside a round trip"
        bench.ratio(name, mode, "ms", *samples, most=3)


def requests(bench):
    session_id = bench.session()

    def tally(count):
        bench.server("tally")
        bench.ours("turns", mode="sync", url=bench.at["direct"], session_id=session_id, count=count)
        return Counter(bench.server("tally")["requests"])

    counts = tally(11) - tally(1)  # leaves out what a handle does only once
    listed = ", ".join(f"{count / 10:g} `{name}`" for name, count in counts.items())
    print(f"\nA follow-up `run()` makes {sum(counts.values()) / 10:g} requests: {listed}.")
