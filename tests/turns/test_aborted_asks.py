"""An aborted turn leaves no ask that can still act, and an ask that cannot be listed is not lost."""

import httpx
import pytest

from beeuni import Pending, Policy, Reject
from beeuni.testing import Gate, Parallel, Question, Say, Subagent, Tool
from support.files import eventually
from support.turns import code_of, error_of, on, tool_states

UNWANTED = Tool("bash", {"command": "touch unwanted"}, ask=True)
WANTED = Tool("bash", {"command": "touch wanted"}, ask=True)
UNLISTABLE = Tool("glob", {"pattern": "*.py"}, ask=True)


def first_ask(turn):
    return next(event.ask for event in turn if event.type in ("permission", "question"))


def as_another_program(rig, method, path):
    """Call the runtime without the SDK, which closes whatever it meets."""
    runtime = rig.session.ensure_ready()
    url = runtime.runtime_url + path.format(root=runtime.runtime_session_id)
    return httpx.request(method, url, headers={"authorization": f"Bearer {rig.server.api_key}"}).json()


def listed(rig):
    return [ask["id"] for kind in ("/permission", "/question") for ask in as_another_program(rig, "GET", kind)]


def left_by_another_program(rig, step=UNWANTED):
    rig.plan("first", [step, Say("One.")])
    with rig.session.run_stream("first", on_permission="wait", on_question="wait") as turn:
        ask = first_ask(turn)
    as_another_program(rig, "POST", "/session/{root}/abort")
    eventually(lambda: not as_another_program(rig, "GET", "/session/status"))
    assert listed(rig) == [ask.id]
    return ask


@on("scripted", "opencode")
@pytest.mark.parametrize("whose", ["the turn's", "the session's"])
@pytest.mark.parametrize(
    "step",
    [Parallel(UNWANTED, Question("Sure?", ["Yes"])), Subagent("look around", [UNWANTED])],
    ids=["the root's", "a subagent's"],
)
def test_an_abort_closes_the_asks(rig, whose, step):
    rig.plan("first", [step, never := Gate()])
    rig.plan("second", [Say("Two.")])
    with rig.session.run_stream("first", on_permission="wait", on_question="wait") as turn:
        first_ask(turn)
        (turn if whose == "the turn's" else rig.session).abort()
        assert listed(rig) == []
        assert code_of(turn.result) == "ABORTED"
    assert rig.session.run("second").text == "Two."
    assert [message.text for message in rig.session.history() if message.info.role == "user"] == ["first", "second"]
    never.open()


@on("scripted", "opencode")
@pytest.mark.parametrize("step", [UNWANTED, Question("Sure?", ["Yes"])], ids=["permission", "question"])
def test_a_late_answer_does_nothing(rig, step):
    ask = left_by_another_program(rig, step)
    if step is UNWANTED:
        assert rig.session.answer_permission(ask.id, "once") is False
    else:
        assert rig.session.answer_question(ask.id, ["Yes"]) is False
    assert listed(rig) == []
    assert not (rig.server.workspace(rig.session.session_id) / "unwanted").exists()


@on("scripted", "opencode")
@pytest.mark.parametrize("by_handler", [True, False])
def test_always_in_the_next_turn_does_not_approve_what_was_left(rig, by_handler):
    left = left_by_another_program(rig)
    rig.plan("second", [WANTED, Say("Two.")])
    with rig.session.run_stream("second", on_permission="always" if by_handler else "wait") as turn:
        ask = first_ask(turn)
        if not by_handler:
            assert rig.session.answer_permission(left.id, "reject") is False  # which would refuse the other too
            assert [each.id for each in rig.session.pending().permissions] == [ask.id]
            assert rig.session.answer_permission(ask.id, "always") is True
        assert [state.status for state in tool_states(turn.result())] == ["completed"]
    replies = [sent for sent in rig.server.received("answer_permission") if left.id in sent.path or ask.id in sent.path]
    assert replies[0].json == {"reply": "once"}
    assert rig.session.pending() == Pending({}, [], [])
    assert listed(rig) == []
    assert not (rig.server.workspace(rig.session.session_id) / "unwanted").exists()


@on("scripted", "opencode")
def test_a_waiter_closes_the_ask_that_another_programs_abort_has_left(rig):
    rig.plan("first", [UNWANTED])
    with rig.session.run_stream("first", on_permission="wait") as turn:
        first_ask(turn)
        as_another_program(rig, "POST", "/session/{root}/abort")
        assert code_of(turn.result) == "ABORTED"
    assert listed(rig) == []


@on("scripted")
def test_a_key_that_may_not_answer_gets_a_warning(rig, caplog):
    rig.plan("first", [UNWANTED])
    assert code_of(rig.session.run, "first") == "INPUT_REQUIRED"
    rig.faults.fail("answer_permission", 403)
    rig.session.abort()
    assert "may have left an ask open" in caplog.text


def test_abort_pending_and_answers_wake_nothing(session, server):
    session.run("go")
    session.stop()
    before = len(server.received("start_session"))
    session.abort()
    assert session.pending() == Pending({}, [], [])
    assert session.answer_permission("per_1", "once") is False
    assert (len(server.received("start_session")), session.get().status) == (before, "stopped")


def test_abort_waits_for_a_boot(project, server, background):
    server.faults.slow_boot(booting := Gate())
    aborted = background(project.sessions.create().abort)
    booting.wait_until_reached()
    eventually(lambda: server.received("get_session"))
    booting.open()
    aborted.result()
    assert [sent.status for sent in server.received("abort_conversation")] == [200]


@on("scripted")
def test_an_ask_that_cannot_be_listed_reaches_a_caller_who_joins_later(rig, connect):
    redirected = Tool("bash", {"command": "ls && echo hi > notes"}, ask=True)
    rig.plan("go", [Parallel(UNLISTABLE, redirected), Say("Done.")])
    receipt = error_of(rig.session.run, "go").receipt
    later = connect().session(rig.session.project_id, rig.session.session_id)
    glob, bash = later.pending().permissions
    assert (glob.patterns, bash.command) == (["*.py"], "ls && echo hi > notes")
    assert later.poll(receipt).state == "needs_input"
    policy = Policy(commands=["ls", "echo *"], allow=["glob"], otherwise=Reject("No."))
    result = connect().session(rig.session.project_id, rig.session.session_id).wait(receipt, on_permission=policy)
    assert [state.status for state in tool_states(result)] == ["completed", "error"]


@pytest.mark.parametrize("whose", ["the turn's", "the session's"])
@pytest.mark.parametrize("step", [UNWANTED, Question("Sure?", ["Yes"])], ids=["permission", "question"])
def test_an_ask_that_was_parked_before_the_abort_starts_no_turn(project, server, agent, caplog, whose, step):
    server.values.newer_server = True
    agent.script = [step, Say("Went on.")]
    session = project.sessions.create()
    with session.run_stream("go", on_permission="wait", on_question="wait") as turn:
        ask = first_ask(turn)
        server.faults.park_asks(session.session_id)
        eventually(lambda: not session.prompts.turns().turns)
        (turn if whose == "the turn's" else session).abort()
    if step is UNWANTED:
        assert session.answer_permission(ask.id, "once") is False
    else:
        assert session.answer_question(ask.id, ["Yes"]) is False
    assert session.pending() == Pending({}, [], [])
    assert [sent.json for sent in server.received("answer_ask")] == ([] if step is UNWANTED else [{"dismiss": True}])
    assert ("keeps an ask of the aborted turn" in caplog.text) == (step is UNWANTED)
