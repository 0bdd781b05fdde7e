"""A sandbox is left as it was found."""

import os
import subprocess
import sys

import pytest

from beeuni import ApiError
from beeuni.testing import Gate, Say, Tool
from support.files import eventually
from support.turns import error_of

CALLS = {
    "run": lambda session, folder: session.run("Go"),
    "run with a key": lambda session, folder: session.run("Go", idempotency_key="k"),
    "history": lambda session, folder: session.history(),
    "todos": lambda session, folder: session.todos(),
    "exec": lambda session, folder: session.exec("true"),
    "a file": lambda session, folder: session.files.upload(("a.txt", b"a")),
    "a folder": lambda session, folder: session.files.download_dir(".", folder / "copy"),
}


@pytest.fixture
def after_block(project):
    with project.sessions.create() as session:
        session.run("First")
    return session


@pytest.fixture
def found_off(client, after_block):
    return client.session(after_block.project_id, after_block.session_id)


def stops(server):
    return [sent.status for sent in server.received("stop_session")].count(200)


@pytest.mark.parametrize("call", CALLS)
def test_a_call_after_the_block_stops_it_as_it_returns(after_block, server, tmp_path, call):
    CALLS[call](after_block, tmp_path)
    assert (after_block.get().status, stops(server)) == ("stopped", 2)


def test_so_does_one_that_fails(after_block):
    with pytest.raises(ApiError):
        after_block.files.read_blob("missing")
    assert after_block.get().status == "stopped"


def test_and_one_that_begins_during_that_stop(after_block, server, background):
    server.faults.delay("stop_session", stopping := Gate(), after=True)
    first = background(after_block.history)
    stopping.wait_until_reached()
    second = background(after_block.history)
    with pytest.raises(TimeoutError):
        second.result(0.2)
    stopping.open()
    assert second.result() == first.result()
    assert (after_block.get().status, stops(server)) == ("stopped", 3)


def test_a_stream_keeps_it_awake_until_its_own_block_ends(after_block):
    with after_block.stream():
        after_block.history()
        assert after_block.get().status == "running"
    assert after_block.get().status == "stopped"


def test_a_block_stops_it_once_at_its_end(found_off, server):
    with found_off:
        found_off.run("Go")
        found_off.exec("true")
        assert found_off.get().status == "running"
    assert (found_off.get().status, stops(server)) == ("stopped", 2)


def test_a_block_that_found_it_running_stops_nothing(client, session):
    session.ensure_ready()
    with client.session(session.project_id, session.session_id) as other:
        other.run("Go")
    assert session.get().status == "running"


def test_a_handle_that_was_never_in_a_block_stops_nothing(found_off):
    found_off.history()
    assert found_off.get().status == "running"


@pytest.mark.parametrize("call", ["start", "ensure_ready"])
@pytest.mark.parametrize("is_woken_first", [False, True])
def test_a_call_that_is_meant_to_start_it_leaves_it_running(found_off, call, is_woken_first):
    with found_off:
        if is_woken_first:
            found_off.history()
        getattr(found_off, call)()
        found_off.history()
    assert found_off.get().status == "running"


def test_a_turn_under_way_keeps_it_running(after_block, agent):
    agent.script = [gate := Gate(), Say("Late.")]
    receipt = after_block.send("Go")
    gate.open()
    assert after_block.wait(receipt).text == "Late."


def test_a_turn_that_begins_during_the_search_for_commands_is_not_stopped(session, connect, server, agent, background):
    agent.script = [running := Gate(), Say("Done.")]
    session.ensure_ready()
    server.faults.delay("exec_command", searching := Gate())
    stopping = background(session.stop, unless_busy=True)
    searching.wait_until_reached()
    receipt = connect().session(session.project_id, session.session_id).send("go")
    running.wait_until_reached()
    searching.open()
    stopping.result(10)
    running.open()
    assert (server.received("stop_session"), session.wait(receipt).text) == ([], "Done.")


def test_another_clients_command_keeps_it_running(found_off, connect, server, background):
    other = connect().session(found_off.project_id, found_off.session_id)
    folder = server.workspace(found_off.session_id)
    with found_off:
        found_off.history()
        command = background(other.exec, "touch begun; until [ -e may-end ]; do sleep 0.02; done; echo whole")
        eventually((folder / "begun").exists)
    assert other.stop(unless_busy=True) is False
    (folder / "may-end").touch()
    assert command.result().stdout == "whole\n"
    assert other.stop(unless_busy=True) is True


def test_closing_the_client_stops_it(connect, after_block):
    client = connect()
    session = client.session(after_block.project_id, after_block.session_id).__enter__()
    session.history()
    client.close()
    assert after_block.get().status == "stopped"


LEFT_IN_A_DAEMON_THREAD = {
    "sync": """
def job():
    with beeuni.Beeuni().project(sys.argv[1]).sessions.create() as session, session.run_stream("Go") as turn:
        for _ in turn.text_stream:
            begun.set()
""",
    "async": """
async def work():
    async with beeuni.AsyncBeeuni().project(sys.argv[1]).sessions.create() as session:
        async with session.run_stream("Go") as turn:
            async for _ in turn.text_stream:
                begun.set()
def job():
    asyncio.run(work())
""",
}


def test_a_block_that_is_open_when_python_exits_is_stopped_or_named(server, agent, project, flavour):
    agent.script = [Say("Working ", Gate())]
    program = (
        "import asyncio, sys, threading, beeuni\nbegun = threading.Event()"
        + LEFT_IN_A_DAEMON_THREAD[flavour]
        + "threading.Thread(target=job, daemon=True).start()\nbegun.wait(30)"
    )
    env = os.environ | {"BEEUNI_API_URL": server.base_url, "BEEUNI_API_KEY": server.api_key}
    done = subprocess.run([sys.executable, "-c", program, server.project_id], env=env, capture_output=True, text=True)
    (info,) = project.sessions.list()
    is_named = f"session {info.session_id} may still be running" in done.stderr
    assert (done.returncode, "Exception" in done.stderr) == (0, False)
    assert (info.status, is_named) == (("stopped", False) if flavour == "sync" else ("running", True))


@pytest.mark.parametrize("harness", ["opencode", "pi"])
@pytest.mark.parametrize("call", ["abort", "answer"])
def test_a_sandbox_that_stopped_unseen_is_not_woken(project, server, agent, harness, call):
    server.values.harness, agent.script = harness, [Tool("bash", {"command": "make"}, ask=True)]
    session = project.sessions.create()
    (ask,) = error_of(session.run, "Go").permissions
    server.faults.stop_as_idle(session.session_id)
    assert not (session.abort() if call == "abort" else session.answer_permission(ask.id, "once"))
    assert session.get().status == "stopped"
