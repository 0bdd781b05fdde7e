"""What the server and every measured side agree on."""

import asyncio
import inspect
import json
import sys
import time

DELTA_CHARACTERS = 5


def text_of(deltas):
    return "".join(f"{index % 10_000:04} " for index in range(deltas))


def check(condition, problem):
    """Unlike `assert`, this cannot be switched off."""
    if not condition:
        raise RuntimeError(f"a side did not do all the work: {problem}")


async def done(value):
    """Let one function drive both clients. Loops over events are written out for each."""
    return await value if inspect.isawaitable(value) else value


class Stopwatch:
    """The CPU seconds of all the process's threads."""

    def __enter__(self):
        self._began = time.process_time()
        return self

    def __exit__(self, *error):
        self.seconds = time.process_time() - self._began


def serve(*functions):
    """Answer each `[name, arguments]` line on standard input with a line of JSON."""
    by_name = {function.__name__: function for function in functions}
    for line in sys.stdin:
        name, arguments = json.loads(line)
        result = by_name[name](**arguments)
        print(json.dumps(asyncio.run(result) if inspect.iscoroutine(result) else result), flush=True)
