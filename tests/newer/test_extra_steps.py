"""The model is called again after its finished answer, and the log tells that from a reply that was cut."""

import pytest

from beeuni.testing import Empty, Fail, FollowThrough, Gate, Retry, Say, Tool
from support.turns import code_of, error_of, poll_until, standing_text

ANSWER, LINE = "The bug is in parse().", "I will look at CI later."
REMINDER = Tool("beeuni_schedules", {"action": "follow_up"})
TURNS = {
    "a line": ([Say(ANSWER), FollowThrough(), Say(LINE)], f"{ANSWER}\n\n{LINE}"),
    "a call and a line": ([Say(ANSWER), FollowThrough(), Say("Hm."), REMINDER, Say(LINE)], f"{ANSWER}\n\n{LINE}"),
    "nothing": ([Say(ANSWER), FollowThrough(), Empty()], ANSWER),
    "two rounds": ([Say("A"), FollowThrough(), REMINDER, Say("B"), FollowThrough(), Say("C")], "A\n\nB\n\nC"),
    "a failure": ([Say(ANSWER), FollowThrough(), Say("I wi"), Fail("no", 400)], ANSWER),
    "a retry": ([Say("The fault lies"), Retry(), Say(ANSWER)], ANSWER),
    "a retry of the line": ([Say(ANSWER), FollowThrough(), Say("I wi"), Retry(), Say(LINE)], f"{ANSWER}\n\n{LINE}"),
}


@pytest.mark.parametrize(("steps", "text"), TURNS.values(), ids=TURNS)
def test_the_text_is_the_same_from_events_the_runtime_and_the_log(session, connect, server, agent, steps, text):
    agent.script = steps
    result = session.run("Why?")
    assert result.text == text
    assert connect().session(session.project_id, session.session_id).wait(result.receipt).text == text
    session.stop()
    starts = len(server.received("start_session"))
    assert connect().session(session.project_id, session.session_id).wait(result.receipt).text == text
    assert len(server.received("start_session")) == starts


def test_an_idle_in_mid_turn_ends_nothing_and_takes_back_no_text(session, server, agent):
    agent.script = [Say(ANSWER), FollowThrough(0.3), Say(LINE)]
    with session.run_stream("Why?") as turn:
        assert standing_text(list(turn)) == ANSWER + LINE
        assert turn.result().text == f"{ANSWER}\n\n{LINE}"


def test_with_no_event_and_no_log_the_last_text_stands(session, server, agent, other):
    agent.script = [Say(ANSWER), FollowThrough(), Say(LINE)]
    receipt = session.run("Why?").receipt
    server.faults.fail("get_log", 403, times=None)
    assert other.wait(receipt).text == LINE


def test_a_failure_after_more_work_is_an_error_that_holds_the_answer(session, agent):
    agent.script = [Say(ANSWER), FollowThrough(), Tool("bash", {"command": "make"}), Fail("no", 400)]
    error = error_of(session.run, "Why?")
    assert (error.code, error.result.text) == ("FAILED", ANSWER)


@pytest.mark.parametrize(("later", "output"), [(LINE, 1), ("2", 2), ('"two"', 1)])
def test_a_typed_answer_is_the_last_that_fits(session, server, agent, later, output):
    agent.script = [Say("1"), FollowThrough(), Say(later)]
    assert session.run("Count", output_type=int).output == output
    assert len(server.received("create_prompt")) == 1


def test_a_repair_replaces_the_answer_and_what_followed_it(session, agent):
    agent.script = lambda prompt: [Say("3")] if "repair" in prompt.text else [Say("x"), FollowThrough(), Say("y")]
    result = session.run("Count", output_type=int)
    assert (result.text, result.output) == ("3", 3)


@pytest.mark.parametrize("afterwards", ["nothing", "another turn", "a stop"])
def test_a_reply_that_was_cut_and_then_aborted_unseen_is_no_answer(session, agent, other, afterwards):
    pause = Gate()
    agent.script = lambda prompt: [Say("The fault lies"), Retry(wait=pause)] if prompt.text == "Why?" else [Say("Hi")]
    receipt = session.send("Why?")
    pause.wait_until_reached()
    session.abort()
    while session.prompts.turns().turns:
        pass
    if afterwards == "another turn":
        session.run("Hello")
    elif afterwards == "a stop":
        session.stop()
    assert poll_until(other, receipt, "running").error.code == "ABORTED"
    assert code_of(session.wait, receipt) == "ABORTED"
