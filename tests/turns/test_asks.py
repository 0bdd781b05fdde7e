"""Asks that come together, that cannot be listed, or that a caller has left open."""

import pytest

from beeuni import ApiError, InputRequiredError, Reject
from beeuni.testing import FastClock, Gate, Parallel, Question, Say, Subagent, Tool
from support.turns import code_of, error_of, on, tool_states

ALLOWED = Tool("bash", {"command": "echo allowed"}, ask=True)
UNWANTED = Tool("bash", {"command": "echo unwanted"}, ask=True)
UNLISTABLE = Tool("glob", {"pattern": "*.py"}, ask=True)


def allow_one(refusal):
    return lambda ask: "once" if ask.command == "echo allowed" else refusal


@on("scripted", "pi", "opencode")
def test_a_refusal_does_not_undo_an_approval_of_the_same_step(rig):
    rig.plan("go", [Parallel(UNWANTED, ALLOWED), Say("Went on.")])
    result = rig.session.run("go", on_permission=allow_one(Reject("No.")))
    assert (result.text, [state.status for state in tool_states(result)]) == ("Went on.", ["error", "completed"])


@on("scripted")
def test_nor_does_one_that_ends_the_turn(rig):
    rig.plan("go", [Parallel(UNWANTED, ALLOWED), Say("Went on.")])
    error = error_of(rig.session.run, "go", on_permission=allow_one("reject"))
    assert (error.code, [state.status for state in tool_states(error.result)]) == ("DECLINED", ["error", "completed"])


@on("scripted")
def test_a_refusal_waits_for_an_ask_that_is_left_to_someone_else(rig, background):
    rig.plan("go", [Parallel(UNWANTED, ALLOWED), Say("Went on.")])
    decisions = {"echo allowed": "wait", "echo unwanted": Reject("No.")}
    with rig.session.run_stream("go", on_permission=lambda ask: decisions[ask.command]) as turn:
        theirs = next(event for event in turn if event.type == "permission" and event.ask.command == "echo allowed")
        rig.faults.delay("list_questions", checked := Gate(), after=True, skip=2)
        rest = background(turn.result)
        checked.wait_until_reached()
        checked.open()
        assert rig.session.answer_permission(theirs.ask.id, "once") is True
        assert rest.result().text == "Went on."


@on("scripted", "opencode")
def test_a_second_refusal_with_a_reason_ends_the_turn_and_says_why(rig):
    rig.plan("go", [Parallel(UNWANTED, ALLOWED), Say("Went on.")])
    error = error_of(rig.session.run, "go", on_permission=Reject("No."))
    assert (error.code, "two asks of one step" in error.message) == ("DECLINED", True)


@on("older pi")
@pytest.mark.parametrize("step", [UNWANTED, Subagent("search", [UNWANTED])], ids=["the root's", "a subagent's"])
def test_after_a_reject_pi_does_nothing_more(rig, step):
    rig.plan("go", [step, Tool("write", {"path": "another way"}), Say("Went on.")])
    error = error_of(rig.session.run, "go", on_permission="reject")
    assert (error.code, [state.status for state in tool_states(error.result)]) == ("DECLINED", ["error"])


@on("scripted", "pi")
@pytest.mark.parametrize("step", [UNWANTED, Question("Sure?", ["Yes"])], ids=["permission", "question"])
def test_a_refusal_from_outside_a_handler_ends_the_turn_too(rig, step):
    rig.plan("go", [step, Say("Went on.")])
    error = error_of(rig.session.run, "go")
    answer, refusal = (
        (rig.session.answer_question, None) if error.questions else (rig.session.answer_permission, "reject")
    )
    (ask,) = error.permissions + error.questions
    assert [answer(ask.id, refusal) for _ in range(2)] == [True, False]
    assert code_of(rig.session.wait, error.receipt) == "DECLINED"


@on("scripted", "pi")
@pytest.mark.parametrize("step", [ALLOWED, UNLISTABLE, Subagent("search", [ALLOWED])], ids=["bash", "glob", "subagent"])
def test_a_run_behind_an_ask_that_was_left_open_raises_it_again(rig, step):
    rig.plan("first", [step, Say("One.")])
    rig.plan("second", [Say("Two.")])
    first = error_of(rig.session.run, "first", idempotency_key="k")
    another_handle = rig.client.session(rig.session.project_id, rig.session.session_id)
    with pytest.raises(InputRequiredError) as again:
        another_handle.run("second", on_permission="once")
    assert (again.value.permissions, again.value.receipt, len(rig.prompts_sent())) == (
        first.permissions,
        first.receipt,
        1,
    )
    assert rig.session.run("first", idempotency_key="k", on_permission="once").text == "One."
    assert rig.session.run("second").text == "Two."


@on("scripted", "pi")
def test_the_ask_of_an_aborted_turn_holds_up_no_run(rig):
    rig.plan("first", [UNLISTABLE])
    rig.plan("busy", [busy := Gate(), Say("Busy.")])
    rig.plan("second", [ALLOWED, Say("Two.")])
    assert code_of(rig.session.run, "first") == "INPUT_REQUIRED"
    rig.session.abort()
    rig.session.send("busy")
    busy.wait_until_reached()
    if rig.is_newer:  # there the prompt is held back until the session is idle
        busy.open()
    with rig.session.run_stream("second", on_permission="once") as turn:
        busy.open()
        assert turn.result().text == "Two."


def test_an_ask_that_can_be_neither_heard_nor_listed_is_no_hang(connect, server, agent):
    agent.script = [UNLISTABLE, Say("Done.")]
    server.faults.swallow("permission.asked")
    server.faults.fail("get_snapshot", 404, times=None)  # an older sandbox
    session = connect(clock=FastClock(200)).project(server.project_id).sessions.create()
    error = error_of(session.run, "go", on_permission="once")
    assert (error.code, error.permissions, "'glob' call" in error.message) == ("INPUT_REQUIRED", [], True)
    with pytest.raises(ApiError):
        session.pending()
