"""`poll`, and finished turns that are read from a stopped session's saved transcript."""

import pytest
from attrs import evolve

from beeuni import TurnError
from beeuni.testing import Fail, Gate, Question, Report, Retry, Say, Subagent, Tool
from support.turns import poll_until


@pytest.fixture(params=["opencode", "pi"])
def server(server, request):
    server.values.harness = request.param
    return server


def stop_when_logged(session):
    while session.prompts.turns().turns:
        pass
    session.stop()


def test_poll_follows_a_turn_from_the_inbox_to_its_answer(session, agent):
    first, writing = Gate(), Gate()
    steps = [writing, Tool("bash", {"command": "ls"}, ask=True), Question("Which?"), Say("Done")]
    agent.script = lambda prompt: [first, Say("Other")] if prompt.text == "first" else steps
    session.send("first")
    first.wait_until_reached()
    receipt = session.send("second")
    assert session.poll(receipt).state == "queued"
    first.open()
    writing.wait_until_reached()
    assert poll_until(session, receipt, "queued").state == "running"
    writing.open()
    (ask,) = poll_until(session, receipt, "running").permissions
    session.answer_permission(ask.id, "once")
    asking = poll_until(session, receipt, "running")
    assert (asking.state, asking.permissions) == ("needs_input", [])
    session.answer_question(asking.questions[0].id, ["This"])
    done = poll_until(session, receipt, "running")
    assert (done.state, done.result.text, done.error) == ("done", "Done", None)


def test_poll_reports_a_turn_that_ended_with_no_message_to_say_so(session, server, agent):
    agent.script = [gate := Gate()]
    cut_off = session.send("first")
    gate.wait_until_reached()
    deleted = session.send("second")
    session.prompts.delete(deleted.prompt_id)
    server.faults.restart_runtime(session.session_id)
    session.ensure_ready()
    assert poll_until(session, cut_off, "running").error.code == "INTERRUPTED"
    assert poll_until(session, deleted, "running").error.code == "WITHDRAWN"


def test_poll_lifts_no_hold_and_wakes_nothing(session, server, agent):
    agent.script = [Say("Half"), Tool("read", {"path": "a"}), gate := Gate()]
    running = session.send("first")
    gate.wait_until_reached()
    waiting = session.send("second")
    session.stop()
    start = len(server.received())
    held = session.poll(waiting)
    assert (held.state, held.error.code) == ("queued", "HELD")
    assert session.poll(running).state in ("unknown", "failed")
    assert session.poll(evolve(running, prompt_id="", message_id="msg_0")).state == "unknown"
    assert {request.method for request in server.received()[start:]} == {"GET"}


def test_poll_takes_its_placeholder_back_through_a_bad_gateway(session, server, agent):
    first, never = Gate(), Gate()
    agent.script = lambda prompt: {"first": [first, Say("1")], "later": [Say("2")]}.get(prompt.text, [never])
    _, deleted, later = (session.send(text) for text in ("first", "ours", "later"))
    session.prompts.delete(deleted.prompt_id)
    first.open()
    session.wait(later)
    server.faults.delay("create_prompt", 0.2, after=True)  # so that the placeholder begins, and must be aborted
    server.faults.fail("get_statuses", 502, skip=1, times=4)
    start = len(server.received())
    assert session.poll(deleted).error.code == "WITHDRAWN"
    assert any(request.path.endswith("/abort") for request in server.received()[start:])
    assert session.run("later").text == "2"


def test_poll_follows_a_sandbox_that_has_moved(session, server):
    receipt = session.run("Go").receipt
    server.faults.move_runtime(session.session_id)
    assert poll_until(session, receipt, "running").state == "done"


def test_a_finished_turn_is_read_in_every_way_without_a_start(session, server, agent):
    agent.script = lambda prompt: [Say("Abandoned"), Retry(), Tool("read", {"path": "a"}), Say(f"To {prompt.text}")]
    old = session.run("old", idempotency_key="old")
    last = [session.run(f"number {number}") for number in range(3)][-1]
    stop_when_logged(session)
    starts = len(server.received("start_session"))
    for result in old, last:
        assert session.poll(result.receipt).result.text == session.wait(result.receipt).text == result.text
    with session.turn(last.receipt) as turn:
        assert "".join(turn.text_stream) == "To number 2"
    assert session.run("old", idempotency_key="old").text == "To old"
    assert (len(server.received("start_session")), session.get().status) == (starts, "stopped")
    assert session.run("new", idempotency_key="new").text == "To new"


def test_a_replaced_id_is_asked_for_by_wait_and_not_by_poll(session, server):
    server.faults.replace_ids()
    result = session.run("Go")
    stop_when_logged(session)
    assert session.poll(result.receipt).state == "unknown"
    assert (session.wait(result.receipt).text, session.get().status) == (result.text, "stopped")


def test_a_failure_is_read_from_the_saved_transcript(session, agent):
    agent.script = [Fail("No credit")]
    with pytest.raises(TurnError) as caught:
        session.run("Go")
    stop_when_logged(session)
    status = session.poll(caught.value.receipt)
    assert (status.state, status.error.code, status.error.message) == ("failed", "FAILED", caught.value.message)


@pytest.mark.parametrize("copy", ["missing", "too old a server", "from the middle"])
def test_a_copy_that_proves_nothing_has_the_session_woken(session, server, agent, copy):
    agent.script = [Say("Abandoned"), Retry(), Tool("read", {"path": "a"}), Say("Done")]
    receipt = session.run("Go").receipt
    stop_when_logged(session)
    saved = session.transcript_sync().to_dict()
    body = {
        "missing": {"available": False, "messages": []},
        "too old a server": session.transcript().to_dict(),
        "from the middle": saved | {"messages": saved["messages"][:2], "captured_at": "2020-01-01T00:00:00Z"},
    }[copy]
    server.faults.fail("get_transcript", 200, body=body, times=None)
    assert (session.poll(receipt).state, session.get().status) == ("unknown", "stopped")
    assert (session.wait(receipt).text, session.get().status) == ("Done", "running")


def test_an_answer_that_awaits_a_subagent_is_not_finished(session, server, agent):
    server.values.report_delay = 3  # as on a real server, so that the stop can take the report out of the inbox
    agent.script = [Subagent("Look", [Gate()], background=True), Say("Started"), Report(), Say("Done")]
    receipt = session.send("Go")
    while not session.prompts.turns().last_ended:
        assert session.poll(receipt).state in ("queued", "running")
    assert session.poll(receipt).state == "running"
    session.stop()
    assert session.poll(receipt).state == "unknown"


@pytest.mark.parametrize("replaces_ids", [False, True])
def test_a_session_stopped_just_after_the_turn_still_gives_its_answer(connect, session, server, agent, replaces_ids):
    server.faults.replace_ids(replaces_ids)
    agent.script = [gate := Gate(), Say("Done")]
    with session.run_stream("Go") as turn:  # nothing is read until `result()`
        gate.wait_until_reached()
        gate.open()
        other = connect().session(session.project_id, session.session_id)
        stop_when_logged(other)
        assert (turn.result().text, session.get().status) == ("Done", "stopped")
