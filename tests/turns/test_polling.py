"""What a turn asks of the server, and when."""

import json
from collections import Counter

import pytest

from beeuni import Clock, InputRequiredError, TurnTimeoutError
from beeuni.testing import Gate, Question, Say, Tool
from support.clocks import BeatingClock
from support.files import eventually

OUTPUT = "a large output"


@pytest.fixture
def clock():
    return BeatingClock()


@pytest.fixture
def patient_session(connect, server, clock):
    return connect(clock=clock).project(server.project_id).sessions.create()


def snapshot(known):
    sections = {"statuses": {}, "permissions": [], "questions": []}
    return {name: {"known": known, "value": value} for name, value in sections.items()}


def requests(server):
    return Counter(exchange.operation for exchange in server.received())


@pytest.mark.parametrize(
    "bad_snapshot",
    [None, (404, None), (200, "<html>"), (200, snapshot(known=True)), (200, snapshot(known=False))],
    ids=["snapshots", "no such route", "a web page", "stale", "unknown"],
)
def test_a_silent_turn_checks_once_a_minute_and_reads_no_transcript(
    server, agent, patient_session, clock, background, bad_snapshot
):
    gate, session = Gate(), patient_session
    reads = {"get_statuses", "list_permissions", "list_questions"} if bad_snapshot else {"get_snapshot"}
    if bad_snapshot:
        server.faults.fail("get_snapshot", bad_snapshot[0], body=bad_snapshot[1], times=None)
    agent.script = [Tool("read", output=OUTPUT), gate, Say("Done.")]
    with session.stream(coalesce=False) as events:
        answer = background(session.run, "go")
        gate.wait_until_reached()
        clock.pass_with_heartbeats(88, server, session, events)
        before = requests(server)
        clock.pass_with_heartbeats(244, server, session, events)
        made = requests(server) - before
        gate.open()
        assert answer.result().text == "Done."
    assert set(made) == reads
    assert made.total() <= 5 * len(reads)  # the first may have been due just before these four minutes
    assert len(server.received("list_messages")) == 1  # after the end


@pytest.mark.parametrize("loses_all", [False, True])
@pytest.mark.parametrize(
    ("lost", "step"),
    [("session.*", Tool("read")), ("permission.asked", Tool("bash", ask=True)), ("question.asked", Question("Sure?"))],
)
def test_an_event_lost_after_a_long_silence_is_made_up_for(
    server, agent, patient_session, clock, background, lost, step, loses_all
):
    gate, session = Gate(), patient_session
    agent.script = [gate, step, Say("Done.")]
    with session.stream(coalesce=False) as events:
        answer = background(session.run, "go", on_permission="once", on_question=lambda ask: [["Yes"]])
        gate.wait_until_reached()
        clock.pass_with_heartbeats(64, server, session, events)
        server.faults.swallow("[!b]*" if loses_all else lost, times=None)  # `beeuni.keepalive` goes on
        gate.open()
        assert clock.outwait(answer, server, session, events).text == "Done."


def test_a_lost_ask_that_names_no_tool_call_is_made_up_for(
    server, agent, patient_session, clock, background, monkeypatch
):
    monkeypatch.setattr("beeuni.testing._agents.scripted.opencode.source", lambda part: {})  # as `doom_loop` asks
    gate, session = Gate(), patient_session
    agent.script = [gate, Tool("bash", ask=True), Say("Done.")]
    server.faults.swallow("permission.asked")
    with session.stream(coalesce=False) as events:
        answer = background(session.run, "go", on_permission="once")
        gate.wait_until_reached()
        clock.pass_with_heartbeats(64, server, session, events)
        gate.open()
        assert clock.outwait(answer, server, session, events).text == "Done."


def test_an_ask_that_an_abort_left_costs_a_silent_turn_nothing(server, agent, patient_session, clock, background):
    gate, session = Gate(), patient_session
    agent.script = [Tool("bash", ask=True)]
    with session.run_stream("first", on_permission="wait") as turn:
        next(event for event in turn if event.type == "permission")
        session.abort()
    agent.script = [gate, Say("Done.")]
    with session.stream(coalesce=False) as events:
        answer = background(session.run, "go")
        gate.wait_until_reached()
        clock.pass_with_heartbeats(124, server, session, events)
        before = requests(server)
        clock.pass_with_heartbeats(120, server, session, events)
        assert set(requests(server) - before) == {"get_snapshot"}
        gate.open()
        assert answer.result().text == "Done."


def test_a_missed_heartbeat_brings_a_read(server, agent, patient_session, clock, background):
    gate, session = Gate(), patient_session
    agent.script = [gate, Say("Done.")]
    with session.stream(coalesce=False) as events:
        answer = background(session.run, "go")
        gate.wait_until_reached()
        clock.pass_with_heartbeats(64, server, session, events)
        server.faults.silence_stream()
        gate.open()
        eventually(lambda: session.history()[-1].info.time.completed)
        clock.time += 18
        assert answer.result(timeout=20).text == "Done."


def test_a_follow_up_reads_only_its_own_messages_on_the_same_stream(connect, server, agent):
    project = connect(clock=Clock()).project(server.project_id)
    agent.script = [*(Tool("read") for _ in range(20)), Say("Done.")]
    session = project.sessions.create()
    assert len(session.run("one").messages) == 22
    agent.script = [Say("Again.")]
    assert session.run("two").text == "Again."
    limits = [int(dict(exchange.query)["limit"]) for exchange in server.received("list_messages")]
    assert (max(limits), limits[-1], len(server.received("stream_events"))) == (
        22 + 1,
        2,
        1,
    )  # a first turn looks one further


@pytest.mark.parametrize(("last", "error"), [(Gate(), TurnTimeoutError), (Tool("bash", ask=True), InputRequiredError)])
def test_an_error_has_the_messages_so_far(connect, server, agent, last, error):
    agent.script = [Tool("read", output=OUTPUT), last]
    session = connect(clock=Clock()).project(server.project_id).sessions.create()
    session.ensure_ready()
    with pytest.raises(error) as raised:
        session.run("go", timeout=2 if error is TurnTimeoutError else 60)
    assert OUTPUT in json.dumps([message.to_dict() for message in raised.value.result.messages])
