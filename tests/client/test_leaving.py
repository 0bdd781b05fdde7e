"""Leaving `with sessions.create()`, and what `stop()` copes with."""

import logging
import os

import pytest

from beeuni import ApiError, ClientClosedError, RuntimeUnavailableError, TurnError, TurnTimeoutError
from beeuni.testing import Fail, FastClock, Gate, Report, Say, Subagent
from support.clocks import SkippingClock


def statuses(project):
    return [info.status for info in project.sessions.list()]


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.parametrize("status", [None, 429, 503])
def test_a_passing_failure_of_the_stop_is_retried(project, server, caplog, status):
    server.faults.fail("stop_session", status, times=2) if status else server.faults.drop("stop_session", times=2)
    with project.sessions.create() as session:
        session.ensure_ready()
    assert (session.get().status, warnings(caplog)) == ("stopped", [])


def test_a_stop_that_keeps_failing_costs_no_result_and_is_made_on_close(connect, project, server, caplog):
    reported = []
    client = connect(clock=FastClock(200), on_error=reported.append)
    server.faults.fail("stop_session", 503, times=None)
    with client.with_options(timeout=20).project(server.project_id).sessions.create() as session:
        session.ensure_ready()
    assert [error.status for error in reported] == [503]
    assert warnings(caplog) == [f"session {session.session_id} may still be running: {reported[0]}"]
    server.faults.clear()
    client.close()
    assert statuses(project) == ["stopped"]


def test_close_stops_the_open_blocks_and_nothing_else(connect, project, server, agent, background):
    agent.script = [gate := Gate()]
    client = connect()
    sessions = client.project(server.project_id).sessions
    kept = sessions.create()
    kept.ensure_ready()

    def job():
        with sessions.create() as session:
            session.run("Go")

    with sessions.create():
        running = background(job)
        gate.wait_until_reached()
        client.close()
        assert [info.session_id for info in project.sessions.list() if info.status != "stopped"] == [kept.session_id]
    assert isinstance(running.exception(), ClientClosedError)
    assert [each.status for each in server.received("stop_session")].count(200) == 2


def test_a_forked_child_owes_none_of_its_parents_stops(client, project, monkeypatch, server):
    with project.sessions.create() as session, monkeypatch.context() as child:
        child.setattr(os, "getpid", lambda: -1)
        client.close()
        assert server.received("stop_session") == []
    assert server.received("stop_session")[-1].path.endswith(f"{session.session_id}/stop")


def test_a_prompt_that_arrives_after_the_stop_does_not_leave_the_sandbox_running(project, server, background):
    stopped = Gate()
    session = project.sessions.create()
    session.ensure_ready()
    server.faults.delay("stop_session", stopped, after=True)
    leaving = background(lambda: [session.__enter__(), session.__exit__(KeyboardInterrupt, KeyboardInterrupt(), None)])
    stopped.wait_until_reached()
    session.prompts.create("Late")
    stopped.open()
    leaving.result()
    assert session.get().status == "stopped"


@pytest.mark.parametrize("separate_only", [False, True])
def test_subagents_sessions_are_stopped_and_their_reports_wake_nothing(project, server, agent, separate_only):
    server.values.harness, server.values.report_delay = "pi", 0
    gate = Gate()
    agent.script = (
        [Subagent("Look", [Say("Seen")], separate=True), gate]
        if separate_only
        else [Subagent("Look", [gate], background=True), Report()]
    )
    with project.sessions.create() as session:
        session.send("Go")
        gate.wait_until_reached()
    assert statuses(project) == ["stopped", "stopped"]


@pytest.mark.parametrize(("call", "left"), [("stop", ["stopped", "stopped"]), ("delete", ["stopped"])])
def test_so_they_are_by_a_stop_or_a_deletion_from_anywhere(project, connect, server, agent, call, left):
    server.values.harness, server.values.report_delay = "pi", 0
    agent.script = [Subagent("Look", [gate := Gate()], background=True), Report()]
    session = project.sessions.create()
    session.send("Go")
    gate.wait_until_reached()
    getattr(connect().session(session.project_id, session.session_id), call)()
    assert statuses(project) == left


@pytest.mark.parametrize("key", [None, "job"])
def test_a_new_session_that_is_404_for_a_moment_is_stopped(project, server, key):
    with project.sessions.create(idempotency_key=key) as session:
        server.faults.fail("*_session", 404, times=3)
    assert session.get().status == "stopped"


def test_a_keyed_run_allows_for_a_new_session_that_is_404(session, server):
    server.faults.fail("*_session", 404, times=2)
    assert session.run("Go", idempotency_key="job").text.endswith("Go")


# With a key


@pytest.mark.parametrize("refusal", [500, 409])
def test_a_repeated_job_joins_its_session_and_stops_it(project, server, refusal):
    for attempt in range(2):
        if attempt and refusal == 409:
            server.faults.fail("create_session", 409, body={"error": "taken", "code": "session_already_exists"})
        with project.sessions.create(idempotency_key="job") as session:
            assert session.run(f"attempt {attempt}").text.endswith(str(attempt))
        assert statuses(project) == ["stopped"]


def test_a_500_that_made_no_session_is_raised(project, server):
    server.faults.fail("create_session", 500)
    with pytest.raises(ApiError) as caught:
        project.sessions.create(idempotency_key="job")
    assert (caught.value.status, statuses(project), server.received("stop_session")) == (500, [], [])


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_the_creators_timeout_spares_a_joiners_turn(project, server, agent, background, harness):
    server.values.harness = harness
    agent.script = [gate := Gate(), Say("Done")]

    def job(**options):
        with project.sessions.create(idempotency_key="job") as session:
            return session.run("Go", idempotency_key="job", **options).text

    with project.sessions.create(idempotency_key="job") as session:
        joiner = background(job)
        gate.wait_until_reached()
        with pytest.raises(TurnTimeoutError):
            job(timeout=0.1)
    assert server.received("stop_session") == []
    gate.open()
    assert (joiner.result(), session.get().status) == ("Done", "stopped")


@pytest.mark.parametrize("first", ["initial_prompt", "queued"])
def test_a_prompt_that_waits_for_the_boot_keeps_a_keyed_session_running(project, server, first):
    server.faults.slow_boot(Gate())
    with project.sessions.create(idempotency_key="job", initial_prompt="Go" if first != "queued" else None) as session:
        if first == "queued":
            session.prompts.create("Go")
    assert server.received("stop_session") == []


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_a_background_subagent_keeps_a_keyed_session_running(project, server, agent, harness):
    server.values.harness = harness
    agent.script = [Subagent("Look", [gate := Gate()], background=True), Say("Started"), Report(), Say("Done")]
    with project.sessions.create(idempotency_key="job") as session:
        receipt = session.send("Go")
        while not session.prompts.turns().last_ended:
            pass
    gate.open()
    assert (server.received("stop_session"), session.wait(receipt).text) == ([], "Done")


@pytest.mark.parametrize(("status", "after"), [(503, "running"), (401, "stopped")])
def test_a_resume_that_is_due_keeps_a_keyed_session_running(connect, server, agent, status, after):
    server.values.resume_delays = [60]
    agent.script = [Fail("Overloaded", status)]
    with connect(clock=None).project(server.project_id).sessions.create(idempotency_key="job") as session:
        session.send("Go")
        while not session.prompts.turns().last_ended:
            pass
    assert session.get().status == after


def test_a_turn_that_the_server_lists_for_too_long_keeps_nothing_running(project, server):
    with project.sessions.create(idempotency_key="job") as session:
        session.run("Go")
        server.faults.fail("get_turns", 200, body={"turns": [{"state": "active"}]}, times=None)
    assert session.get().status == "stopped"


def test_a_server_with_no_inbox_has_its_keyed_session_stopped(project, server):
    for operation in "list_prompts", "get_turns":
        server.faults.fail(operation, 404, times=None)
    with project.sessions.create(idempotency_key="job") as session:
        pass
    assert session.get().status == "stopped"


def test_a_prompt_that_the_stop_held_by_a_hair_still_runs(project, server, background):
    session = project.sessions.create(idempotency_key="job")
    session.ensure_ready()
    row = {"prompt_id": "p", "client_message_id": "c", "message_id": "m", "state": "waiting", "reason": "held"}
    server.faults.fail("list_prompts", 200, body={"prompts": [{**row, "text": "Go", "attempts": 0}]}, skip=1)
    assert session.stop(unless_busy=True) is False
    assert [each.json for each in server.received("hold_prompts")] == [{"held": False}]
    assert session.get().status != "stopped"


@pytest.mark.parametrize("key", ["job", None])
def test_a_commit_wakes_the_session(project, server, key):
    saved = {"committed": True, "pushed": True, "nothing_to_do": False, "branch": "b", "head_sha": "0"}
    server.faults.fail("commit_session", 200, body=saved)
    holder = project.sessions.create(idempotency_key=key)
    holder.stop()
    assert (holder.commit().pushed, holder.get().status) == (True, "running")


# stop()


def test_stop_waits_until_a_stopping_sandbox_is_off(session, server, background):
    session.ensure_ready()
    server.faults.slow_stop(off := Gate())
    server.faults.delay("get_session", polled := Gate(), after=True)
    stops = [background(session.stop) for _ in range(2)]
    polled.wait_until_reached()
    assert not any(stop.done() for stop in stops)
    polled.open()
    off.open()
    assert ([stop.result() for stop in stops], session.get().status) == ([True, True], "stopped")


def test_a_sandbox_that_never_goes_off_is_an_error(connect, server):
    session = connect(clock=SkippingClock()).project(server.project_id).sessions.create()
    session.ensure_ready()
    server.faults.slow_stop(Gate())
    with pytest.raises(RuntimeUnavailableError, match="still stopping after 60 s"):
        session.stop()


@pytest.mark.parametrize("was_held", [False, True])
def test_only_the_client_that_stopped_lifts_the_hold_of_its_stop(connect, session, agent, was_held):
    gate = Gate()
    agent.script = lambda prompt: [gate] if prompt.text == "first" else [Say("Done")]
    session.send("first")
    gate.wait_until_reached()
    waiting = session.send("second")
    other = connect().session(session.project_id, session.session_id)
    if was_held:
        other.prompts.hold()
    session.stop()
    with pytest.raises(TurnError) as caught:
        (session if was_held else other).wait(waiting)
    assert (caught.value.code, session.get().status) == ("HELD", "stopped")
    if was_held:
        other.prompts.hold(False)
    assert session.wait(waiting).text == "Done"
