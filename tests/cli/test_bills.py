"""The command leaves no sandbox billing and no turn spending behind its user's back."""

import json
import signal

import pytest

from beeuni.testing import Gate, Say, Tool


@pytest.fixture
def stopped(beeuni):
    return json.loads(beeuni("run", "First", "--json").out)["session_id"]


@pytest.mark.parametrize(("flags", "status"), [([], "stopped"), (["--keep"], "running")])
def test_a_run_in_a_stopped_session_stops_it_again(beeuni, stopped, status_of, flags, status):
    beeuni("run", "Again", "--session", stopped, *flags)
    assert status_of(stopped) == status


def test_a_run_in_a_running_session_leaves_it_running(beeuni, session, status_of):
    beeuni("run", "Again", "--session", session.session_id)
    assert status_of(session.session_id) == "running"


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM, None], ids=["Ctrl-C", "SIGTERM", "--timeout"])
def test_a_budget_ends_with_the_command(spawn, session, agent, interrupt):
    agent.script = [running := Gate()]
    session.ensure_ready()
    timeout = [] if interrupt else ["--timeout", "2"]
    process = spawn("run", "Go", "--session", session.session_id, "--max-cost", "5", *timeout)
    running.wait_until_reached()
    if interrupt:
        process.send_signal(interrupt)
    err = process.communicate()[1].decode()
    assert ("the turn was aborted" in err, "goes on" in err) == (True, False)
    assert session.pending().statuses == {}


def test_a_turn_with_a_budget_is_left_at_an_ask(beeuni, session, agent):
    agent.script = [Tool("bash", {"command": "make"}, ask=True), Say("Done.")]
    done = beeuni("run", "Go", "--session", session.session_id, "--max-cost", "5", status=8)
    assert f"beeuni abort {session.session_id}" in done.err
    assert len(session.pending().permissions) == 1


def test_a_key_that_had_another_prompt_is_a_usage_error(beeuni, server):
    beeuni("run", "Review aaa", "--idempotency-key", "pr-8")
    boots = len(server.received("start_session"))
    done = beeuni("run", "Review bbb", "--idempotency-key", "pr-8", status=2)
    assert (done.out, "Review aaa" in done.err, "rejoin" in done.err) == ("", True, False)
    assert len(server.received("start_session")) == boots
