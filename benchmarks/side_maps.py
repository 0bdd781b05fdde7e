"""Our side of the rows on `project.map`."""

import resource
import sys
import time

from side_fleet import PROJECT, connect, prompt
from work import Stopwatch, done, serve


def _work(mode, directions_for):
    def work(session, task):
        return session.run(prompt(**directions_for(task))).text

    async def async_work(session, task):
        return (await session.run(prompt(**directions_for(task)))).text

    return async_work if mode == "async" else work


async def echoes(mode, url, count, concurrency, speed=1, key=None):
    """Return the wrong outcomes, the time, and the KiB that the second half of the tasks added to the peak memory."""
    work = _work(mode, lambda task: {"answer": str(task)})
    halfway = []

    def on_outcome(outcome):
        if outcome.task == count // 2:
            halfway.append(_peak())

    async with connect(mode, url, speed) as client:
        began = time.monotonic()
        with Stopwatch() as cpu:
            options = {"concurrency": concurrency, "key": key, "on_outcome": on_outcome}
            outcomes = await done(client.project(PROJECT).map(work, range(count), **options))
        seconds = time.monotonic() - began
    wrong = sum(each.value != str(each.task) for each in outcomes) + count - len(outcomes)
    return {"wrong": wrong, "seconds": seconds, "cpu": cpu.seconds, "growth": _peak() - halfway[0]}


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)


async def spend(mode, url, concurrency, max_cost):
    """Run turns of endless steps, which cost 1 each. Return the codes of their errors."""
    work = _work(mode, lambda task: {"step_cost": 1, "step_seconds": 0.5 + task / 10})
    async with connect(mode, url) as client:
        tasks = range(concurrency * 2)
        outcomes = await done(client.project(PROJECT).map(work, tasks, concurrency=concurrency, max_cost=max_cost))
    return [each.error.code for each in outcomes]


if __name__ == "__main__":
    serve(echoes, spend)
