"""Each call and command whose work can grow with its input, once on a small input and once on a large one."""

import json
import sys
from pathlib import Path

from harness import BARE, process, whole_process

COMMAND = Path(sys.executable).with_name("beeuni")


def sizes(bench):
    url = bench.at["direct"]

    def command(*arguments):
        return whole_process([COMMAND, *arguments], bench.env | {"BEEUNI_API_URL": url})[0]

    def on_transcript(messages):
        seconds = side("on_transcript", url=url, session_id=(session_id := bench.session()), messages=messages)
        seconds["`beeuni transcript`"] = command("transcript", session_id)
        return seconds | {"`beeuni run`": command("run", json.dumps({"steps": messages - 2}))}

    def on_output(size):
        seconds = side("on_output", url=url, session_id=(session_id := bench.session()), size=size)
        seconds["`beeuni transcript`"] = command("transcript", session_id)
        return seconds | {"`beeuni run`": command("run", json.dumps({"print": size}))}

    def on_sessions(count):
        bench.server("sessions", count=count - bench.server("tally")["sessions"], boot=False)
        seconds = side("on_sessions", url=url, count=count)
        return seconds | {"`beeuni sessions list`": command("sessions", "list", "--limit", str(count))}

    print("\n| Call | Input | CPU, small | CPU, large |\n|---|---|--:|--:|")
    with process(BARE, "side_sizes.py", bench.env) as side:
        on_transcript(3)  # loads the modules
        for subject, measure, small, large in (
            ("messages", on_transcript, 100, 10_000),
            ("bytes of tool output", on_output, 200_000, 20_000_000),
            ("sessions", on_sessions, 100, 10_000),
        ):
            few, many = measure(small), measure(large)
            for name in few:
                costs = " | ".join(f"{each[name] * 1e3:,.0f} ms" for each in (few, many))
                print(f"| {name} | {small:,} and {large:,} {subject} | {costs} |")
