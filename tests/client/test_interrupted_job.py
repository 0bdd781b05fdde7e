"""A job that is interrupted at any request, in any way, leaves nothing running or asking, and loses no answer."""

import asyncio
import os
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
import httpx
import pytest

from beeuni import AsyncBeeuni, Beeuni, BeeuniError
from beeuni.testing import FastClock, Gate, Say, Tool
from support.files import eventually

FILE = "data.csv", b"a,b"
WAYS = [("sync", way) for way in ("error", "ctrl-c", "close")]
WAYS += [("async", way) for way in ("error", "ctrl-c", "close", "cancel", "anyio", "end of run")]
POINTS_OF_A_VISIT = int(os.environ.get("INTERRUPTS", "2"))
"""At how many of its requests each kind of visit is interrupted. Set it to 99 for all of them."""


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

    def work(self, client):
        with client.project(self.server.project_id).sessions.create(**self.naming) as session:
            session.files.upload(FILE)
            self.note(session.run(self.prompt, files=[FILE], idempotency_key=self.key))

    async def async_work(self, client):
        async with client.project(self.server.project_id).sessions.create(**self.naming) as session:
            await session.files.upload(FILE)
            self.note(await session.run(self.prompt, files=[FILE], idempotency_key=self.key))

    def run_sync(self):
        with Beeuni(**self.options) as client:
            self.interrupt = client.close if self.way == "close" else self.interrupt
            try:
                self.work(client)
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
                    await self.async_work(client)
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


@pytest.mark.parametrize(("flavour", "way"), WAYS)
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


class Visit(Job):
    """Run a turn with a budget in someone's session, and cancel it at its ask or leave it after approving that."""

    def __init__(self, rig, make_loop, way, *, cancels):
        super().__init__(rig.server, make_loop, way, None)
        self.options["clock"] = FastClock(2 if rig.is_real else 10)
        self.ids = rig.session.project_id, rig.session.session_id
        self.terms = {"max_cost": 5, "on_permission": "wait" if cancels else "once"}
        self.cancels = cancels
        self.never = Gate()
        rig.plan(self.prompt, [Tool("bash", {"command": f"touch {self.prompt}"}, ask=True), self.never])

    def is_far_enough(self, event):
        if self.cancels:
            return event.type == "permission"
        return event.type == "tool" and event.part.state.status == "completed"

    def work(self, client):
        with client.session(*self.ids) as session, session.run_stream(self.prompt, **self.terms) as turn:
            next(filter(self.is_far_enough, turn))
            if self.cancels:
                turn.abort()

    async def async_work(self, client):
        async with client.session(*self.ids) as session, session.run_stream(self.prompt, **self.terms) as turn:
            while not self.is_far_enough(await anext(turn)):
                pass
            if self.cancels:
                await turn.abort()


def what_is_left(rig):
    """Ask the runtime without the SDK, which would close what it meets."""
    if rig.session.get().status == "stopped":
        return "off"
    url, headers = rig.session.ensure_ready().runtime_url, {"authorization": f"Bearer {rig.server.api_key}"}
    is_busy, asks = (httpx.get(url + path, headers=headers).json() for path in ("/session/status", "/permission"))
    if asks:
        return "a turn at its ask" if is_busy else "an ask of no turn"
    return "a turn at work" if is_busy or rig.session.prompts.list() else "idle"


@pytest.mark.parametrize(
    ("rig", "flavour", "way"),
    [("scripted", *way) for way in WAYS] + [("opencode", "sync", "ctrl-c"), ("opencode", "async", "cancel")],
    indirect=["rig", "flavour"],
)
def test_a_visit_keeps_its_budget_and_leaves_the_sandbox_as_it_was(rig, make_loop, flavour, way, request):
    if (flavour, way) == ("sync", "ctrl-c"):
        request.getfixturevalue("sockets_left_by_ctrl_c")
    chance, server, session, hits = random.Random(f"{rig.is_real} {flavour} {way}"), rig.server, rig.session, 0

    def play(way, is_off, cancels, point=None):
        session.stop() if is_off else session.ensure_ready()
        job, start, was_hit = Visit(rig, make_loop, way, cancels=cancels), len(server.received()), True
        if point and way != "error":
            server.faults.delay(point[0], gate := Gate(), skip=point[1], after=chance.random() < 0.6)
            was_hit = job.run(flavour, gate)
        else:
            if point:
                server.faults.fail(point[0], 503, skip=point[1], after=chance.random() < 0.6)
            job.run(flavour)
        sent = [each.operation for each in server.received()[start:]]
        left = what_is_left(rig)
        if left == "a turn at its ask" and point:  # where it spends nothing, and its sender may want to answer
            session.abort()
            left, is_off = what_is_left(rig), False
        assert left == ("off" if is_off else "idle"), (is_off, cancels, point, sent)
        assert not (cancels and (server.workspace(session.session_id) / job.prompt).exists())
        job.never.open()
        return [(operation, sent[:index].count(operation)) for index, operation in enumerate(sent)], was_hit

    for is_off, cancels in (True, False), (False, True), (False, False):
        points, _ = play(None, is_off, cancels)
        for point in chance.sample(points, min(POINTS_OF_A_VISIT, len(points))):
            hits += play(way, is_off, cancels, point)[1]
    assert hits >= 2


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
