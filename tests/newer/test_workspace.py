"""A workspace that starts empty or is still being cloned, and a sandbox that stops itself."""

import contract
import pytest

from beeuni import ExecError
from beeuni.testing import Gate, LocalServer
from beeuni.testing._git import git
from support.files import eventually


@pytest.fixture
def repo(tmp_path):
    git(tmp_path, "init", "--quiet", "--initial-branch=main", "repo")
    (tmp_path / "repo" / "a.txt").write_text("one\n")
    git(tmp_path / "repo", "add", "--all")
    git(tmp_path / "repo", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "--quiet", "-mFirst")
    return tmp_path / "repo"


@pytest.fixture
def server(agent, repo, tmp_path):
    workspaces = tmp_path / "workspaces"
    with (
        contract.enforcing() as record,
        LocalServer(agent, repo=repo, workspaces=workspaces, on_exchange=record) as server,
    ):
        server.values.newer_server = True
        yield server


CALLS = {
    "exec": lambda session: session.exec("cat a.txt").stdout,
    "read": lambda session: session.files.read("a.txt").content,
    "read_blob": lambda session: session.files.read_blob("a.txt").decode(),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_call_waits_for_the_clone_and_later_ones_do_not_ask_again(server, project, background, call):
    server.values.repo_path = "/workspace"
    server.faults.slow_setup(cloning := Gate())
    session = project.sessions.create()
    first = background(call, session)
    eventually(lambda: len(server.received("get_health")) > 1)
    assert not first.done()
    cloning.open()
    assert first.result(10) == "one\n"
    reads = len(server.received("get_health"))
    assert (call(session), len(server.received("get_health"))) == ("one\n", reads)


def test_a_failed_set_up_is_logged_and_holds_up_no_command(server, project, caplog):
    server.values.repo_path = "/workspace"
    server.faults.fail_setup("the clone was refused")
    assert project.sessions.create().exec("echo hi").stdout == "hi\n"
    assert "the clone was refused" in caplog.text


def test_a_sandbox_that_stops_under_a_command_says_why_and_stays_off(server, session, background, tmp_path):
    running = background(session.exec, "touch began; sleep 60")
    eventually((tmp_path / "workspaces" / session.session_id / "began").exists)
    server.faults.stop_as_idle(session.session_id)
    error = running.exception(30)
    assert (type(error), error.code, session.get().status) == (ExecError, "INTERRUPTED", "stopped")
    assert "stopped itself as idle" in error.message
