"""The answer, and the text left standing in the stream, for each way in which a turn goes on or ends."""

from datetime import UTC, datetime, timedelta

import pytest

from beeuni import Clock
from beeuni.testing import (
    Compact,
    Cut,
    Empty,
    Fail,
    Gate,
    Nudge,
    Placeholder,
    Report,
    Retry,
    Say,
    Subagent,
    Think,
    Tool,
)
from support.turns import code_of, error_of, on, standing_text

TODOS = Tool("todowrite", {"todos": []})
ALL, OPENCODE, PI = ("scripted", "pi", "opencode"), ("scripted", "opencode"), ("pi",)
# The script, where it is played, the answer, and the text that stands in the stream.
CASES = {
    "abandoned text": ([Say('{"a": "rej'), Retry(keep_text=True), Say('{"a": 1}')], ALL, '{"a": 1}', '{"a": 1}'),
    "a cut that is continued": ([Say("One, t"), Cut(), Say("wo.")], OPENCODE, "One, two.", "One, two."),
    "a cut and a fresh start": ([Say("One, t"), Cut(), Say("One, two.")], ALL, "One, two.", "One, two."),
    "JSON that starts over": ([Say('{"a": tr'), Cut(), Say('{"a": 1}')], ("scripted",), '{"a": 1}', '{"a": 1}'),
    "JSON that goes on": ([Say('{"a": '), Cut(), Say('{"b": 1}}')], ("scripted",), *['{"a": {"b": 1}}'] * 2),
    "an empty last step": ([Say("Done."), TODOS, Empty()], ALL, "Done.", "Done."),
    "tool calls alone": ([TODOS, Empty()], ("scripted", "pi"), "", ""),
    "a nudge": ([Say("Done."), Nudge(), Say("Anything else?")], ALL, "Done.", "Done."),
    "a nudge back to work": ([Say("A."), Nudge(), Say("B."), TODOS, Say("C.")], OPENCODE, "C.", "A.B.C."),
    "an output limit that a compaction mends": ([Say("Hal"), Compact(), Say("Whole.")], PI, "Whole.", "Whole."),
    "parts before their message": ([Placeholder(), Say("A."), TODOS, Placeholder(), Say("B.")], PI, "B.", "A.B."),
    "a resume": ([Fail("Bad gateway", 502), Say("Done.")], OPENCODE, "Done.", "Done."),
    "a subagent in the background": (
        [Subagent("search", [Say("Three.")], background=True), Say("Started."), Report(), Say("Done.")],
        ("scripted", "pi"),
        "Done.",
        "Started.Done.",
    ),
}


@pytest.mark.parametrize(
    ("case", "rig", "flavour"),
    [
        (case, rig, flavour)
        for case, (_, rigs, _, _) in CASES.items()
        for rig in rigs
        for flavour in (["sync"] if rig == "opencode" else ["sync", "async"])
    ],
    indirect=["rig", "flavour"],
)
def test_the_answer_is_the_same_live_and_later(rig, case):
    script, _, answer, streamed = CASES[case]
    rig.plan("go", script)
    with rig.session.run_stream("go") as turn:
        assert (standing_text(list(turn)), turn.result().text) == (streamed, answer)
    with rig.session.turn(turn.receipt) as again:
        assert ("".join(again.text_stream), again.result().text) == (streamed, answer)
    assert len(rig.prompts_sent()) == 1


@on(*ALL)
def test_no_text_and_no_tool_call_is_a_failure(rig):
    rig.plan("go", [Think("Hm."), Empty()])
    error = error_of(rig.session.run, "go")
    assert (error.code, "no text and no tool call" in error.message) == ("FAILED", True)


@on("scripted", "pi")
def test_an_abort_in_a_retrys_pause_is_no_answer(rig):
    rig.plan("go", [Say("Cut sh"), Retry(wait=Gate(), keep_text=True), Say("Whole.")])
    with rig.session.run_stream("go") as turn:
        next(event for event in turn if event.type == "retry")
        rig.session.abort()
        error = error_of(turn.result)
    assert (error.code, error.result.text) == ("ABORTED", "Cut sh")
    assert code_of(rig.session.wait, turn.receipt) == "ABORTED"


@on("scripted", "pi")
def test_nor_is_the_step_before_a_pause_in_which_the_runtime_dies(rig):
    rig.plan("go", [Say("Cut sh"), Retry(wait=(pause := Gate()), keep_text=True), Say("Whole.")])
    receipt = rig.session.send("go")
    pause.wait_until_reached()
    rig.faults.restart_runtime(rig.session.session_id)
    assert rig.session.poll(receipt).state != "done"
    error = error_of(rig.session.wait, receipt, recovery_grace=1)
    assert (error.code, error.result.text) == ("INTERRUPTED", "Cut sh")


@on("pi")
def test_a_turn_that_its_caller_aborts_in_a_pause_needs_no_event(rig):
    rig.plan("go", [Say("Cut sh"), Retry(wait=(pause := Gate())), Say("Whole.")])
    receipt = rig.session.send("go")
    pause.wait_until_reached()
    with rig.session.turn(receipt) as turn:
        assert (turn.abort(), code_of(turn.result)) == (True, "ABORTED")
    assert code_of(rig.session.wait, receipt) == "ABORTED"


@on("pi")
def test_a_model_that_falls_silent_is_a_failure_and_no_abort(rig):
    rig.plan("go", [Say("Half", Gate())])
    with rig.session.run_stream("go") as turn:
        next(iter(turn.text_stream))
        rig.faults.time_out_turn(rig.session.session_id)
        assert code_of(turn.result) == "FAILED"
    assert code_of(rig.session.wait, turn.receipt) == "FAILED"


@on(*OPENCODE)
def test_a_long_wait_for_the_provider_is_reported_and_can_be_aborted(rig):
    rig.plan("go", [Retry("Monthly usage limit reached", wait=86_400), Say("Done.")])
    error = error_of(rig.session.run, "go", idempotency_key="k")
    assert (error.code, error.retryable, "usage limit" in error.message) == ("PROVIDER_WAIT", True, True)
    assert abs(error.retry_at - datetime.now(UTC) - timedelta(days=1)) < timedelta(minutes=5)
    with rig.session.turn(error.receipt) as turn:
        assert code_of(turn.result) == "PROVIDER_WAIT"
        assert (turn.abort(), code_of(turn.result)) == (True, "ABORTED")


@on("scripted")
def test_a_subagents_long_wait_is_the_turns(rig):
    rig.plan("go", [Subagent("search", [Retry("Quota spent", wait=3600)])])
    assert code_of(rig.session.run, "go") == "PROVIDER_WAIT"


def timeout_with_a_cause(session, receipt):
    """A slow machine may need longer to learn the cause."""
    errors = (error_of(session.wait, receipt, timeout=seconds, on_permission="wait") for seconds in (0.3, 1, 4))
    error = next(error for error in errors if error.last_cause)
    assert (error.code, error.last_cause in error.message) == ("TIMEOUT", True)
    return error


@on("scripted")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([Retry("Overloaded", wait=200)], "provider failed: Overloaded"),
        ([Tool("bash", ask=True)], "waits for the answer to an ask"),
    ],
    ids=["a retry", "an ask"],
)
def test_a_timeout_names_the_last_known_cause(rig, script, cause):
    rig.plan("go", script)
    with rig.session.run_stream("go", on_permission="wait") as turn:
        next(event for event in turn if event.type in ("retry", "permission"))
    assert cause in timeout_with_a_cause(rig.session, turn.receipt).last_cause


def test_a_failure_is_final_at_once_when_no_resume_is_left(connect, server, agent):
    agent.script = [Fail("Bad gateway", 502)]
    server.values.resume_delays = (0.01, 0.01, 0.01)
    session = connect(clock=Clock()).project(server.project_id).sessions.create()
    error = error_of(session.run, "go", timeout=14)  # a wait for one more would take 15 s at the least
    assert (error.code, "Bad gateway" in error.message) == ("FAILED", True)
    assert [message.info.role for message in error.result.messages] == ["user", "assistant"] * 4
    assert code_of(session.run, "again", timeout=14) == "FAILED"


@pytest.mark.parametrize("through_inbox", [False, True])
def test_a_prompt_that_someone_types_is_not_taken_for_the_resume(connect, server, agent, through_inbox):
    agent.script = lambda prompt: [Fail("Bad gateway", 502)] if prompt.text == "go" else [Say("Theirs.")]
    server.values.resume_delays = ()
    session = connect(clock=Clock()).project(server.project_id).sessions.create()
    with session.stream() as events:
        receipt = session.send("go")
        next(event for event in events if event.type == "message.updated" and event.properties.info.error)
    assert "should resume" in timeout_with_a_cause(session, receipt).last_cause
    (session.prompts.create if through_inbox else session.send)("[auto-recovery] Go on.")
    assert session.run("last").text == "Theirs."
    error = error_of(session.wait, receipt)
    assert (error.code, len(error.result.messages)) == ("FAILED", 2)


def test_a_turn_whose_messages_vanish_is_interrupted(session, server, agent):
    agent.script = [Say("Looking."), TODOS, working := Gate()]
    receipt = session.send("go")
    working.wait_until_reached()
    with session.turn(receipt, recovery_grace=1) as turn:
        assert next(iter(turn.text_stream)) == "Looking."
        server.faults.fail("list_messages", 200, body={"messages": [], "has_more": False}, times=None)
        error = error_of(turn.result)
    assert (error.code, error.result.text, error.result.messages[0].text) == ("INTERRUPTED", "Looking.", "go")
