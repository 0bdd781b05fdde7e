"""`project.map` with a key: what a second call does with what the first has left."""

import enum
import json
import uuid
from collections import Counter
from pathlib import Path

import pytest

from beeuni import ApiError, Budget, Usage
from beeuni.testing import Fail, Gate, Say, Spend, Tool
from support.gates import lasting


def ask(session, task):
    return session.run(task).text


def never(session, task):
    pytest.fail("a finished task was done again")


def test_a_rerun_reads_the_outcomes_in_one_request(run_map, server, agent):
    agent.script = lambda prompt: [Spend(input=5, cost=0.25), Say(prompt.text)]
    first = run_map(ask, ["a", "b", "long " * 1000], key="k", session_options={"labels": ["own"], "metadata": {"x": 1}})
    before, seen, budget = len(server.received()), [], Budget(0.5)
    assert run_map(never, ["a", "b", "long " * 1000], key="k", on_outcome=seen.append, max_cost=budget) == first == seen
    assert (len(server.received()) - before, budget.spent) == (1, 0.75)
    assert run_map(ask, ["a"], key="other")[0].session_id != first[0].session_id


def test_a_rerun_stops_a_finished_tasks_sandbox(run_map, client, server, awake):
    (first,) = run_map(ask, ["a"], key="k")
    client.session(server.project_id, first.session_id).ensure_ready()
    assert (run_map(never, ["a"], key="k"), awake()) == ([first], [])


class Colour(enum.StrEnum):
    RED = "red"


STORED = [None, False, 0, 1.0, 2**70, "", "nul\0 é 😀", {"b": [1, {"a": None}], "a": 1}, "字" * 15_000]
NOT_STORED = [(1, 2), {1: 2}, [Colour.RED], Counter("a"), Path("a"), float("inf"), "\ud800", "x" * 17_000, "😀" * 9000]


def test_a_value_comes_back_unchanged_or_its_work_runs_again(run_map, paid):
    values, calls = STORED + NOT_STORED, []

    def work(session, index):
        calls.append(index)
        session.run("go")
        return values[index]

    run_map(work, range(len(values)), key="k")
    calls.clear()
    assert [repr(each.value) for each in run_map(work, range(len(values)), key="k")] == list(map(repr, values))
    assert (sorted(calls), len(paid())) == (list(range(len(STORED), len(values))), len(values))


def own_error(session):
    raise KeyError


@pytest.mark.parametrize(
    ("fail", "pays_again"),
    [
        (own_error, True),
        (lambda session: session.exec("false", check=True), True),
        (lambda session: session.run("fail"), True),
        (lambda session: session.update(metadata={"custom_name": "x"}), False),
    ],
)
def test_an_error_decides_whether_a_task_pays_again(run_map, agent, paid, awake, fail, pays_again):
    agent.script = lambda prompt: [Fail("no")] if prompt.text == "fail" else [Say("Done.")]
    (first,) = run_map(lambda session, task: (ask(session, task), fail(session)), ["a"], key="k")
    (second,) = run_map(ask, ["a"], key="k")
    assert (first.error is not None, second.value, awake()) == (True, "Done.", [])
    assert (second.session_id != first.session_id, paid().count("a")) == (pays_again, 1 + pays_again)
    assert run_map(never, ["a"], key="k") == [second]


def test_a_turn_that_waits_at_an_ask_is_resumed(run_map, agent, paid, awake):
    agent.script = [Tool("bash", {"command": "true"}, ask=True), Say("Done.")]
    (first,) = run_map(ask, ["a"], key="k")
    assert (first.error.code, awake()) == ("INPUT_REQUIRED", [first.session_id])
    (second,) = run_map(lambda session, task: session.run(task, on_permission="once").text, ["a"], key="k")
    assert (second.value, paid(), awake()) == ("Done.", ["a"], [])


def test_a_text_that_is_sent_twice_is_two_prompts_and_one_that_was_refused_is_none(run_map, server, paid):
    def work(session, task):
        while True:
            try:
                session.wait(session.send("again"))
                break
            except ApiError:
                continue
        return session.run("again").receipt.prompt_id, session.run("own", idempotency_key="mine").text

    server.faults.fail("create_prompt", 400, times=2)
    (first,) = run_map(work, ["a"], key="k")
    (second,) = run_map(work, ["a"], key="k")
    assert (second.value, paid()) == (first.value, ["again", "again", "own"])


def test_a_deleted_session_is_done_again(run_map, client, server):
    (first,) = run_map(ask, ["a"], key="k")
    client.session(server.project_id, first.session_id).delete()
    (second,) = run_map(ask, ["a"], key="k")
    assert (second.error, second.session_id != first.session_id) == (None, True)
    assert run_map(never, ["a"], key="k") == [second]


def test_a_session_that_the_list_misses_is_found_by_its_id(run_map, client, server):
    (first,) = run_map(ask, ["a"], key="k")
    client.session(server.project_id, first.session_id).update(labels=[])
    assert run_map(never, ["a"], key="k") == [first]


def test_a_value_outlasts_a_record_that_cannot_be_written(run_map, server, paid, caplog):
    server.faults.fail("update_session", 403)
    (first,) = run_map(ask, ["a"], key="k")
    assert (first.error, "was not recorded" in caplog.text) == (None, True)
    assert (run_map(ask, ["a"], key="k")[0].value, paid()) == (first.value, ["a"])


@pytest.mark.parametrize("is_newer", [False, True])
def test_the_budget_counts_earlier_attempts(run_map, server, agent, paid, is_newer):
    server.values.newer_server, agent.script = is_newer, [Spend(input=1, cost=1), Say("Done.")]
    run_map(lambda session, task: (ask(session, task), own_error(session)), ["failed"], key="k")
    run_map(ask, ["done"], key="k")
    server.faults.fail("update_session", 403)
    run_map(ask, ["cut"], key="k")
    budget = Budget(4)
    outcomes = run_map(ask, ["done", "b", "c", "cut"], key="k", max_cost=budget, concurrency=1)
    assert [each.error and each.error.code for each in outcomes] == [None, None, "LIMIT", None]
    assert (budget.spent, paid()) == (4, ["b", "cut", "done", "failed"])


@pytest.mark.parametrize("is_newer", [False, True])
def test_a_spent_budget_still_gives_answers_that_are_paid_for(run_map, server, agent, paid, awake, is_newer):
    server.values.newer_server, agent.script = is_newer, [Spend(input=1, cost=1), Say("Done.")]
    run_map(lambda session, task: (ask(session, task),), ["same", "changed"], key="k")
    boots, budget = len(server.received("start_session")), Budget(2)

    def work(session, task):
        return (ask(session, task.replace("changed", "another")),)

    same, changed, new = run_map(work, ["same", "changed", "new"], key="k", max_cost=budget)
    assert (same.error or same.value, changed.error.code, new.error.code) == (("Done.",), "LIMIT", "LIMIT")
    assert (budget.spent, paid(), awake()) == (2, ["changed", "same"], [])
    assert len(server.received("start_session")) == boots


def test_a_spent_budget_ends_a_turn_that_an_earlier_call_left(run_map, agent, awake):
    agent.script = [Spend(cost=2), Tool("read"), Gate(), Say("Done.")]
    (first,) = run_map(lambda session, task: session.run(task, timeout=0.5), ["a"], key="k")
    assert (first.error.code, awake()) == ("TIMEOUT", [first.session_id])
    (second,) = run_map(never, ["a"], key="k", max_cost=1)
    assert (second.error.code, awake()) == ("LIMIT", [])


@pytest.mark.parametrize("is_newer", [False, True])
def test_two_maps_at_once_pay_for_no_prompt_twice(connect, suited, server, agent, background, paid, awake, is_newer):
    server.values.newer_server, tasks = is_newer, list("abcdef")
    agent.script = lambda prompt: [lasting(0.05), Say(prompt.text)]

    def work(session, task):
        return [ask(session, f"{task}1"), ask(session, f"{task}2")]

    maps = [background(connect().project(server.project_id).map, suited(work), tasks, key="k") for _ in range(2)]
    for each in maps:
        assert [one.error or one.value for one in each.result()] == [[f"{task}1", f"{task}2"] for task in tasks]
    assert (paid(), awake()) == ([f"{task}{number}" for task in tasks for number in (1, 2)], [])


SAMPLE = json.loads(Path(__file__).with_name("map_version_1.json").read_text("utf-8"))


@pytest.fixture
def stored(project, server):
    """Plants the sample's sessions, and returns their handles."""

    def plant(session):
        made = project.sessions.create(idempotency_key=session["key"], labels=session["labels"])
        made.update(metadata=session["metadata"])
        return made

    return list(map(plant, SAMPLE["sessions"]))


def test_version_1_of_the_record_is_read(run_map, stored, server):
    done, failed, begun = stored
    outcomes = run_map(ask, ["done", "failed", "begun"], key="sample")
    assert (outcomes[0].value, outcomes[0].usage) == ({"number": 7}, Usage(input_tokens=5, cost=0.25, steps=1))
    assert [each.session_id for each in outcomes[::2]] == [done.session_id, begun.session_id]
    assert outcomes[1].session_id != failed.session_id
    (post,) = [each for each in server.received("create_prompt") if begun.session_id in each.path]
    assert post.json["client_message_id"] == SAMPLE["key_of_the_prompt_begun"]


def test_version_1_of_the_answered_prompts_is_read(run_map, stored, paid):
    (first,) = run_map(ask, ["begun"], key="sample")
    stored[2].update(metadata=SAMPLE["begun_once_done_with_no_value"])
    (second,) = run_map(ask, ["begun"], key="sample", max_cost=0.25)
    assert (second.error, second.value, paid()) == (None, first.value, ["begun"])


@pytest.mark.parametrize("entry", [{"version": 2}, "text", {"version": 1, "usage": {}, "value": "{"}])
def test_a_record_that_cannot_be_read_starts_nothing(run_map, stored, paid, entry):
    stored[0].update(metadata={"beeuni_map_done": entry})
    with pytest.raises(ValueError, match=f"on session {stored[0].session_id} cannot be read"):
        run_map(never, ["new"], key="sample")
    assert paid() == []


def test_a_copy_of_the_record_on_another_session_is_ignored(run_map, project):
    sample = SAMPLE["sessions"][0]
    copy = project.sessions.create(labels=sample["labels"], metadata=sample["metadata"], idempotency_key=uuid.uuid4())
    (outcome,) = run_map(ask, ["done"], key="sample")
    assert (outcome.session_id != copy.session_id, outcome.value != {"number": 7}) == (True, True)
