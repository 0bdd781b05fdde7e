"""Each call and command whose work can grow with its input, once on a small input and once on a large one."""

import json
import sys
from pathlib import Path

from harness import BARE, MODES, process, whole_process

COMMAND = Path(sys.executable).with_name("beeuni")


def sizes(bench):
    url = bench.at["direct"]

    def command(*arguments):
        return [whole_process([COMMAND, *arguments], bench.env | {"BEEUNI_API_URL": url})[0]]

    def on_turn(name, directions, **size):
        ids = [bench.session() for _ in MODES]
        seconds = _by_call(
            side(name, mode=mode, url=url, session_id=each, **size) for mode, each in zip(MODES, ids, strict=True)
        )
        return seconds | {
            "`beeuni transcript`": command("transcript", ids[0]),
            "`beeuni run`": command("run", json.dumps(directions)),
        }

    def on_transcript(messages):
        return on_turn("on_transcript", {"steps": messages - 2}, messages=messages)

    def on_output(size):
        return on_turn("on_output", {"print": size}, size=size)

    def on_sessions(count):
        bench.server("sessions", count=count - bench.server("tally")["sessions"], boot=False)
        seconds = _by_call(side("on_sessions", mode=mode, url=url, count=count) for mode in MODES)
        return seconds | {"`beeuni sessions list`": command("sessions", "list", "--limit", str(count))}

    print("\n| Call | Input | Small, ms (sync / async) | Large, ms (sync / async) |\n|---|---|--:|--:|")
    with process(BARE, "side_sizes.py", bench.env) as side:
        on_transcript(3)  # loads the modules
        for subject, measure, small, large in (
            ("messages", on_transcript, 100, 10_000),
            ("bytes of tool output", on_output, 200_000, 20_000_000),
            ("sessions", on_sessions, 100, 10_000),
        ):
            few, many = measure(small), measure(large)
            for name in few:
                costs = " | ".join(" / ".join(f"{cpu * 1e3:,.0f}" for cpu in each[name]) for each in (few, many))
                print(f"| {name} | {small:,} and {large:,} {subject} | {costs} |")


def _by_call(by_client):
    blocking, other = by_client
    return {call: [blocking[call], other[call]] for call in blocking}
