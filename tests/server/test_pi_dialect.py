"""With `harness = "pi"` the scripted agent sends what the reference service's source says that pi sends."""

import re
from contextlib import ExitStack

import pytest

from beeuni.testing import (
    Compact,
    Cut,
    Empty,
    Fail,
    Gate,
    Nudge,
    Parallel,
    Placeholder,
    Question,
    Report,
    Retry,
    Say,
    Spend,
    Subagent,
    Think,
    Tool,
    Truncate,
)
from beeuni.testing._server import bus
from support.frames import after_prompt, wire

BASH = Tool("bash", {"command": "a && b > f"}, ask=True)
TEXT = "M text delta text done"
SUMMARY = "session.updated user compaction M text done session.updated session.compacted"


@pytest.fixture
def start(server, agent):
    """Starts a session on pi, and sends it a prompt that plays these steps."""
    server.values.harness = "pi"
    with ExitStack() as stack:

        def start(*steps, **fields):
            agent.script, session = steps, stack.enter_context(wire(server, **fields))
            session.send("go")
            return session

        yield start


def last_ended(session):
    while (reply := session.call("GET", f"{session.path}/turn"))["turns"]:
        pass
    return reply["last_ended"]


ORDERS = {
    "text": ([Think("a"), Say("b")], "M reasoning delta text delta reasoning text done IDLE"),
    "a tool": ([Say("a"), Tool("bash", output="b"), Say("c")], f"{TEXT} running running completed {TEXT} IDLE"),
    "an empty last message": ([Tool("read"), Empty()], "M done running completed M done IDLE"),
    "an error": ([Fail()], "M UnknownError session.error IDLE"),
    "retries in vain": ([Fail("Busy", 503)], "M done retry busy " * 8 + "M UnknownError session.error IDLE"),
    "a retry": ([Say("a"), Retry(), Say("b")], f"{TEXT} retry busy {TEXT} IDLE"),
    "a spent quota": ([Retry(wait=86_400)], "M UnknownError session.error IDLE"),
    "a cut stream": ([Say("a"), Cut(), Say("b")], f"{TEXT} retry busy {TEXT} IDLE"),
    "the output limit": ([Say("a"), Truncate()], f"{TEXT} retry MessageOutputLengthError session.error IDLE"),
    "a recovery from it": ([Say("a"), Compact(), Say("b")], f"{TEXT} retry {SUMMARY} busy {TEXT} IDLE"),
    "a compaction": ([Tool("read"), Compact(), Say("b")], f"M done running completed {SUMMARY} {TEXT} IDLE"),
    "a subagent": (
        [Subagent("a", [Say("b")]), Say("c")],
        f"M done running session.created user text running busy {TEXT} IDLE completed {TEXT} IDLE",
    ),
}


@pytest.mark.parametrize("case", ORDERS)
def test_the_order_of_frames(start, case):
    steps, expected = ORDERS[case]
    session = start(*steps)
    session.until_idle()
    assert after_prompt(session) == expected
    prompt, *rest = (message["info"] for message in session.messages())
    assert {info["parentID"] for info in rest if info["role"] == "assistant" and "summary" not in info} == {
        prompt["id"]
    }
    assert not any("finish" in info for info in rest)


def test_ids_and_shapes(start):
    session = start(Spend(input=7, cache_read=2, cost=0.5), Say("a"), model="x/y")
    session.until_idle()
    session.send("one", "two")
    session.until_idle()
    _, step, prompt, _ = session.messages()
    assert re.fullmatch(r"ses_pi[0-9a-f]{24}", session.root)
    assert [(part["id"], part["text"]) for part in prompt["parts"]] == [(f"{prompt['info']['id']}-p0", "one\n\ntwo")]
    assert "time" not in step["parts"][0]
    assert step["info"]["tokens"] == {"input": 7, "output": 0, "reasoning": 0, "cache": {"read": 2, "write": 0}}
    assert (step["info"]["cost"], step["info"]["modelID"]) == (0.5, "y")
    epochs, numbers = zip(*(frame["id"].split(":") for frame in session.frames[1:]), strict=True)
    assert (len(set(epochs)), [*map(int, numbers)]) == (1, [*range(1, len(numbers) + 1)])
    assert session.call("GET", session.path)["metadata"] == {"model": "x/y"}


def test_only_a_keepalive_breaks_a_silence(start, monkeypatch):
    monkeypatch.setattr(bus, "KEEPALIVE_SECONDS", 0.01)
    session = start(Gate())
    session.until("beeuni.keepalive")
    assert session.frames[-1] == {"type": "beeuni.keepalive"}


def test_the_transcript_holds_unfinished_text_and_placeholders(start):
    session = start(Placeholder(), Say("Half", midway := Gate(), " and all"))
    midway.wait_until_reached()
    step = session.messages()[-1]
    assert (sorted(step["info"]), step["parts"][0]["text"]) == (["id", "role", "sessionID"], "Half")
    midway.open()
    session.until_idle()
    prompt, step = session.messages()
    assert (step["info"]["parentID"], step["parts"][0]["text"]) == (prompt["info"]["id"], "Half and all")


def test_asks_follow_their_completed_message_and_the_model_goes_on_after_a_refusal(start):
    session = start(Parallel(BASH, Question("Which?")), Say("a"))
    ask = session.until("permission.asked")
    assert re.fullmatch(r"perm_[0-9a-f]{24}", ask["id"])
    assert (ask["patterns"], ask["always"], ask["metadata"]) == (["a && b > f"], ["*"], BASH.input)
    assert ask["tool"]["messageID"] == session.messages()[-1]["info"]["id"]
    session.post(f"/permission/{ask['id']}/reply", {"reply": "reject", "message": "Discarded"})
    session.post(f"/question/{session.until('question.asked')['id']}/reject")
    session.until_idle()
    assert after_prompt(session) == (
        "M done running permission.asked permission.replied error "
        f"running question.asked question.rejected error {TEXT} IDLE"
    )
    assert "Discarded" not in str(session.messages())


def test_always_allows_the_whole_capability(start):
    edit = Tool("edit", {"filePath": "b.py", "oldString": "x", "newString": "y"}, ask=True)
    session = start(Tool("write", {"filePath": "a.py", "content": ""}, ask=True), edit)
    ask = session.until("permission.asked")
    assert (ask["permission"], ask["patterns"]) == ("edit", ["a.py"])
    session.post(f"/permission/{ask['id']}/reply", {"reply": "always"})
    session.until_idle()
    edited = session.messages()[2]["parts"][0]["state"]
    assert edited["input"] == {"path": "b.py", "edits": [{"oldText": "x", "newText": "y"}]}


def test_a_subagent_asks_in_the_name_of_the_root(start):
    session = start(Subagent("a", [BASH]))
    assert "tool" not in session.until("permission.asked", sessionID=session.root)


@pytest.mark.parametrize(
    ("step", "reached", "expected"),
    [
        (Say("a", Gate()), "message.part.delta", "M text delta text MessageAbortedError IDLE"),
        (
            BASH,
            "permission.asked",
            "M done running permission.asked permission.replied error M MessageAbortedError IDLE",
        ),
        (Retry(wait=60), "message.updated", "M done retry IDLE"),
    ],
    ids=["in text", "at an ask", "in a retry pause"],
)
def test_an_abort_counts_as_completed(start, step, reached, expected):
    session = start(step)
    session.until("session.status")
    session.until(reached)
    assert session.get("/session/status") == {session.root: {"type": "busy"}}
    session.abort()
    session.until_idle()
    assert after_prompt(session) == expected
    assert (last_ended(session)["end_reason"], session.get("/permission")) == ("completed", [])


def test_an_abort_at_the_output_limit_brings_its_error_out(start, server):
    server.values.compaction_wait = recovering = Gate()
    session = start(Say("a"), Truncate(short=True))
    recovering.wait_until_reached()
    assert "error" not in session.messages()[1]["info"]
    session.abort()
    session.until_idle()
    aborted_summary = "session.updated user compaction M MessageAbortedError"
    assert after_prompt(session) == (f"{TEXT} retry {aborted_summary} MessageOutputLengthError session.error IDLE")


def test_a_stall_looks_like_an_abort_until_its_error_comes(start, server):
    session = start(stalled := Gate())
    stalled.wait_until_reached()
    server.faults.time_out_turn(session.id)
    session.until_idle(2)
    assert after_prompt(session) == "M MessageAbortedError IDLE session.error IDLE"
    assert (last_ended(session)["end_reason"], last_ended(session)["error"]["name"]) == ("failed", "TimeoutError")


def test_a_compaction_may_follow_the_idle(start):
    session = start(Say("a"), Nudge(), Say("never"))
    session.until("session.compacted")
    assert after_prompt(session) == f"{TEXT} IDLE {SUMMARY}"


@pytest.mark.parametrize("error", [None, "The model is down"])
def test_a_manual_compaction_is_accepted_at_once_and_waits_for_the_turn(start, server, error):
    server.values.pi_compacts, server.values.compaction_error = True, error
    session = start(Say("a", midway := Gate()))
    midway.wait_until_reached()
    assert session.post(f"/session/{session.root}/summarize", {"providerID": "x", "modelID": "y"}) is True
    midway.open()
    session.until("session.compacted")
    assert after_prompt(session) == f"{TEXT} IDLE " + (
        SUMMARY.replace("text done", "UnknownError") if error else SUMMARY
    )


def children(session):
    return session.call("GET", f"{session.sessions}?parent={session.id}")


def test_a_background_subagent_has_its_own_session_and_its_report_starts_a_turn(start, agent):
    searching = Gate()

    def script(prompt):
        yield Subagent("look", [searching, Say("three")], background=True)
        report = yield Report()
        yield Say(f"It found {report}.")

    session = start()
    session.until_idle()
    agent.script = script
    session.send("go")
    session.until_idle()
    searching.wait_until_reached()
    (child,) = children(session)
    assert (child["metadata"]["notify_parent"], child["working"]["state"]) == (True, "working")
    assert session.messages()[3]["parts"][0]["state"]["metadata"] == {
        "sessionId": child["session_id"],
        "background": True,
    }
    searching.open()
    session.until_idle()
    report, answer = (message["parts"][0] for message in session.messages()[-2:])
    assert report["synthetic"]
    assert f"<session-id>{child['session_id']}</session-id>" in report["text"]
    assert answer["text"] == "It found three."
    assert {event["properties"]["sessionID"] for event in session.events[1:]} == {session.root}


def test_a_report_can_be_lost_and_a_failed_subagent_reports_that(start, server):
    server.faults.lose_report()
    second = Gate()
    session = start(Subagent("a", [Say("lost")], background=True), Subagent("b", [second, Fail()], background=True))
    session.until_idle()
    while children(session)[-1]["working"]["state"] == "working":
        pass
    second.open()
    session.until_idle()
    (report,) = (part["text"] for each in session.messages() for part in each["parts"] if part.get("synthetic"))
    assert "<task_error>" in report


def test_a_subagent_reports_only_after_its_own_subagent_has(start):
    inner = [Subagent("deeper", [Say("deep")], background=True), Say("early"), Report(), Say("final")]
    session = start(Subagent("look", inner, background=True))
    session.until_idle(2)
    assert "<task_result>\nfinal\n" in session.messages()[-2]["parts"][0]["text"]


def test_an_abort_stops_a_separate_subagent_in_the_foreground(start):
    session = start(Subagent("look", [searching := Gate()], separate=True))
    searching.wait_until_reached()
    session.abort()
    assert [child["status"] for child in children(session)] == ["stopped"]
