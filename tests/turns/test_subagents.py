"""Subagents that a turn leaves running in the background."""

from concurrent.futures import wait

import pytest

from beeuni import Clock
from beeuni.testing import Gate, Report, Say, Subagent, Tool
from support.turns import code_of, error_of, on


def delegate(rig, *steps):
    rig.plan(
        "go", [Subagent("search", [*steps, Say("Three.")], background=True), Say("Started."), Report(), Say("Done.")]
    )


def children(rig):
    return list(rig.project.sessions.list(parent=rig.session.session_id))


@on("scripted", "pi")
def test_another_prompt_may_run_before_the_report(rig, background):
    delegate(rig, searching := Gate())
    rig.plan("next", [Say("Theirs.")])
    first = background(rig.session.run, "go")
    searching.wait_until_reached()
    second = rig.session.run("next")
    assert (second.text, first.done()) == ("Theirs.", False)
    searching.open()
    assert (first.result().text, rig.session.wait(second.receipt).text) == ("Done.", "Theirs.")
    assert "Theirs." not in [message.text for message in first.result().messages]


@on("scripted", "older pi")
def test_its_ask_reaches_the_handler_while_the_root_is_idle(rig):
    delegate(rig, idle := Gate(), Tool("bash", {"command": "ls"}, ask=True))
    with rig.session.run_stream("go", on_permission="once") as turn:
        assert next(iter(turn.text_stream)) == "Started."
        idle.open()
        assert turn.result().text == "Done."
    assert len(rig.server.received("answer_permission")) == 1


@on("older pi")
def test_the_ask_of_a_session_that_the_turn_waits_for_can_be_answered_through_the_parent(rig):
    steps = [Tool("bash", {"command": "ls"}, ask=True), Say("Three.")]
    rig.plan("go", [Subagent("search", steps, separate=True), Say("Done.")])
    error = error_of(rig.session.run, "go")
    assert error_of(rig.session.run, "go again").permissions == error.permissions
    assert rig.session.answer_permission(error.permissions[0].id, "once") is True
    assert rig.session.wait(error.receipt).text == "Done."


@on("older pi")
def test_a_reject_ends_only_a_subagent_that_has_its_own_session(rig):
    delegate(rig, Tool("bash", {"command": "ls"}, ask=True))
    result = rig.session.run("go", on_permission="reject")
    assert (result.text, "<task_error>" in result.messages[-2].parts[0].text) == ("Done.", True)


@on("scripted", "pi")
def test_aborting_the_turn_stops_it(rig):
    delegate(rig, searching := Gate())
    with rig.session.run_stream("go") as turn:
        assert next(iter(turn.text_stream)) == "Started."
        searching.wait_until_reached()
        assert turn.abort() is True
        assert code_of(turn.result) == "ABORTED"
    assert [child.status for child in children(rig)] == (["stopped"] if rig.harness == "pi" else [])
    assert rig.harness == "pi" or not rig.session.pending().statuses


@pytest.mark.parametrize("aborted", ["turn", "session"])
def test_the_report_of_a_subagent_that_an_abort_stopped_starts_no_turn(connect, server, agent, aborted):
    server.values.harness, server.values.report_delay = "pi", 3
    agent.script = [Subagent("search", [searching := Gate()], background=True), Say("Started."), Report()]
    session = connect(clock=Clock()).project(server.project_id).sessions.create()
    with session.run_stream("go") as turn:
        assert next(iter(turn.text_stream)) == "Started."
        searching.wait_until_reached()
        (turn if aborted == "turn" else session).abort()
    assert ([delete.status for delete in server.received("delete_prompt")], session.prompts.list()) == ([200], [])


def test_aborting_a_stopped_session_stops_the_subagent_that_would_wake_it(connect, server, agent):
    server.values.harness, server.values.report_delay = "pi", 3
    agent.script = [Subagent("search", [searching := Gate()], background=True), Say("Started."), Report()]
    project = connect(clock=Clock()).project(server.project_id)
    session = project.sessions.create()
    with session.run_stream("go") as turn:
        assert next(iter(turn.text_stream)) == "Started."
    searching.wait_until_reached()
    server.faults.stop_as_idle(session.session_id)
    session.abort()
    assert [info.status for info in project.sessions.list(scope="project")] == ["stopped", "stopped"]


@on("pi")
def test_aborting_the_session_stops_its_own_subagents_and_no_other_session(rig):
    other = rig.project.sessions.create()
    other.ensure_ready()
    delegate(rig, searching := Gate())
    rig.session.send("go")
    searching.wait_until_reached()
    (child,) = children(rig)
    rig.server.values.older_server = True  # which lists every session, whatever the filter
    rig.session.abort()
    assert [post.path.split("/")[-2] for post in rig.server.received("stop_session")] == [child.session_id]


@on("pi")
def test_a_report_that_is_lost_interrupts_the_turn(rig):
    rig.faults.lose_report()
    delegate(rig)
    assert code_of(rig.session.run, "go", recovery_grace=1) == "INTERRUPTED"


@on("older pi")
def test_a_session_that_is_listed_late_is_still_asked_for_its_asks(rig, background):
    steps = [Tool("bash", {"command": "ls"}, ask=True), Say("Three.")]
    rig.plan("go", [Subagent("search", steps, separate=True), Say("Done.")])
    rig.faults.fail("list_sessions", 200, body=[], times=2)
    running = background(rig.session.run, "go", on_permission="once", timeout=20)
    while wait([running], 0.5).not_done:  # the stream must stay healthy on the client's fast clock
        rig.faults.emit(rig.session.session_id, {"type": "beeuni.keepalive"})
    assert running.result().text == "Done."
    assert len(rig.server.received("answer_permission")) == 1
