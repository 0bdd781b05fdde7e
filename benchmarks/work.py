"""What the server and every measured side agree on."""

import asyncio
import inspect
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

DELTA_CHARACTERS = 5
DELTAS_A_SECOND = 50
ROUND_TRIP = 0.1


def text_of(deltas, turn=0):
    """The first delta is the turn's number, which tells turns that run at once apart."""
    return "".join(f"{index % 10_000:04} " for index in range(turn, turn + deltas))


def check(condition, problem):
    """Unlike `assert`, this cannot be switched off."""
    if not condition:
        raise RuntimeError(f"a side did not do all the work: {problem}")


async def done(value):
    """Let one function drive both clients. Loops over events are written out for each."""
    return await value if inspect.isawaitable(value) else value


async def at_once(is_async, function, *arguments):
    """Like `map`, with a task or a thread for each call."""
    if is_async:
        return await asyncio.gather(*map(function, *arguments))
    with ThreadPoolExecutor(len(arguments[0])) as threads:
        return list(threads.map(function, *arguments))


class Stopwatch:
    """The CPU seconds of all the process's threads."""

    def __enter__(self):
        self._began = time.process_time()
        return self

    def __exit__(self, *error):
        self.seconds = time.process_time() - self._began


def serve(*functions):
    """Answer each `[name, arguments]` line on standard input with a line of JSON.

    `begin` calls a function in the background, `result` waits for that, and `cpu` gives the seconds used so far.
    """
    begun = []

    def call(name, /, **arguments):
        result = by_name[name](**arguments)
        return asyncio.run(result) if inspect.iscoroutine(result) else result

    by_name = {function.__name__: function for function in functions} | {
        "begin": lambda name, **arguments: begun.append(ThreadPoolExecutor().submit(call, name, **arguments)),
        "result": lambda: begun.pop().result(),
        "cpu": time.process_time,
    }
    for line in sys.stdin:
        name, arguments = json.loads(line)
        print(json.dumps(call(name, **arguments)), flush=True)
