"""Typed answers, and their repairs."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beeuni import Receipt, TurnError
from beeuni._core.turn.output_type import OutputReader
from beeuni.testing import Gate, Nudge, Say, Spend

GOOD, BAD = '{"cause": "a leap day", "fixed": true}', '{"cause": "a leap day"}'
DOLLAR = Spend(input=1000, cost=1.0)
SCHEMA = {"type": "object", "required": ["fixed"], "properties": {"fixed": {"$ref": "#/$defs/flag"}}}
SCHEMA["$defs"] = {"flag": {"type": "boolean"}}


@dataclass
class Verdict:
    cause: str
    fixed: bool


VERDICT = Verdict("a leap day", True)


def answer_in_turn(agent, *texts):
    answers = iter(texts)
    agent.script = lambda prompt: [DOLLAR, Say(next(answers))]


def stored(server):
    return [post.json["parts"][0]["text"] for post in server.received("create_prompt") if post.status == 202]


def invalid(call, *arguments, code="INVALID_OUTPUT", **options):
    with pytest.raises(TurnError) as caught:
        call(*arguments, **{"output_type": Verdict, **options})
    assert (caught.value.code, caught.value.result.output) == (code, None)
    return caught.value


def test_a_repair_is_part_of_its_turn_for_every_caller(rig):
    rig.plan("judge", [DOLLAR, Say(BAD)])
    rig.plan("fixed: Field required", [DOLLAR, Say(f"Sorry.\n```json\n{GOOD}\n```")])
    rig.plan("next", [Say("Other.")])
    result = rig.session.run("judge", output_type=Verdict, idempotency_key="k")
    assert (result.output, result.usage.input_tokens, result.usage.steps, len(result.messages)) == (VERDICT, 2000, 2, 4)
    assert result.usage.cost == (0 if rig.is_newer else 2)

    assert rig.session.run("next").text == "Other."
    receipt = Receipt.from_dict(json.loads(json.dumps(result.receipt.to_dict())))
    assert rig.session.run("judge", output_type=Verdict, idempotency_key="k").output == VERDICT
    assert rig.session.poll(receipt, output_type=Verdict).result.output == VERDICT
    rig.session.stop()
    again = rig.session.wait(receipt, output_type=Verdict)
    assert (again.output, again.usage, len(rig.prompts_sent())) == (VERDICT, result.usage, 3)


@pytest.mark.parametrize(
    ("output_type", "text", "value"),
    [
        (Verdict, f"\n{GOOD}\n", VERDICT),
        (Verdict, f"I ran:\n```bash\npytest\n```\nSo:\r\n```JSON\r\n{GOOD}\r\n```\r\nBye.", VERDICT),
        (Verdict, f"<think>Perhaps {BAD}</think>The verdict is {GOOD}, as I said.", VERDICT),
        (list[int], "```\n[1, 2]\n```", [1, 2]),
        (Literal["yes", "no"], '"no"', "no"),
        (Verdict | None, "null", None),
        (SCHEMA, GOOD, json.loads(GOOD)),
    ],
)
def test_a_valid_answer_takes_one_prompt(session, server, agent, output_type, text, value):
    answer_in_turn(agent, text)
    with session.run_stream("judge", output_type=output_type) as turn:
        assert (turn.result().output, turn.result().text) == (value, text)
    [prompt] = stored(server)
    assert prompt.startswith("judge\n\n")
    assert json.loads(prompt.splitlines()[-1]).keys() & {"type", "anyOf"}


@given(st.recursive(st.text(alphabet='`\n"a{é') | st.integers(), st.lists), st.sampled_from([None, 2]), st.booleans())
def test_any_json_is_read_back_bare_or_fenced(value, indent, is_fenced):
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    assert OutputReader.check({}).read(f"Here:\n```json\n{text}\n```" if is_fenced else text) == value


@pytest.mark.parametrize(
    ("output_type", "odd", "good", "problem"),
    [
        (float, "NaN", "1.5", "NaN is no finite number"),
        ({"type": "number"}, "1e999", "1.5", "1e999 is no finite number"),
        ({"additionalProperties": {"type": "string"}}, r'{"\ud800": 1}', "{}", r"\ud800: 1 is not of type"),
        ({"properties": {"a": {}}}, '{"answer": {"a": 1}}', '{"a": 1}', "unknown keys ['answer']"),
        pytest.param(float, "```" + " " * 500_000, "1.5", "Invalid JSON", id="endless spaces"),
    ],
)
def test_an_odd_answer_is_repaired(session, server, agent, output_type, odd, good, problem):
    answer_in_turn(agent, odd, good)
    assert session.run("judge", output_type=output_type).output == json.loads(good)
    assert problem in stored(server)[1]


@pytest.mark.parametrize("output_type", [Verdict, SCHEMA])
def test_two_repairs_are_the_most(session, server, agent, output_type):
    answer_in_turn(agent, "No JSON.", f"```\n{GOOD.replace('true', 'false')}\n```\n```\n{GOOD}\n```", BAD)
    error = invalid(session.run, "judge", output_type=output_type, model="some/model")
    assert ("fixed" in str(error), error.result.text, error.result.usage.cost) == (True, BAD, 3)
    invalid(session.wait, error.receipt, output_type=output_type)
    _, first, second = stored(server)
    assert ("Invalid JSON" in first, "several different" in second) == (True, True)
    assert all("some" in str(post.json["overrides"]) for post in server.received("create_prompt") if post.status == 202)


def test_poll_never_repairs_and_wait_does_even_if_it_must_wake(session, server, agent):
    answer_in_turn(agent, BAD, GOOD)
    receipt = session.send("judge", output_type=Verdict)
    assert session.wait(receipt).output is None
    for _ in "running", "stopped":
        status = session.poll(receipt, output_type=Verdict)
        assert (status.state, status.error.code, len(stored(server))) == ("failed", "INVALID_OUTPUT", 1)
        session.stop()
    assert '"fixed"' in stored(server)[0]
    assert session.wait(receipt, output_type=Verdict).output == VERDICT


def test_no_repair_follows_another_prompt(session, server, agent, background):
    finish = Gate()
    agent.script = lambda prompt: [finish, Say(BAD)] if "judge" in prompt.text else [Gate()]
    receipt = session.send("judge", output_type=Verdict)
    finish.wait_until_reached()
    session.send("other work")
    finish.open()
    assert "another prompt" in str(invalid(session.wait, receipt))
    assert len(stored(server)) == 2


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_waiters_share_one_repair_through_faults(connect, server, agent, background, harness):
    server.values.harness = harness
    answer_in_turn(agent, BAD, GOOD)
    session = connect().project(server.project_id).sessions.create()
    server.faults.replace_ids()
    receipt = session.send("judge", output_type=Verdict)
    session.wait(receipt)
    server.faults.drop("create_prompt", after=True)
    handles = [connect().session(server.project_id, session.session_id) for _ in range(3)]
    waits = [background(handle.wait, receipt, output_type=Verdict) for handle in handles]
    assert [wait.result(60).output for wait in waits] == [VERDICT] * 3
    assert len(stored(server)) == 2


def test_no_repair_follows_an_abort_that_came_too_late(session, server, agent):
    answer_in_turn(agent, BAD, GOOD)
    with session.run_stream("judge", output_type=Verdict) as turn:
        session.wait(turn.receipt)
        assert not turn.abort()
        with pytest.raises(TurnError, match="abort"):
            turn.result()
    assert len(stored(server)) == 1


def test_a_repair_after_a_nudge_is_the_answer(session, agent):
    agent.script = lambda prompt: [Say(GOOD)] if "not valid" in prompt.text else [Say(BAD), Nudge(), Say("No more.")]
    assert session.run("judge", output_type=Verdict).output == VERDICT


def test_a_users_prompt_cannot_pass_for_a_repair(session, server, agent):
    answer_in_turn(agent, BAD, GOOD, "Something else.")
    receipt = session.run("judge", output_type=Verdict).receipt
    session.run(stored(server)[1])
    assert session.wait(receipt).text == GOOD


@pytest.mark.parametrize("limit", [{"max_cost": 1.5}, {"max_steps": 2}])
def test_repairs_come_out_of_the_budget(session, server, agent, limit):
    answer_in_turn(agent, BAD, BAD, GOOD)
    invalid(session.run, "judge", code="LIMIT", **limit)
    assert len(stored(server)) == 2


class Opaque:
    pass


@pytest.mark.parametrize(
    ("output_type", "message"),
    [
        (Opaque, "cannot describe"),
        (Callable[[], int], "cannot describe"),
        (VERDICT, "output_type"),
        ("Verdict", "not str"),
        ({"type": "objekt"}, "no valid JSON Schema"),
        ({"const": Opaque}, "no valid JSON Schema"),
        ({"items": {"$ref": "other.json"}}, "other.json"),
    ],
)
def test_a_bad_type_is_refused_before_any_request(session, server, output_type, message):
    before = len(server.received("*"))
    for call in session.run, session.send:
        with pytest.raises((TypeError, ValueError), match=message):
            call("judge", output_type=output_type)
    assert len(server.received("*")) == before


def test_the_missing_extra_is_named(session, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic", None)
    with pytest.raises(ImportError, match=r"\[pydantic\]"):
        session.run("judge", output_type=Verdict)
