"""Turns on the real pi: how they end, ask, retry, count and compact."""

import pytest

from beeuni import Policy, Usage
from beeuni.testing import Compact, Cut, Empty, Fail, Gate, Nudge, Retry, Say, Spend, Think, Tool, Truncate
from support.frames import wire
from support.pi import MOST_RETRIES, copy_with_long_pauses
from support.turns import code_of, error_of, on, standing_text

ANSWER = "The answer is 42."
real_pi_only = on("real pi")


def bash(command, **more):
    return Tool("bash", {"command": command, **more})


def codemode(code):
    return Tool("codemode", {"code": code})


def files(rig):
    return sorted(path.name for path in rig.server.workspace(rig.session.session_id).iterdir())


ANSWERED = {
    "after reasoning and a tool": [Think("Hm."), Say("Looking."), bash("echo hi"), Say(ANSWER)],
    "before an empty reply": [Say(ANSWER), bash("true"), Empty()],
    "after a torn and a cut stream": [Say("Perhaps"), Retry(), Say("Or else"), Cut(), Say(ANSWER)],
    "after a reply that stopped short": [bash("true"), Say("Perhaps"), Truncate(short=True), Say(ANSWER)],
    "after a compaction": [bash("true"), Compact(), Say(ANSWER)],
    "before a compaction": [bash("true"), Say(ANSWER), Nudge()],
}


@real_pi_only
@pytest.mark.parametrize("case", ANSWERED)
def test_the_answer_is_whole_and_alone(rig, case):
    rig.plan("go", ANSWERED[case])
    with rig.session.run_stream("go", on_permission="once") as turn:
        streamed = standing_text(list(turn))
        assert turn.result().text == ANSWER
    assert streamed.removeprefix("Looking.").strip() == ANSWER


FAILURES = {
    "a wrong key": ([Fail("The key is wrong")], "FAILED", "The key is wrong"),
    "retries in vain": ([Fail("Overloaded", 503)], "FAILED", "Overloaded"),
    "a context that stays too long": ([bash("true"), Fail("maximum context length is 9 tokens", 400)], "FAILED", "9"),
    "the model's maximum": ([Say("The answer"), Truncate()], "OUTPUT_LIMIT", "MessageOutputLengthError"),
}


@real_pi_only
@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_is_typed_and_names_its_cause(rig, case):
    steps, code, cause = FAILURES[case]
    rig.plan("go", steps)
    error = error_of(rig.session.run, "go", on_permission="once")
    assert error.code == code
    assert cause in str(error)


@real_pi_only
def test_an_abort_ends_the_turn_and_the_next_one_runs(rig):
    midway = Gate()
    rig.plan("go", [Say("Half ", midway, "of it.")])
    rig.plan("next", [Say(ANSWER)])
    receipt = rig.session.send("go")
    midway.wait_until_reached()
    rig.session.abort()
    midway.open()
    assert code_of(rig.session.wait, receipt) == "ABORTED"
    assert rig.session.run("next").text == ANSWER


@on("real pi, newer")
def test_the_log_shows_a_cut_reply_whose_retry_was_aborted_unseen(rig, real_pi, tmp_path):
    *_, agent = real_pi
    agent.home = copy_with_long_pauses(agent.home, tmp_path / "home")
    rig.plan("go", [Say("The answer is 4"), Cut()])
    with wire(rig.server) as other_client:
        session = rig.client.session(rig.server.project_id, other_client.id)
        receipt = session.send("go")
        other_client.until("session.status")
        assert other_client.until("session.status")["status"]["type"] == "retry"
        other_client.abort()
        assert code_of(session.wait, receipt) == "ABORTED"


@on("real pi, newer")
def test_a_stopped_sessions_turn_reads_the_same_from_the_log(rig):
    rig.plan("go", [Think("Hm."), bash("echo hi"), Compact(), Say("Half"), Cut(), Say(ANSWER)])
    live = rig.session.run("go", on_permission="once")
    rig.session.stop()
    saved = rig.session.poll(live.receipt).result
    assert (saved.text, saved.usage.steps, saved.tool_calls[0].state.output) == (ANSWER, 2, "hi\n")
    assert rig.session.get().status == "stopped"


@real_pi_only
def test_a_refusal_ends_the_turn_though_pi_would_go_on(rig):
    rig.plan("go", [bash("touch refused"), bash("touch next"), Say(ANSWER)])
    assert code_of(rig.session.run, "go", on_permission="reject") == "DECLINED"
    assert files(rig) == []


@real_pi_only
def test_a_policy_judges_commands_edits_and_the_calls_of_a_script(rig):
    script = codemode('await tools.bash({command: "touch scripted"})')
    write = Tool("write", {"path": "written", "content": "x"})
    rig.plan("go", [bash("mkdir refused"), bash("touch approved"), write, script, Say(ANSWER)])
    result = rig.session.run("go", on_permission=Policy(commands=["touch *"], edit=["written"]))
    assert (result.text, [ask.command for ask in result.denied]) == (ANSWER, ["mkdir refused"])
    assert files(rig) == ["approved", "scripted", "written"]


UNASKED = {
    "a command": bash("touch made"),
    "a command that times out": bash("touch made; sleep 30", timeout=0.2),
    "a command in a script": codemode('await tools.bash({command: "touch made"})'),
    "a write in a script": codemode('await tools.write({path: "made", content: "x"})'),
    "a command in a script that then fails": codemode('await tools.bash({command: "touch made"}); throw "late"'),
}


@real_pi_only
@pytest.mark.parametrize("case", UNASKED)
def test_a_call_that_pi_did_not_ask_for_is_caught(rig, real_pi, case):
    *_, agent = real_pi
    agent.asks_for = set()
    rig.plan("go", [UNASKED[case], Say(ANSWER)])
    assert code_of(rig.session.run, "go", on_permission=Policy(commands=["pytest"])) == "UNGUARDED"


@real_pi_only
def test_an_ask_with_no_handler_can_be_answered_later(rig):
    rig.plan("go", [bash("touch approved"), Say(ANSWER)])
    error = error_of(rig.session.run, "go")
    assert (error.code, files(rig)) == ("INPUT_REQUIRED", [])
    rig.session.answer_permission(error.permissions[0].id, "once")
    assert (rig.session.wait(error.receipt).text, files(rig)) == (ANSWER, ["approved"])


@real_pi_only
def test_each_token_is_counted_once(rig):
    rig.plan("go", [Spend(input=700, cache_read=300, output=60, reasoning=40), Think("Hm."), Say(ANSWER)])
    tokens = {"input_tokens": 700, "cache_read_tokens": 300, "output_tokens": 60, "reasoning_tokens": 40}
    assert rig.session.run("go").usage == Usage(**tokens, cost=0.93, steps=1)


@real_pi_only
def test_a_providers_retry_is_no_step(rig):
    rig.plan("go", [*[Retry("Overloaded")] * MOST_RETRIES, bash("true"), Say("Half"), Cut(), Say(ANSWER)])
    result = rig.session.run("go", on_permission="once", max_steps=2)
    assert (result.text, result.usage.steps) == (ANSWER, 2)


@real_pi_only
def test_a_compaction_on_request(rig):
    rig.plan("go", [bash("true"), Say("First.")])
    rig.plan("next", [Say(ANSWER)])
    rig.session.run("go", on_permission="once")
    rig.session.compact()
    [summary] = [message for message in rig.session.history() if message.info.summary]
    assert "A summary." in summary.text
    assert rig.session.run("next").text == ANSWER
