"""Takes 10 changed files in a repository of 50,000 to a sandbox and back, and prints a Markdown table.

The local server runs in this process, so times are wall time and include its work. Bytes are counted on the socket.
"""

import asyncio
import os
import random
import subprocess
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import relays
from coding_job import ADDED_LATENCY, MODES, connected, row, write_files
from work import check

from beeuni import Beeuni
from beeuni.testing import LocalServer

FILES = 50_000
CHANGED = 10
MOST_REQUESTS = 5
MOST_KB = 100


async def counting(reader, writer, upstream_reader, upstream_writer, carried):
    async def carry(way, source, target):
        while data := await source.read(2**16):
            carried[way] += len(data)
            target.write(data)
        target.close()

    await asyncio.gather(carry("up", reader, upstream_writer), carry("down", upstream_reader, writer))


def git(folder, *arguments):
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, "-C", folder, *arguments], check=True)


def append_to(folder, names):
    for name in names:
        with (folder / name).open("a") as file:
            file.write(os.urandom(100).hex("\n", 25) + "\n")


def round_trip(mode, server, address, checkout, carried):
    session_id = address[-1]
    names = [f"{number // 100}/{number}.txt" for number in random.sample(range(FILES), CHANGED)]

    def measured(measure, work):
        requests = len(server.received())
        carried.clear()
        start, result = time.perf_counter(), work()
        seconds, requests = time.perf_counter() - start, len(server.received()) - requests
        figure = f"requests: {requests}, {carried['up'] / 1000:.0f} KB up, {carried['down'] / 1000:.0f} KB down"
        is_met = requests <= MOST_REQUESTS and carried.total() <= MOST_KB * 1000
        target = f"≤ {MOST_REQUESTS} requests, ≤ {MOST_KB} KB"
        row(f"{measure}, {CHANGED} changed files of {FILES:,}", mode, f"{figure}, {seconds:.2f} s", target, is_met)
        return result

    with connected(mode, *address) as (session, timed):
        workspace = server.workspace(session_id)
        append_to(checkout, names)
        start = measured("`upload_checkout`", lambda: timed(session.upload_checkout, checkout)[1])
        append_to(workspace, names)
        measured("`diff(since=)` and `apply`", lambda: timed(session.diff, since=start)[1].apply(checkout))
    check(all((checkout / name).read_bytes() == (workspace / name).read_bytes() for name in names), "other bytes")
    git(checkout, "checkout", "--quiet", ".")


def main():
    print("\n| Measure | Client | Figure | Target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        checkout, carried = write_files(Path(name, "checkout"), FILES), Counter()
        for step in "init --quiet", "add --all", "commit --quiet --message=First", "repack -adq":
            git(checkout, *step.split())
        with (
            LocalServer(repo=checkout, workspaces=name) as server,
            Beeuni(base_url=server.base_url, api_key=server.api_key) as client,
        ):
            loop = asyncio.new_event_loop()
            counted = loop.run_until_complete(relays.listen(counting, urlsplit(server.base_url).port, carried))
            distant = loop.run_until_complete(relays.listen(relays.delay, urlsplit(counted).port, ADDED_LATENCY))
            threading.Thread(target=loop.run_forever, daemon=True).start()
            for mode in MODES:
                session_id = client.project(server.project_id).sessions.create().session_id
                round_trip(mode, server, (distant, server.api_key, server.project_id, session_id), checkout, carried)


if __name__ == "__main__":
    main()
