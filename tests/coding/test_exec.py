"""`session.exec` runs a command once, in a real bash, whatever happens to its requests."""

import asyncio
import os
import pickle
import time
from pathlib import Path

import httpx
import pytest

from beeuni import ApiError, AsyncBeeuni, ExecError, ExecResult
from beeuni._core.workspace import job
from beeuni.testing import Gate, Say

# A child that ignores SIGTERM, and holds a pipe open for as long as it lives.
STUBBORN = "(trap '' TERM; exec 3>alive; sleep 100) & echo started; wait"


@pytest.fixture
def child(workspace):
    """Tells whether the child of `STUBBORN` lives."""
    os.mkfifo(workspace / "alive")
    with open(os.open(workspace / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        yield lambda: pipe.read(1) is None


def until(condition):
    while not condition():
        time.sleep(0.01)


def test_a_quick_command_takes_one_request(session, server, workspace):
    before = len(server.received())
    assert session.exec("cat; echo é; printf 'a\\377' >&2; exit 7") == ExecResult(7, "é\n", "a\ufffd", truncated=False)
    assert len(server.received()) == before + 1
    assert session.exec("kill -KILL $$").exit_code == 137
    assert session.exec(["no-such-program"]).exit_code == 127


def test_output_that_names_its_stream_replaces_none(session):
    result = session.exec("echo a; echo b >/dev/stdout; echo c >&2; echo d | tee /dev/stderr")
    assert (result.stdout, result.stderr) == ("a\nb\nd\n", "c\nd\n")


def test_arguments_folders_and_variables_stay_text(session, workspace):
    words = ["$(touch x)", "a'b\"c", "", " ", "*", "one\ntwo", "-n", "é\\"]
    assert session.exec(["printf", "%s|", *words, Path("p")]).stdout == "|".join([*words, "p|"])
    (folder := workspace / "-a $(b)").mkdir()
    env = {"A": words[0], "UID": "", "B.C": words[1]}
    for cwd in folder.name, f"/workspace/{folder.name}":
        assert Path(session.exec("pwd", cwd=cwd).stdout.strip()).samefile(folder)
    seen = session.exec(["env"], env=env).stdout.splitlines()
    assert {f"{name}={value}" for name, value in env.items()} <= set(seen)
    assert not [line for line in seen if line.startswith("BEEUNI_")]
    with pytest.raises(ExecError, match="cwd is no folder") as raised:
        session.exec("touch x", cwd="missing")
    assert (raised.value.code, (workspace / "x").exists()) == ("NOT_STARTED", False)


def test_check_raises_with_the_result(session):
    with pytest.raises(ExecError, match="exited with 3: 'why'") as raised:
        session.exec("echo why >&2; exit 3", check=True)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.code, copy.result) == ("FAILED", ExecResult(3, "", "why\n", truncated=False))


def test_long_output_keeps_its_end_and_endless_output_is_ended(session, monkeypatch):
    result = session.exec("yes | head -c 3000000; echo last; echo short >&2")
    assert (len(result.stdout), result.stdout[-7:], result.stderr) == (2_000_000, "y\nlast\n", "short\n")
    assert result.truncated
    monkeypatch.setattr(job, "MOST_OUTPUT_KIB", 1)
    with pytest.raises(ExecError) as raised:
        session.exec("seq 2000; sleep 100")
    assert raised.value.code == "OUTPUT_LIMIT"


def test_it_runs_once_through_lost_replies_and_a_move(session, server, workspace):
    server.faults.drop("exec_command", after=True, times=2)
    assert session.exec("echo x >> runs; cat runs").stdout == "x\n"
    server.faults.move_runtime(session.session_id)
    assert session.exec("echo y >> runs; cat runs").stdout == "x\ny\n"


def test_an_error_is_retryable_only_if_the_command_cannot_have_run(session, server, workspace, monkeypatch):
    monkeypatch.setattr(job, "PATIENCE", 1)
    server.faults.fail("get_session", 503, times=None)
    for status, ran in (429, False), (502, True):
        server.faults.fail("exec_command", status, after=ran)
        with pytest.raises(ApiError) as raised:
            session.exec("touch ran")
        assert (raised.value.retryable, (workspace / "ran").exists()) == (not ran, ran)


@pytest.mark.parametrize("repeats", [False, True])
def test_it_outlasts_the_proxy_and_runs_once(session, server, workspace, repeats):
    server.values.proxy_seconds, server.values.proxy_repeats = 0.1, repeats
    bare = {"op": "exec", "args": {"command": "echo x >> bare; sleep 100"}}
    url, key = f"{session.ensure_ready().runtime_url}/beeuni/env-rpc", {"Authorization": f"Bearer {server.api_key}"}
    assert [httpx.post(url, json=bare, headers=headers).status_code for headers in ({}, key)] == [401, 502]
    until(lambda: (workspace / "bare").exists() and (workspace / "bare").read_text() == "x\n" * (4 if repeats else 1))
    server.values.proxy_seconds = 0.25
    assert session.exec("echo x >> runs; sleep 0.4; cat runs").stdout == "x\n"


def test_a_long_command_is_polled_and_started_only_by_the_first_request(session, server, monkeypatch):
    monkeypatch.setattr(job, "HOLD_SECONDS", 0)
    assert session.exec("sleep 0.2; echo done").stdout == "done\n"
    first, *polls = server.received("exec_command")
    assert "sleep 0.2; echo" in str(first.json)
    assert polls
    assert not [poll for poll in polls if "sleep 0.2; echo" in str(poll.json)]


def test_a_timeout_ends_the_whole_group_and_the_groups_that_it_began(session, child, background):
    running = background(session.exec, f"(exec 3>alive; sleep 100) & set -m; {STUBBORN}", timeout=1)
    until(child)
    with pytest.raises(ExecError, match="after 1 s") as raised:
        running.result()
    assert (raised.value.code, raised.value.result.stdout) == ("TIMEOUT", "started\n")
    until(lambda: not child())


@pytest.mark.parametrize("flavour", ["sync"])
def test_a_cancellation_ends_the_whole_group(session, server, child):
    async def cancel():
        async with AsyncBeeuni(api_key=server.api_key, base_url=server.base_url) as client:
            task = asyncio.create_task(client.session(session.project_id, session.session_id).exec(STUBBORN))
            await asyncio.to_thread(until, child)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task

    asyncio.run(cancel())
    until(lambda: not child())


@pytest.mark.parametrize("flavour", ["sync"])
def test_ctrl_c_ends_the_command(session, workspace):
    with pytest.raises(KeyboardInterrupt):
        session.exec(f"trap 'touch ended' TERM; kill -INT {os.getpid()}; sleep 100 & wait")
    until((workspace / "ended").exists)


def test_stopping_the_session_ends_the_command_and_nothing_wakes_it(session, child, background):
    running = background(session.exec, STUBBORN)
    until(child)
    session.stop()
    with pytest.raises(ExecError) as raised:
        running.result()
    assert (raised.value.code, session.get().status) == ("INTERRUPTED", "stopped")
    until(lambda: not child())
    assert session.exec("echo awake").stdout == "awake\n"


def test_what_a_command_leaves_running_lasts_until_the_session_stops(session, child):
    assert session.exec("(exec 3>alive; sleep 100) &").exit_code == 0
    until(child)
    session.stop()
    until(lambda: not child())


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_it_works_during_a_turn(project, server, agent, background, harness):
    server.values.harness, agent.script = harness, [gate := Gate(), Say("done")]
    session = project.sessions.create()
    turn = background(session.run, "go")
    gate.wait_until_reached()
    assert session.exec("echo hi").stdout == "hi\n"
    gate.open()
    assert turn.result().text == "done"


@pytest.mark.parametrize(("status", "body"), [(404, {"error": "not found"}), (200, "<html>The web app</html>")])
def test_a_deployment_without_the_route_says_so(session, server, tmp_path, status, body):
    server.faults.fail("exec_command", status, body=body, times=None)
    for call in lambda: session.exec("true"), session.diff, lambda: session.files.download_dir(".", tmp_path / "to"):
        with pytest.raises(ApiError, match="cannot run commands") as raised:
            call()
        assert raised.value.code == "feature_not_supported"


def test_bad_arguments_send_nothing(session, server):
    before = len(server.received())
    for command in "", [], [""], "a\0", ["a", 1], b"a", None, "a" * 200_000, "\ud800":
        with pytest.raises((ValueError, TypeError), match="command"):
            session.exec(command)
    for name, values in {
        "env": [{"A": 1}, {"A=": ""}, ["A"]],
        "timeout": [0, 1e9, "1"],
        "cwd": [""],
        "check": [1],
    }.items():
        for value in values:
            with pytest.raises((ValueError, TypeError), match=name):
                session.exec("true", **{name: value})
    assert len(server.received()) == before
