"""The SDK as a citizen of the Python process. Scripts run with warnings as errors, and must print none."""

import asyncio
import gc
import os
import signal
import subprocess
import sys
import textwrap
import tracemalloc

import pytest

from beeuni import AsyncBeeuni, Beeuni, Clock
from beeuni.testing import Gate, Say
from support.files import eventually

PRELUDE = """
import asyncio, os, sys, threading
from beeuni import AsyncBeeuni, Beeuni
PROJECT = os.environ["BEEUNI_PROJECT_ID"]
def sockets():
    links = (os.path.realpath(f"/proc/self/fd/{fd}") for fd in os.listdir("/proc/self/fd"))
    return sum("socket:" in link for link in links)
"""
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="counts sockets in /proc")


@pytest.fixture
def start(server):
    settings = {
        "BEEUNI_API_KEY": server.api_key,
        "BEEUNI_API_URL": server.base_url,
        "BEEUNI_PROJECT_ID": server.project_id,
    }
    return lambda script, before="": subprocess.Popen(
        [sys.executable, "-W", "error", "-c", before + PRELUDE + textwrap.dedent(script)],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    output, errors = process.communicate(timeout=60)
    assert (errors, process.returncode) == ("", 0)
    return output.split()


def test_one_client_serves_many_turns_at_once(project, agent, background):
    agent.script = lambda prompt: [Say(prompt.text)]
    sessions = [project.sessions.create() for _ in range(8)]
    answers = [background(sessions[number % 8].run, str(number)) for number in range(24)]
    assert [answer.result().text for answer in answers] == [str(number) for number in range(24)]


def test_the_blocking_client_works_inside_a_running_loop(server):
    async def main():
        with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
            return client.project(server.project_id).sessions.create().run("hi").text

    assert asyncio.run(main()).endswith("hi")


@LINUX
def test_one_async_client_serves_several_event_loops(start):
    script = """
        client = AsyncBeeuni()
        session = asyncio.run(client.project(PROJECT).sessions.create())
        threads = [threading.Thread(target=lambda: asyncio.run(session.run("hi"))) for _ in range(2)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        print(asyncio.run(session.run("last")).text[-4:], sockets())
    """
    assert finish(start(script)) == ["last", "0"]


@LINUX
@pytest.mark.parametrize("run", ["Beeuni()", "AsyncBeeuni()"])
def test_a_forked_child_leaves_its_parents_connections_alone(start, run):
    script = f"""
        client, loop = {run}, asyncio.new_event_loop()
        wait = lambda run, value: run(value) if asyncio.iscoroutine(value) else value
        wait(loop.run_until_complete, client.projects.list())
        before = sockets()
        if os.fork() == 0:
            async def child():
                value = client.projects.list()
                await value if asyncio.iscoroutine(value) else None
                print(sockets() > before + 2, flush=True)
                value = client.close()
                await value if value else None
            asyncio.run(child())
            os._exit(0)
        os.wait()
        wait(loop.run_until_complete, client.projects.list())
        print(sockets() == before)
        wait(loop.run_until_complete, client.close())
        loop.close()
    """
    assert finish(start(script)) == ["True", "True"]


def test_an_error_crosses_a_process_pool(start, server):
    server.faults.fail("list_projects", 429, body={"code": "slow_down"})
    script = """
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor
        def work():
            Beeuni().projects.list()
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            error = pool.submit(work).exception()
        print(type(error).__name__, error.status, error.code, bool(error.request_id), error.response)
    """
    assert finish(start(script)) == ["RateLimitError", "429", "slow_down", "True", "None"]


@LINUX
def test_an_early_break_leaves_no_socket_or_thread(start, agent):
    agent.script = [Say("Half", Gate())]
    script = """
        with Beeuni() as client, client.project(PROJECT).sessions.create() as session:
            with session.stream() as events, session.run_stream("go") as turn:
                for text in turn.text_stream: break
                for event in events: break
            print(threading.active_count())
        async def main():
            before = sockets()
            async with AsyncBeeuni() as client, client.project(PROJECT).sessions.create() as session:
                async with session.stream() as events, session.run_stream("go") as turn:
                    async for text in turn.text_stream: break
                    async for event in events: break
            await asyncio.sleep(0)
            print(len(asyncio.all_tasks()), sockets() - before)
        print(sockets())
        asyncio.run(main())
    """
    assert finish(start(script)) == ["1", "0", "1", "0"]


@LINUX
def test_a_stream_that_never_gets_its_headers_leaves_no_thread(start, server):
    server.faults.stall("stream_events")
    script = """
        from beeuni.testing import FastClock
        with Beeuni(clock=FastClock(5)) as client:
            client.project(PROJECT).sessions.create().run("go")
        print(threading.active_count(), sockets())
    """
    assert finish(start(script)) == ["1", "0"]


def test_importing_loads_no_model_and_no_async_client(start):
    script = """
        for name in [name for name in sys.modules if name.startswith("beeuni")]:
            del sys.modules[name]
        from beeuni import Beeuni
        print(*(name for name in sys.modules if name.startswith(("beeuni_client.models.", "beeuni._async"))))
    """
    assert finish(start(script)) == []


@pytest.mark.parametrize(
    "script",
    [
        'Beeuni().project(PROJECT).sessions.create().run_stream("go").__enter__()',
        """
        async def main():
            session = await AsyncBeeuni().project(PROJECT).sessions.create()
            await session.run_stream("go").__aenter__()
        asyncio.run(main())
        """,
    ],
    ids=["sync", "async"],
)
def test_exit_with_everything_open_is_quiet(start, agent, script):
    agent.script = [Gate()]
    assert finish(start(script)) == []


@pytest.mark.parametrize(
    "script",
    [
        """
        def main():
            with Beeuni() as client, client.project(PROJECT).sessions.create() as session:
                session.run("go")
        """,
        """
        async def work():
            async with AsyncBeeuni() as client, client.project(PROJECT).sessions.create() as session:
                await session.run("go")
        main = lambda: asyncio.run(work())
        """,
    ],
    ids=["sync", "async"],
)
@pytest.mark.parametrize("moment", ["start_session", "create_prompt", "get_statuses"])
def test_ctrl_c_stays_itself_and_stops_the_sandbox(start, server, agent, script, moment):
    gate, agent.script = Gate(), [Gate()]
    server.faults.delay(moment, gate, after=True)
    catch = "\ntry: main()\nexcept KeyboardInterrupt: print('interrupted', threading.active_count())"
    process = start(textwrap.dedent(script) + catch)
    gate.wait_until_reached()
    process.send_signal(signal.SIGINT)
    assert finish(process) == ["interrupted", "1"]
    assert [exchange.status for exchange in server.received("stop_session")] == [200]


@LINUX
def test_cancelling_at_any_await_leaks_nothing(start):
    script = """
        from beeuni.testing import FastClock
        async def main():
            before, turns = sockets(), 0
            async with AsyncBeeuni(clock=FastClock(1000)) as client:
                session = await client.project(PROJECT).sessions.create()
                while True:
                    turns += 1
                    task = asyncio.create_task(client.session(PROJECT, session.session_id).run("go"))
                    for _ in range(turns):
                        await asyncio.sleep(0.0005 if turns > 40 else 0)
                    if task.done():
                        break
                    for _ in range(1 + turns % 3):
                        task.cancel()
                        await asyncio.sleep(0)
                    await asyncio.wait([task])
                    assert task.cancelled() or task.result()
                task.result()
            print(turns > 40, len(asyncio.all_tasks()), sockets() - before)
        asyncio.run(main())
    """
    assert finish(start(script)) == ["True", "1", "0"]


@LINUX
def test_a_stream_that_is_cancelled_as_it_opens_is_closed(start):
    script = """
        async def main():
            async with AsyncBeeuni() as client:
                session = await client.project(PROJECT).sessions.create()
                await session.ensure_ready()
                before = sockets()
                for turns in range(150):
                    task = asyncio.create_task(session.stream().__aenter__())
                    for _ in range(turns):
                        await asyncio.sleep(0)
                    task.cancel()
                    await asyncio.wait([task])
                    if not task.cancelled():
                        await task.result().__aexit__()
                print(sockets() - before)
        asyncio.run(main())
    """
    assert finish(start(script)) == ["0"]


def test_a_slow_consumer_costs_bounded_memory(connect, server, session):
    session = connect(clock=Clock()).session(session.project_id, session.session_id)
    event = {"type": "test.big", "properties": "x" * 10_000}
    with session.stream(coalesce=False) as events:
        tracemalloc.start()
        try:
            server.faults.emit(session.session_id, *[event] * 2000)
            session.get()
            gc.collect()
            held = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/sseclient/*")])
        finally:
            tracemalloc.stop()
        assert 0 < sum(trace.size for trace in held.traces) < 2**20
        assert sum(next(events).type == "test.big" for _ in range(2001)) == 2000


def test_a_turn_or_stream_that_was_not_entered_says_so(session):
    for call in (session.run_stream("go").result, lambda: list(session.stream())):
        with pytest.raises(RuntimeError, match="enter the"):
            call()


def test_the_async_client_awaits_only_what_makes_a_request(server):
    async def main():
        async with AsyncBeeuni(api_key=server.api_key, base_url=server.base_url).with_options(timeout=5) as client:
            sessions = client.project(server.project_id).sessions
            first, _ = await asyncio.gather(sessions.create(), asyncio.create_task(sessions.create()))
            async with await sessions.create() as session, first.stream() as events:
                await events.close()
                assert [event async for event in events] == []
            return (await session.get()).status

    assert asyncio.run(main()) == "stopped"


def test_under_eventlet_a_block_stops_its_sandbox(start, server):
    script = """
        with Beeuni() as client, client.project(PROJECT).sessions.create() as session:
            print(session.run("hi").text[-2:])
            eventlet.sleep(0.1)  # so that the stream is in a read
    """
    patch = "import warnings; warnings.simplefilter('ignore'); import eventlet; eventlet.monkey_patch()"
    process = start(script, before=patch)
    assert (process.communicate(timeout=60)[0], process.returncode) == ("hi\n", 0)  # eventlet logs errors of its own
    assert [exchange.status for exchange in server.received("stop_session")] == [200]


def test_under_httpx2_a_signed_url_is_not_logged(start, server):
    script = """
        import logging
        logging.basicConfig(stream=sys.stdout, level=logging.INFO)
        with Beeuni() as client:
            client.project(PROJECT).sessions.create().run("hi", files=[("a", b"a")])
    """
    log = " ".join(finish(start(script, before="import httpx2; httpx2.alias_httpx()")))
    assert ("INFO:httpx2:HTTP Request: PUT" in log, "token=" in log) == (True, False)


def test_trio_is_refused_by_name(start, server):
    script = """
        import trio
        async def enter():
            async with AsyncBeeuni(): pass
        session = AsyncBeeuni().session(PROJECT, "s")
        async def create(): await AsyncBeeuni().project(PROJECT).sessions.create()
        for call in enter, create, session.get, lambda: session.run("hi"), lambda: session.exec("ls"):
            try: trio.run(call)
            except RuntimeError as error: print("on trio" in str(error))
    """
    assert (finish(start(script)), server.received()) == (["True"] * 5, [])


@LINUX
@pytest.mark.parametrize("client", ["Beeuni", "AsyncBeeuni"])
def test_more_turns_than_file_descriptors_all_finish(start, server, agent, client):
    gate = Gate()
    agent.script = [gate, Say("Done.")]
    script = f"""
        import resource
        from concurrent.futures import ThreadPoolExecutor
        from beeuni.testing import FastClock
        client = {client}(clock=FastClock(4))
        def job(_):
            return client.project(PROJECT).sessions.create().run("go")
        async def task():
            return await (await client.project(PROJECT).sessions.create()).run("go")
        async def tasks():
            return await asyncio.gather(*(task() for _ in range(40)))
        threads = ThreadPoolExecutor(40)
        resource.setrlimit(resource.RLIMIT_NOFILE, (36, 36))
        results = threads.map(job, range(40)) if isinstance(client, Beeuni) else asyncio.run(tasks())
        print(*(result.text for result in results))
    """
    process = start(script)
    eventually(lambda: len(server.received("create_prompt")) == 40 or process.poll() is not None)
    gate.open()
    assert finish(process) == ["Done."] * 40


def test_a_forked_process_on_macos_does_not_ask_the_system_for_proxies(start):
    script = """
        import urllib.request
        urllib.request.getproxies = lambda: print("asked", flush=True) or {}
        def turn():
            with Beeuni() as client:
                client.project(PROJECT).sessions.create().run("hi")
        turn()
        sys.platform = "darwin"
        if os.fork() == 0:
            turn()
            print("child", flush=True)
            os._exit(0)
        os.wait()
    """
    assert finish(start(script)) == ["asked", "child"]


@pytest.mark.parametrize("wait", ["Signal().wait", "Wakeup().wait", "Semaphore(0).acquire", "Worker(never).join"])
def test_as_on_windows_a_ctrl_c_that_wakes_no_lock_still_ends_a_wait(start, wait):
    script = f"""
        import _thread
        from beeuni._concurrency import threads
        threads.LONGEST_WAIT, never = 0.01, threading.Event().wait
        print(bool(threads.{wait}(0.03)))
        try:
            threading.Timer(0.05, _thread.interrupt_main).start()  # which sends no signal
            threads.{wait}()
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert finish(start(script)) == ["False", "interrupted"]


def test_a_stream_goes_on_in_the_next_event_loop(server):
    client = AsyncBeeuni(api_key=server.api_key, base_url=server.base_url)
    events = asyncio.run(client.project(server.project_id).sessions.create()).stream()

    async def read():
        return [(await anext(events)).type for _ in range(2)]

    asyncio.run(events.__aenter__())
    assert asyncio.run(read()) == ["server.connected", "stream.gap"]


@LINUX
@pytest.mark.parametrize("http_client", ["None", "httpx.Client()"])
def test_near_the_limit_on_descriptors_nothing_is_left_to_load(start, http_client):
    script = f"""
        import httpx, resource
        client = Beeuni(http_client={http_client})
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
        held = [os.open(os.devnull, os.O_RDONLY) for _ in range(50)]
        client.projects.list()
        loaded = set(sys.modules)
        with client.project(PROJECT).sessions.create() as session:
            session.run("hi", files=[("a.txt", b"a")])
        print(*set(sys.modules) - loaded, flush=True)
        os._exit(0)
    """
    assert finish(start(script)) == []
