"""`project.map` with no key: order, errors, limits, the budget and interrupts."""

import asyncio
import os
import signal
import threading
from pathlib import Path

import pytest

from beeuni import AsyncBeeuni, Beeuni, Budget, ClientClosedError, Clock, RateLimitError, TurnError
from beeuni.testing import FastClock, Gate, Say, Spend, Tool
from support.gates import lasting


def ask(session, task):
    return session.run(task).text


def test_outcomes_keep_the_order_and_one_error_ends_no_other(run_map, agent, server, awake):
    gate, seen = Gate(), []
    agent.script = lambda prompt: [*[gate] * (prompt.text == "slow"), Spend(cost=0.5), Say(prompt.text.upper())]

    def work(session, task):
        text = ask(session, task)
        if task == "bad":
            raise KeyError(task)
        return text

    def on_outcome(outcome):
        seen.append(outcome.task)
        if len(seen) == 2:
            gate.open()
        raise RuntimeError("a broken progress bar")

    outcomes = run_map(work, iter(["slow", "bad", "quick"]), concurrency=2, on_outcome=on_outcome)
    assert [(each.task, each.value, type(each.error), each.usage.cost) for each in outcomes] == [
        ("slow", "SLOW", type(None), 0.5),
        ("bad", None, KeyError, 0.5),
        ("quick", "QUICK", type(None), 0.5),
    ]
    assert (seen, len({each.session_id for each in outcomes}), awake()) == (["bad", "quick", "slow"], 3, [])


@pytest.mark.parametrize(("key", "most"), [(None, 7), ("k", 8)])
def test_requests_for_each_task(connect, suited, server, key, most):
    project = connect(clock=Clock()).project(server.project_id)  # reads are saved only within a few seconds
    project.map(suited(ask), list("abcd"), key=key, max_cost=1, concurrency=1)
    assert len(server.received()) - bool(key) <= 4 * most


def test_concurrency_bounds_the_sessions_that_run(run_map, awake):
    together = threading.Barrier(3, timeout=10)

    def count(session, task):
        together.wait()
        running = len(awake())
        together.wait()
        return running

    assert [each.value for each in run_map(count, range(6), concurrency=3)] == [3] * 6


def test_session_options_for_all_tasks_or_for_each(run_map):
    def describe(session, task):
        return session.info.name, session.info.labels

    shared = run_map(describe, [1, 1], session_options={"name": "n", "labels": iter("ab")})
    assert [each.value for each in shared] == [("n", ["a", "b"])] * 2
    own = run_map(describe, {"x": Path("good"), "y": None}, session_options=lambda path: {"name": path.name})
    assert (own[0].task, own[0].value[0]) == (Path("good"), "good")
    assert (type(own[1].error), own[1].session_id) == (AttributeError, None)
    assert run_map(describe, []) == []


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"concurrency": 0}, "concurrency must be from 1"),
        ({"tasks": "abc"}, "tasks must be a list"),
        ({"tasks": [7, "a", "7"], "key": "k"}, "two tasks have the name '7'"),
        ({"tasks": [{"a": 1}], "key": "k"}, r"a dict is neither; pass the tasks as a dict, \{name: task\}"),
        ({"key": ""}, "key must not be empty"),
        ({"max_cost": -1}, "max_cost must be 0 or more"),
        ({"max_cost": "5"}, "max_cost must be a number"),
        ({"on_outcome": 3}, "on_outcome must be a function"),
        ({"session_options": {"model": "gpt"}}, "provider/model"),
        ({"session_options": {"initial_prompt": "go"}, "max_cost": 1}, "cannot cover an initial_prompt"),
        ({"session_options": {"labels": list(map(str, range(20)))}, "key": "k"}, "labels has 21 items"),
    ],
)
def test_bad_input_is_refused_before_any_request(run_map, server, options, problem):
    with pytest.raises((ValueError, TypeError), match=problem):
        run_map(ask, **{"tasks": ["a"], **options})
    assert server.received() == []


def test_the_blocking_client_refuses_async_work(server):
    async def work(session, task):
        pass

    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        with pytest.raises(TypeError, match="work is async"):
            client.project(server.project_id).map(work, ["a"])
        assert server.received() == []
        (hidden,) = client.project(server.project_id).map(lambda *arguments: work(*arguments), ["a"])
        assert "is async" in str(hidden.error)


def endless(prompt):
    while True:
        yield Spend(cost=1)
        yield Tool("bash", {"command": "true"})
        yield lasting(0.3)


def test_one_budget_ends_the_turns_and_boots_no_more(run_map, agent, server, awake):
    agent.script, budget = endless, Budget(6)
    outcomes = run_map(
        lambda session, task: session.run(task, max_cost=100), list("abcdef"), concurrency=2, max_cost=budget
    )
    assert [each.error.code for each in outcomes] == ["LIMIT"] * 6
    assert [each.session_id is not None for each in outcomes] == [True] * 2 + [False] * 4
    assert 6 <= budget.spent == sum(each.usage.cost for each in outcomes) <= 6 + 2
    assert (len(server.received("create_session")), awake()) == (2, [])


def test_a_turn_keeps_its_own_limit_within_the_maps(run_map, agent):
    agent.script, budget = endless, Budget(100)
    (outcome,) = run_map(lambda session, task: session.run(task, max_cost=1.5), ["a"], max_cost=budget)
    assert "over max_cost=1.5" in str(outcome.error)
    assert budget.spent == outcome.usage.cost == 2


def test_a_spent_budget_refuses_send_too(run_map, agent, paid):
    agent.script = [Spend(cost=1), Say("Done.")]

    def work(session, task):
        receipt = session.send("first")
        session.wait(receipt)
        session.wait(receipt)
        session.send("second")

    (outcome,) = run_map(work, ["a"], max_cost=1)
    assert (type(outcome.error), outcome.error.code, outcome.usage.cost, paid()) == (TurnError, "LIMIT", 1, ["first"])


def test_it_waits_for_its_own_sessions_at_the_servers_limit(run_map, server):
    server.values.most_sessions = 2
    outcomes = run_map(ask, list("abcdefghij"), concurrency=5)
    assert [each.error for each in outcomes] == [None] * 10
    assert 3 <= sum(each.status == 429 for each in server.received("create_session")) < 10


def test_with_none_of_its_own_running_the_rest_get_the_refusal(run_map, project, server):
    server.values.most_sessions = 1
    project.sessions.create()
    outcomes = run_map(ask, list("abcdefghij"), concurrency=3)
    assert {(type(each.error), each.error.code) for each in outcomes} == {(RateLimitError, "concurrent_session_limit")}
    assert len(server.received("create_session")) == 1 + 3


def test_an_hourly_limit_is_not_waited_for(run_map, server):
    refusal = {"error": "too many", "code": "project_session_create_limit", "limit": 2, "retry_after_seconds": 3000}
    server.faults.fail("create_session", 429, body=refusal, skip=2, times=None)
    outcomes = run_map(ask, list("abcde"), concurrency=1)
    assert [each.error and each.error.code for each in outcomes] == [None] * 2 + [refusal["code"]] * 3
    assert len(server.received("create_session")) == 3


def interrupted_map(flavour, server, under_way, **options):
    """Press Ctrl-C, or cancel, once two turns are under way."""
    settings = {"api_key": server.api_key, "base_url": server.base_url, "clock": FastClock(10)}

    def blocking_work(session, task):
        with session.run_stream(task) as turn:
            next(turn.text_stream)
            if under_way.wait(10) == 0:
                os.kill(os.getpid(), signal.SIGINT)
            turn.result()

    async def cancelled():
        async def work(session, task):
            async with session.run_stream(task) as turn:
                await anext(turn.text_stream)
                if await asyncio.to_thread(under_way.wait, 10) == 0:
                    job.cancel()
                await turn.result()

        job = asyncio.create_task(client.project(server.project_id).map(work, list("abcd"), concurrency=2, **options))
        await job

    if flavour == "sync":
        with Beeuni(**settings) as client:
            with pytest.raises(KeyboardInterrupt):
                client.project(server.project_id).map(blocking_work, list("abcd"), concurrency=2, **options)
            client.project(server.project_id).get()  # the client is still open
    else:
        client = AsyncBeeuni(**settings)
        with pytest.raises(asyncio.CancelledError):
            asyncio.run(cancelled())


def test_an_interrupt_starts_no_more_and_stops_the_sessions(flavour, server, agent, awake, paid):
    agent.script = [Say("Begun."), Gate(), Say("Done.")]
    interrupted_map(flavour, server, threading.Barrier(2), max_cost=5)
    assert (paid(), len(server.received("create_session")), awake()) == (["a", "b"], 2, [])


def test_with_a_key_the_turns_go_on_and_one_warning_names_them(flavour, server, agent, awake, paid, run_map, caplog):
    gate = Gate()
    agent.script = [Say("Begun."), gate, Say("Done.")]
    interrupted_map(flavour, server, threading.Barrier(2), max_cost=5, key="k")
    (warning,) = [each.getMessage() for each in caplog.records if each.levelname == "WARNING"]
    assert [session_id in warning for session_id in awake()] == [True, True]
    gate.open()
    assert [each.error for each in run_map(ask, list("abcd"), key="k")] == [None] * 4
    assert (paid(), awake()) == (list("abcd"), [])


def test_an_exit_in_work_ends_the_map(server):
    def work(session, task):
        raise SystemExit(3)

    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        project = client.project(server.project_id)
        with pytest.raises(SystemExit):
            project.map(work, list("abc"), concurrency=1)
        assert [info.status for info in project.sessions.list()] == ["stopped"]


def test_closing_the_client_ends_the_map(connect, suited, server, awake):
    client = connect()

    def work(session, task):
        client.close()
        session.run(task)

    with pytest.raises(ClientClosedError):
        client.project(server.project_id).map(suited(work), list("abc"), concurrency=1)
    assert (len(server.received("create_session")), awake()) == (1, [])


def test_tasks_that_make_the_same_commit_each_get_a_branch(beeuni_repo, beeuni_project, monkeypatch):
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_DATE", "2026-01-01T00:00:00Z")

    def work(session, task):
        session.exec("echo same > new.txt", check=True)
        head = session.commit("Same").head_sha
        return head, session.create_change_request("Same").number

    first, second = beeuni_project.map(work, [1, 2], concurrency=1)
    assert (second.error, second.value) == (None, (first.value[0], 2))
