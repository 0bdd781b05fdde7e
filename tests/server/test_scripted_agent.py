"""The scripted agent's events are held to the real runtime's."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beeuni import TurnError
from beeuni.testing import Fail, Gate, Parallel, Question, Report, Say, Subagent, Think, Tool
from beeuni.testing._agents.scripted import permissions
from support.frames import outline, wire

RECORDINGS = Path(__file__).parents[1] / "recordings"
SCRIPTS = {
    "a_text": [Think("a", "b"), Say("c", "d")],
    "b_tools": [Say("a"), Tool("write"), Tool("bash"), Say("b")],
    "c_permission_once": [Say("a"), Tool("bash", ask=True), Say("b")],
    "d_question_answered": [Question("a", ["Yes"]), Say("b")],
    "e_subagent": [Subagent("a", [Say("b")]), Say("c")],
    "f_abort": [Say("a", Gate())],
    "g_error_401": [Fail()],
}


@pytest.mark.parametrize("case", SCRIPTS)
def test_events_come_in_the_order_of_the_recording(session, server, agent, case):
    agent.script = SCRIPTS[case]
    with session.stream(coalesce=False) as events:
        with (
            suppress(TurnError),
            session.run_stream("go", on_permission="once", on_question=lambda ask: ["Yes"]) as turn,
        ):
            for _ in turn.text_stream:
                if case == "f_abort":
                    session.abort()
        server.faults.emit(session.session_id, {"type": "test.end"})
        played = []
        for event in events:
            if event.type == "test.end":
                break
            played.append(event.to_dict())
    lines = (RECORDINGS / f"{case}.event.sse").read_bytes().split(b"\n")
    assert outline(played) == outline(json.loads(line[6:]) for line in lines if line)


def test_with_no_script_it_echoes_and_says_that_no_model_is_involved(session):
    text = session.run("ping 你好").text
    assert "no model is involved" in text
    assert text.endswith("ping 你好")


def test_a_generator_is_given_the_prompt_and_each_outcome(session, agent, server):
    def script(prompt):
        output = yield Tool("read", output="notes")
        answers = yield Question("Which?", ["a", "b"])
        report = yield Subagent("look", [Say("found")])
        yield Say(f"{prompt.text} {prompt.model} {output} {answers} {report} {prompt.workspace}")

    agent.script = script
    result = session.run("go", model="x/y", on_question=lambda ask: [["a", "b"]])
    assert result.text == f"go x/y notes ['a', 'b'] found {server.workspace(session.session_id)}"


def test_a_generator_is_given_the_outcomes_of_parallel_calls_and_of_a_report(server, agent):
    def script(prompt):
        outputs = yield Parallel(Tool("read", output="a"), Tool("read", error="missing"))
        yield Subagent("look", [Say("found")], background=True)
        report = yield Report()
        yield Say(f"{outputs} {report}")

    agent.script = script
    with wire(server) as session:
        session.send("go")
        session.until_idle(2)
        assert session.messages()[-1]["parts"][1]["text"] == "['a', None] found"


def test_an_abort_ends_a_background_subagent_with_no_report(server, agent):
    agent.script = [Subagent("look", [searching := Gate()], background=True), Report()]
    with wire(server) as session:
        session.send("go")
        searching.wait_until_reached()
        session.abort()
        assert session.get("/session/status") == {}
        assert [message["info"]["role"] for message in session.messages()] == ["user", "assistant", "assistant"]


def test_always_covers_only_what_the_ask_names_and_a_file_outside_asks_twice(server, agent):
    commands = [Tool("bash", {"command": line}, ask=True) for line in ("git log -1", "git log", "cd x", "git push")]
    agent.script = [*commands, Tool("write", {"filePath": "src/../../etc/a", "content": "b"}, ask=True)]
    with wire(server) as session:
        session.send("go")
        for expected in "bash git log -1", "bash git push", "external_directory /etc/*", "edit ../etc/a":
            ask = session.until("permission.asked")
            assert " ".join([ask["permission"], *ask["patterns"]]) == expected
            session.post(f"/permission/{ask['id']}/reply", {"reply": "always"})


@given(st.text(st.sampled_from("ab $`'\"\\()<>&|;=\n")))
def test_any_command_line_gives_patterns_that_are_pieces_of_it(line):
    asks = permissions.on_opencode(Tool("bash", {"command": f"first; {line}"}))
    assert asks[0]["patterns"][0] == "first"
    assert all(pattern.rstrip("\n") in line for pattern in asks[0]["patterns"][1:])


def test_always_allows_the_tool_from_then_on(session, agent):
    asks = []
    agent.script = [Tool("bash", ask=True), Tool("bash", ask=True), Say("done")]
    session.run("go", on_permission=lambda ask: asks.append(ask) or "always")
    assert len(asks) == 1


@pytest.mark.parametrize("script", [lambda prompt: 1 / 0, ["text"]], ids=["raises", "no step"])
def test_a_broken_script_fails_the_turn_with_the_cause(session, agent, script):
    agent.script = script
    with pytest.raises(TurnError, match=r"the script raised (ZeroDivisionError|TypeError)"):
        session.run("go")
