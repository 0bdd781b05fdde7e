"""A job that is interrupted at any request, in any way, leaves no sandbox running and loses no answer."""

import asyncio
import random
import signal
import subprocess
import sys
import threading
import uuid
from collections import Counter
from contextlib import suppress
from itertools import count

import anyio
import pytest

from beeuni import AsyncBeeuni, Beeuni, BeeuniError
from beeuni.testing import FastClock, Gate, Say
from support.files import eventually

FILE = "data.csv", b"a,b"


class Job:
    """Create, upload, run and exit. Once it has begun, any thread may call `interrupt()`."""

    def __init__(self, server, make_loop, way, key):
        self.server, self.make_loop, self.way, self.key = server, make_loop, way, key
        self.options = {"api_key": server.api_key, "base_url": server.base_url, "clock": FastClock(40)}
        self.prompt = self.label = uuid.uuid4().hex
        self.answer = self.returned = self.requests_in_block = None
        self.interrupt = self.ctrl_c if way == "ctrl-c" else lambda: None
        self.is_over = threading.Event()
        self.is_left_alone = threading.Event()
        """No interrupt is to come, so none can hit the test itself."""

    @staticmethod
    def ctrl_c():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    def run_sync(self):
        with Beeuni(**self.options) as client:
            self.interrupt = client.close if self.way == "close" else self.interrupt
            try:
                with client.project(self.server.project_id).sessions.create(**self.naming) as session:
                    session.files.upload(FILE)
                    self.note(session.run(self.prompt, files=[FILE], idempotency_key=self.key))
                self.returned = self.answer
            finally:
                self.is_over.set()
                self.is_left_alone.wait()

    def run_async(self):
        with asyncio.Runner(loop_factory=self.make_loop) as runner:
            runner.run(self.main())

    async def main(self):
        # The client is closed only where that is the interrupt, so that `close()` makes up for nothing.
        client, loop, scope = AsyncBeeuni(**self.options), asyncio.get_running_loop(), anyio.CancelScope()
        ended, closing = asyncio.Event(), []

        async def work():
            try:
                with scope:
                    async with client.project(self.server.project_id).sessions.create(**self.naming) as session:
                        await session.files.upload(FILE)
                        self.note(await session.run(self.prompt, files=[FILE], idempotency_key=self.key))
                    self.returned = self.answer
            except BeeuniError:
                pass
            finally:
                self.is_over.set()
                self.is_left_alone.wait()
                ended.set()

        def cancel_again_and_again():
            if task.cancel():
                loop.call_later(0.002, cancel_again_and_again)

        ways = {
            "cancel": cancel_again_and_again,
            "anyio": scope.cancel,
            "end of run": ended.set,
            "close": lambda: closing.append(asyncio.create_task(client.close())),
        }
        if self.way in ways:
            self.interrupt = lambda: loop.call_soon_threadsafe(ways[self.way])
        task = asyncio.create_task(work())
        await ended.wait()
        await asyncio.gather(*closing)

    @property
    def naming(self):
        return {"labels": [self.label], "idempotency_key": self.key}

    def note(self, result):
        self.answer, self.requests_in_block = result.text, len(self.server.received())

    def run(self, flavour, gate=None):
        """Interrupt it when a request reaches the gate. Returns whether one did."""
        reached = []

        def watch():
            while gate and not (reached or self.is_over.is_set()):
                with suppress(TimeoutError):
                    gate.wait_until_reached(0.005)
                    reached.append(self.interrupt() if self.way != "close" or flavour == "async" else self.close(gate))
                    gate.open()
            self.is_left_alone.set()

        watcher = threading.Thread(target=watch)
        watcher.start()
        with suppress(BeeuniError, KeyboardInterrupt):
            self.run_sync() if flavour == "sync" else self.run_async()
        watcher.join()
        self.server.faults.clear()
        return bool(reached)

    def close(self, gate):
        threading.Timer(0.01, gate.open).start()  # as `close()` waits for a stop that may be at the gate
        self.interrupt()


@pytest.mark.parametrize(
    ("flavour", "way"),
    [("sync", way) for way in ("error", "ctrl-c", "close")]
    + [("async", way) for way in ("error", "ctrl-c", "close", "cancel", "anyio", "end of run")],
)
def test_at_every_request(server, agent, make_loop, flavour, way, request):
    if (flavour, way) == ("sync", "ctrl-c"):
        request.getfixturevalue("sockets_left_by_ctrl_c")
    chance, played, points, hits = random.Random(f"{flavour} {way}"), Counter(), {}, Counter()
    agent.script = lambda prompt: played.update([prompt.text[:32]]) or [Say("Done")]
    for is_keyed in True, False:
        start, job = len(server.received()), Job(server, make_loop, None, "whole" if is_keyed else None)
        job.run(flavour)
        assert job.returned == "Done"
        seen = Counter()
        for index, sent in enumerate(server.received()[start:], start):
            point = sent.operation, seen[sent.operation], index >= job.requests_in_block
            points.setdefault(point, []).append(is_keyed)
            seen[sent.operation] += 1

    with Beeuni(api_key=server.api_key, base_url=server.base_url) as observer:
        sessions = observer.project(server.project_id).sessions
        for (operation, skip, is_exit), kinds in points.items():
            key, after = str(chance.random()) if chance.choice(kinds) else None, chance.random() < 0.6
            job, case = Job(server, make_loop, way, key), (operation, skip, key, after)
            if way == "error":
                is_passing = is_exit or after or skip or key
                server.faults.fail(operation, chance.choice([500, 503]) if is_passing else 403, after=after, skip=skip)
                job.run(flavour)
                hits[operation] += 1
            else:
                server.faults.delay(operation, gate := Gate(), after=after, skip=skip)
                hits[operation] += job.run(flavour, gate)
            if way in ("error", "close"):
                assert job.returned == job.answer, case
            if key and job.answer is None and was_submitted(job):
                # Its turn was to outlive it. The next attempt gets the answer, and stops the session.
                with sessions.create(**job.naming) as session:
                    assert session.run(job.prompt, idempotency_key=key).text == "Done", case
            assert {info.status for info in sessions.list(labels=[job.label])} <= {"stopped"}, case
            assert played[job.prompt] <= 1, case
    assert all(hits[each] for each in ("create_session", "upload_file", "create_prompt", "stop_session")), hits


def was_submitted(job):
    return any(
        request.operation == "create_prompt" and request.status == 202 and job.prompt in str(request.json)
        for request in job.server.received()
    )


@pytest.mark.parametrize("together", ["gather", "group"])
def test_one_failure_among_many_jobs_stops_them_all(server, agent, make_loop, together):
    agent.script = [gate := Gate()]
    options = {"api_key": server.api_key, "base_url": server.base_url, "clock": FastClock(40)}
    sessions = AsyncBeeuni(**options).project(server.project_id).sessions

    async def job(fails):
        async with sessions.create() as session:
            if fails:
                await asyncio.to_thread(gate.wait_until_reached)
                raise ZeroDivisionError
            await session.run("Go")

    async def main():
        jobs = [job(fails) for fails in (False, False, True)]
        if together == "gather":
            await asyncio.gather(*jobs)
        async with asyncio.TaskGroup() as group:
            for each in jobs:
                group.create_task(each)

    with pytest.raises((ZeroDivisionError, ExceptionGroup)), asyncio.Runner(loop_factory=make_loop) as runner:
        runner.run(main())
    with Beeuni(**options) as client:
        assert [info.status for info in client.project(server.project_id).sessions.list()] == ["stopped"] * 3


IMPATIENT = {
    "sync": """
with beeuni.Beeuni() as client:
    sessions = client.project(project).sessions
    with sessions.create(), sessions.create() as s:
        s.run("Go")
""",
    "async": """
async def main():
    async with beeuni.AsyncBeeuni() as client:
        sessions = client.project(project).sessions
        async with sessions.create(), sessions.create() as s:
            await s.run("Go")
with asyncio.Runner(loop_factory=importlib.import_module(sys.argv[2]).new_event_loop) as runner:
    runner.run(main())
""",
}


def test_a_second_ctrl_c_leaves_at_once_and_names_the_sessions(server, agent, flavour, pytestconfig, monkeypatch):
    agent.script = [running := Gate()]
    server.faults.delay("stop_session", stopping := Gate(), times=None)
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    monkeypatch.setenv("BEEUNI_API_KEY", server.api_key)
    program = "import asyncio, importlib, sys, beeuni\nproject = sys.argv[1]\n" + IMPATIENT[flavour]
    command = [sys.executable, "-c", program, server.project_id, pytestconfig.getoption("loop")]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            for gate in running, stopping:
                gate.wait_until_reached()
                process.send_signal(signal.SIGINT)
            err = process.communicate(timeout=25)[1]  # a request that waited would take 30 s to time out
        finally:
            process.kill()
    created = [request.json["session_id"] for request in server.received("create_session")]
    assert [f"session {each} may still be running" in err for each in created] == [True, True]
    assert (process.returncode, len(server.received("stop_session"))) == (-signal.SIGINT, 1)


def test_ctrl_c_while_a_thread_starts_leaves_nothing_running(server, monkeypatch):
    def start_and_interrupt(thread):
        start(thread)
        if thread.name == "beeuni" and threading.current_thread() is threading.main_thread():
            started.append(thread)
            if len(started) == fatal:
                raise KeyboardInterrupt

    start = threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", start_and_interrupt)
    for fatal in count(1):
        started, is_whole = [], False
        with (
            suppress(KeyboardInterrupt),
            Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
            client.project(server.project_id).sessions.create() as session,
        ):
            is_whole = bool(session.run("Go", files=[FILE]).text)
        eventually(lambda started=started: not any(thread.is_alive() for thread in started))
        assert len(server.received("stop_session")) == fatal
        if is_whole:
            break
    assert fatal > 2
