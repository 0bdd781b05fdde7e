"""One `Budget` for many turns."""

import copy
import pickle

import pytest

from beeuni import Budget
from beeuni.testing import Fail, Gate, Say, Spend, Tool
from support.files import eventually
from support.turns import code_of, error_of

DOLLAR = Spend(input=1000, cost=1.0)


def paid_step(gate):
    return [gate, DOLLAR, Tool("bash", {"command": "echo hi"})]


def test_turns_add_up_and_each_counts_once(rig):
    rig.plan("go", [DOLLAR, Say("Done.")])
    budget = Budget(2)
    first = rig.session.run("go", max_cost=budget, idempotency_key="k")
    rig.session.run("go", max_cost=budget, idempotency_key="k")
    rig.session.wait(first.receipt, max_cost=budget)
    assert (budget.spent, budget.is_spent) == (1, False)
    assert rig.session.run("go", max_cost=budget).text == "Done."
    assert (budget.spent, budget.is_spent) == (2, True)


def test_a_turn_that_fails_counts_too(session, agent):
    agent.script = [DOLLAR, Tool("bash"), DOLLAR, Tool("bash"), Fail()]
    assert code_of(session.run, "go", max_cost=(budget := Budget(10))) == "FAILED"
    assert budget.spent == 2


def test_once_it_is_spent_nothing_is_sent_or_booted(session, server, agent):
    agent.script = [DOLLAR, Say("Done.")]
    done = session.run("go", max_cost=(budget := Budget(1)))
    session.stop()
    before = len(server.received())
    error = error_of(session.run, "go", max_cost=budget)
    assert (error.code, error.receipt, error.retryable, len(server.received())) == ("LIMIT", None, False, before)
    assert session.wait(done.receipt, max_cost=budget).text == "Done."
    assert session.get().status == "stopped"


def test_a_prompt_is_not_sent_if_it_was_spent_during_the_boot(project, server, background):
    server.faults.slow_boot(booting := Gate())
    budget = Budget(1)
    outcome = background(code_of, project.sessions.create().run, "go", max_cost=budget)
    eventually(lambda: server.received("start_session"))
    budget.charge(1)
    booting.open()
    assert (outcome.result(), server.received("create_prompt")) == ("LIMIT", [])


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_turns_side_by_side_overspend_by_at_most_a_step_each(project, server, agent, background, harness):
    server.values.harness = harness
    turns, budget = 6, Budget(8)
    gates = {str(number): [Gate(), Gate(), Gate()] for number in range(turns)}
    agent.script = lambda prompt: [step for gate in gates[prompt.text] for step in paid_step(gate)]
    outcomes = [background(error_of, project.sessions.create().run, prompt, max_cost=budget) for prompt in gates]
    for first, _, _ in gates.values():
        first.wait_until_reached()
        first.open()
    eventually(lambda: budget.spent == turns)
    for _, second, _ in gates.values():
        second.open()
    errors = [outcome.result(30) for outcome in outcomes]
    assert {error.code for error in errors} == {"LIMIT"}
    assert 8 <= budget.spent == sum(error.result.usage.cost for error in errors) <= 8 + turns


def test_an_earlier_attempts_cost_is_not_counted_again_when_its_turn_is_joined(session, agent):
    agent.script = [DOLLAR, Say("Done.")]
    session.run("go", idempotency_key="k")
    budget = Budget(10)
    budget.charge(0.5)
    budget.charge(1, session_id=session.session_id)
    session.run("go", idempotency_key="k", max_cost=budget)
    assert budget.spent == 1.5
    session.run("more", max_cost=budget)
    assert budget.spent == 2.5


def test_tenths_add_up_to_the_limit():
    budget = Budget(1)
    for _ in range(10):
        budget.charge(0.1)
    assert budget.is_spent


def test_it_cannot_be_doubled_by_a_copy():
    budget = Budget(1)
    assert copy.deepcopy({"max_cost": budget})["max_cost"] is budget
    with pytest.raises(TypeError, match="between processes"):
        pickle.dumps(budget)


@pytest.mark.parametrize("amount", [-1, float("nan"), float("inf"), "2", True, None])
def test_a_bad_amount_is_refused(amount):
    for take in Budget, Budget(1).charge:
        with pytest.raises((TypeError, ValueError), match="must be"):
            take(amount)
