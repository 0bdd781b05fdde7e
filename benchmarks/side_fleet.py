"""Our side of the rows on the rate limit. Times are on the wall clock, which `speed` accelerates."""

import asyncio
import json
import os
import threading
import time
import uuid
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager

from work import at_once, check, done, serve

from beeuni import AsyncBeeuni, Beeuni, BeeuniError, Clock

PROJECT = os.environ["BEEUNI_PROJECT_ID"]
STARTING_AT_ONCE = 8


class FastClock(Clock):
    """As in `beeuni.testing`, which needs an extra."""

    def __init__(self, speed):
        self.speed = speed

    def now(self):
        return time.monotonic() * self.speed

    def real_seconds(self, seconds):
        return seconds / self.speed


@asynccontextmanager
async def connect(mode, url, speed=1):
    client = (AsyncBeeuni if mode == "async" else Beeuni)(base_url=url, clock=FastClock(speed))
    yield client
    await done(client.close())


def prompt(**directions):
    return json.dumps(directions)


async def run_jobs(mode, client, count):
    """Start `count` jobs at once. Return for each whether it got its answer."""
    sessions = client.project(PROJECT).sessions

    def job(answer):
        try:
            with sessions.create() as session:
                return session.run(prompt(answer=answer)).text == answer
        except BeeuniError:
            return False

    async def async_job(answer):
        try:
            async with sessions.create() as session:
                return (await session.run(prompt(answer=answer))).text == answer
        except BeeuniError:
            return False

    answers = [uuid.uuid4().hex for _ in range(count)]
    if mode == "async":
        return await at_once(True, async_job, answers)
    return await asyncio.to_thread(asyncio.run, at_once(False, job, answers))


async def jobs(mode, url, count, speed=1):
    """Return how many jobs got no answer."""
    async with connect(mode, url, speed) as client:
        return (await run_jobs(mode, client, count)).count(False)


async def calls(mode, url, count, speed):
    """Return the share of `count` plain calls, made at once, that succeed."""

    def call(_):
        try:
            return bool(client.projects.list())
        except BeeuniError:
            return False

    async def async_call(_):
        try:
            return bool(await client.projects.list())
        except BeeuniError:
            return False

    async with connect(mode, url, speed) as client:
        return sum(await at_once(mode == "async", async_call if mode == "async" else call, range(count))) / count


async def urgent(mode, url, count, to_stop, to_abort, to_approve):
    """Return the seconds that each stop, abort and approval took among a fleet, which is then cut short."""
    waits = {"stop": [], "abort": [], "approval": []}

    async def measure(name, call):
        await asyncio.sleep(2)
        began = time.monotonic()
        check(await done(call()) is not False, f"the {name} had no effect")
        waits[name].append(time.monotonic() - began)

    async with connect(mode, url) as client:
        fleet = asyncio.create_task(run_jobs(mode, client, count))
        await asyncio.sleep(15)  # by when the bucket is drained
        for stopped, aborted, (approved, ask_id) in zip(to_stop, to_abort, to_approve, strict=True):
            await measure("stop", client.session(PROJECT, stopped).stop)
            await measure("abort", client.session(PROJECT, aborted).abort)
            session = client.session(PROJECT, approved)
            await measure("approval", lambda: session.answer_permission(ask_id, "once"))  # noqa: B023
        check(not fleet.done(), "the fleet ended first")
    await fleet
    return waits


async def turns(mode, url, session_ids, **directions):
    """Run a turn in each session, started a few at a time. Return each one's answer, and when it came."""
    starting = (asyncio if mode == "async" else threading).Semaphore(STARTING_AT_ONCE)

    def run(session_id):
        with ExitStack() as stack:
            with starting:
                turn = stack.enter_context(client.session(PROJECT, session_id).run_stream(prompt(**directions)))
            return turn.result().text, time.monotonic()

    async def async_run(session_id):
        async with AsyncExitStack() as stack:
            async with starting:
                turn = client.session(PROJECT, session_id).run_stream(prompt(**directions))
                await stack.enter_async_context(turn)
            return (await turn.result()).text, time.monotonic()

    async with connect(mode, url) as client:
        return await at_once(mode == "async", async_run if mode == "async" else run, session_ids)


if __name__ == "__main__":
    serve(jobs, calls, urgent, turns)
