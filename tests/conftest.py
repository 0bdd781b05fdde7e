"""Fixtures. A test that takes `client`, `project`, `session` or `rig` runs on both clients, over real sockets."""

import gc
import importlib
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from contract import enforcing
from hypothesis import settings

from beeuni import AsyncBeeuni, Beeuni
from beeuni._core.http import token_waits
from beeuni.testing import FastClock, Gate, LocalServer, OpenCodeAgent, ScriptedAgent
from support import model, opencode, pi
from support.blocking import Blocking, running_loop

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--loop", default="asyncio", choices=["asyncio", "uvloop"], help="the async client's event loop")


def pytest_itemcollected(item):
    chosen = item.callspec.params if hasattr(item, "callspec") else {}
    if (chosen.get("rig"), chosen.get("flavour")) == ("opencode", "async"):
        item.add_marker("async_on_opencode")


def pytest_collection_finish():
    gc.freeze()  # so that no later collection walks all the tests and their modules


@pytest.fixture(scope="session")
def make_loop(pytestconfig):
    return importlib.import_module(pytestconfig.getoption("loop")).new_event_loop


@pytest.fixture(autouse=True)
def no_settings_from_the_shell(monkeypatch):
    for name in os.environ:
        if name.startswith("BEEUNI_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_token_waits_from_earlier_tests():
    """Their sum would add rounding errors to the times of an injected clock."""
    token_waits._total.set(0.0)


@pytest.fixture(params=["sync", "async"])
def flavour(request):
    return request.param


@pytest.fixture
def make_client(flavour, make_loop):
    """Takes a client's arguments. The async client comes behind a blocking face."""
    with ExitStack() as stack:
        loop = stack.enter_context(running_loop(make_loop)) if flavour == "async" else None
        yield lambda **options: stack.enter_context(
            Blocking(AsyncBeeuni(**options), loop) if loop else Beeuni(**options)
        )


@pytest.fixture
def agent():
    return ScriptedAgent()


@pytest.fixture
def server(agent):
    with enforcing() as record, LocalServer(agent, on_exchange=record) as server:
        server.values.keep_pace_with(FastClock(10))
        yield server


@pytest.fixture
def connect(server, make_client):
    """Makes clients of `server`, whose own waits pass ten times as fast unless a `clock` is given."""
    return lambda **options: make_client(
        **{"api_key": server.api_key, "base_url": server.base_url, "clock": FastClock(10), **options}
    )


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def project(client, server):
    return client.project(server.project_id)


@pytest.fixture
def session(project):
    return project.sessions.create()


@pytest.fixture
def sockets_left_by_ctrl_c(monkeypatch):
    """Ctrl-C can land between any two lines of blocking code, as between opening a socket and keeping it."""
    opened, initialise = [], socket.socket.__init__

    def remember(self, *arguments, **options):
        if threading.current_thread() is threading.main_thread() or threading.current_thread().name == "beeuni":
            opened.append(self)
        initialise(self, *arguments, **options)

    monkeypatch.setattr(socket.socket, "__init__", remember)
    yield
    for each in opened:
        socket.SocketType.close(each)


@pytest.fixture
def background():
    """Starts a call in another thread, and returns its future."""
    pool = ThreadPoolExecutor(200)
    yield pool.submit
    pool.shutdown(wait=False)


@pytest.fixture(scope="session")
def real_opencode(tmp_path_factory):
    binary, scripted_model = opencode.require_binary(), model.Model()
    with model.serving(scripted_model) as url:
        # The most lenient config that a user could have, which the server's safeguards must outrank.
        lenient = {"bash": "allow", "*": "allow"}
        env = opencode.offline_environment(tmp_path_factory.mktemp("home"), url, permission=lenient)
        agent, workspaces = OpenCodeAgent(binary, env=env), tmp_path_factory.mktemp("workspaces")
        with enforcing() as record, LocalServer(agent, workspaces=workspaces, on_exchange=record) as server:
            yield server, scripted_model


@pytest.fixture(scope="session")
def pi_home(tmp_path_factory):
    """The real pi's settings, and the scripted model that they name."""
    pi.require_command()
    home, scripted_model = tmp_path_factory.mktemp("pi"), model.Model()
    with model.serving(scripted_model) as url:
        pi.write_home(home, url)
        yield home, scripted_model


@pytest.fixture
def real_pi(pi_home, tmp_path):
    home, scripted_model = pi_home
    agent = pi.PiAgent(home)
    with enforcing() as record, LocalServer(agent, workspaces=tmp_path / "workspaces", on_exchange=record) as server:
        server.values.harness, server.values.pi_compacts = "pi", True
        yield server, scripted_model, agent


class Rig:
    """A server on either agent. `plan(prompt, steps)` says what the agent does with prompts that hold `prompt`."""

    def __init__(self, server, plan, client, is_real):
        self.server, self.plan, self.client, self.is_real = server, plan, client, is_real
        self.faults, self.harness = server.faults, server.values.harness
        self.is_newer = server.values.newer_server
        self.time_to_abort = [Gate()] if self.is_newer else []
        """There an ask is refused before the abort, and a model that takes no time would act in between."""
        self.project = client.project(server.project_id)
        self.session = self.project.sessions.create()

    def prompts_sent(self):
        """The prompts that this session's inbox took as new."""
        posts = self.server.received("create_prompt")
        return [post for post in posts if post.status == 202 and self.session.session_id in post.path]


@pytest.fixture(params=["scripted", "pi", "newer", "opencode"])
def rig(request, make_client):
    """A test can also ask for the values `"real pi"` and `"real pi, newer"`, with `support.turns.on`."""
    is_real = request.param == "opencode" or request.param.startswith("real pi")
    if is_real:
        server, scripted_model, *_ = request.getfixturevalue("real_pi" if "pi" in request.param else "real_opencode")
        scripted_model.plans.clear()
        plan = scripted_model.plan
    else:
        plans = {}
        server, plan, agent = request.getfixturevalue("server"), plans.__setitem__, request.getfixturevalue("agent")
        agent.script = lambda prompt: plans[max((key for key in plans if key in prompt.text), key=len)]
        agent.agents, agent.models = ["build"], ["rig/scripted"]
        server.values.harness = "pi" if request.param == "pi" else "opencode"
    server.values.newer_server = "newer" in request.param
    # The real runtime takes real time, which the SDK's allowances must still cover.
    clock = FastClock(2 if is_real else 10)
    server.values.keep_pace_with(clock)
    client = make_client(api_key=server.api_key, base_url=server.base_url, clock=clock)
    rig = Rig(server, plan, client, is_real)
    yield rig
    server.faults.clear()
    make_client(api_key=server.api_key, base_url=server.base_url).session(
        server.project_id, rig.session.session_id
    ).stop()
