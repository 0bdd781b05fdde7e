"""Runs a map for each line of its input, in a child that is killed outright as it makes its nth request."""

import asyncio
import itertools
import json
import os
import signal
import sys

import httpx

from beeuni import AsyncBeeuni, Beeuni

TASKS = ["a", "b"]


def migrate(session, package):
    session.run(f"edit {package}")
    session.run(f"edit {package}")
    session.commit(f"Migrate {package}")
    return session.create_change_request(f"Migrate {package}", exist_ok=True).number


async def migrate_with_asyncio(session, package):
    await session.run(f"edit {package}")
    await session.run(f"edit {package}")
    await session.commit(f"Migrate {package}")
    return (await session.create_change_request(f"Migrate {package}", exist_ok=True)).number


def run(flavour, project_id, key, nth, **settings):
    requests = itertools.count(1)

    def count(request):
        if next(requests) == nth:
            os.kill(os.getpid(), signal.SIGKILL)

    async def count_with_asyncio(request):
        count(request)

    if flavour == "sync":
        client = Beeuni(**settings, http_client=httpx.Client(event_hooks={"request": [count]}))
        client.project(project_id).map(migrate, TASKS, key=key, max_cost=100)
    else:
        client = AsyncBeeuni(**settings, http_client=httpx.AsyncClient(event_hooks={"request": [count_with_asyncio]}))
        asyncio.run(client.project(project_id).map(migrate_with_asyncio, TASKS, key=key, max_cost=100))


if __name__ == "__main__":
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            run(**json.loads(line))
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
