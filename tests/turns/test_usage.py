"""What a turn used, and the limits on that."""

import pytest

from beeuni import Reject, TurnError, TurnTimeoutError, Usage
from beeuni.testing import Fail, FollowThrough, Gate, Report, Retry, Say, Spend, Subagent, Tool

ECHO = Tool("bash", {"command": "echo hi"})
# The real runtime works out the same cost from its prices.
DOLLAR = Spend(input=1000, cost=1.0)


def stopped_by_limit(call, *arguments, **options):
    with pytest.raises(TurnError) as caught:
        call(*arguments, on_permission="once", timeout=60, **options)
    assert (caught.value.code, caught.value.retryable) == ("LIMIT", False)
    return caught.value


def test_usage_is_this_turns_with_its_subagents(rig):
    every_kind = Spend(input=700, cache_read=300, output=60, reasoning=40, cost=0.93)
    rig.plan("earlier", [DOLLAR, Say("Before.")])
    rig.plan("go", [every_kind, Subagent("look around", [DOLLAR, ECHO, DOLLAR, Say("Seen.")]), DOLLAR, Say("Done.")])
    rig.session.run("earlier")
    result = rig.session.run("go", on_permission="once")
    tokens = {"input_tokens": 3700, "output_tokens": 60, "reasoning_tokens": 40, "cache_read_tokens": 300}
    assert result.usage == Usage(**tokens, cost=0 if rig.is_newer else 3.93, steps=4)
    assert [call.tool for call in result.tool_calls] in (["task"], ["agent"])

    rig.session.run("earlier")
    assert rig.session.wait(result.receipt).usage == result.usage
    rig.session.stop()
    assert rig.session.poll(result.receipt).result.usage == result.usage


@pytest.mark.parametrize("harness", ["opencode", "pi"])
@pytest.mark.parametrize("place", [{}, {"separate": True}, {"background": True}])
def test_subagents_count_wherever_they_run(project, server, agent, harness, place):
    server.values.harness = harness
    inner = Subagent("inner", [DOLLAR, Say("Deep.")])
    report = [DOLLAR, Say("Started."), Report()] if "background" in place else []
    agent.script = [
        DOLLAR,
        Subagent("outer", [DOLLAR, inner, DOLLAR, Say("Seen.")], **place),
        *report,
        DOLLAR,
        Say("Ok"),
    ]
    steps = 6 if report else 5
    assert project.sessions.create().run("go").usage == Usage(input_tokens=steps * 1000, cost=steps, steps=steps)


def test_a_subagent_that_was_watched_is_not_read(session, server, agent):
    last_words = Gate()
    agent.script = [Subagent("look", [DOLLAR, Say("Seen.")]), Say("Do", last_words, "ne.")]
    with session.run_stream("go") as turn:
        assert next(turn.text_stream) == "Do"
        last_words.open()
        result = turn.result()
    assert result.usage.cost == 1
    assert all(result.messages[0].info.session_id in read.path for read in server.received("list_messages"))


def test_an_error_has_the_usage_so_far(session, agent):
    waiting = Gate()
    agent.script = [DOLLAR, ECHO, waiting]
    receipt = session.send("go")
    waiting.wait_until_reached()
    with pytest.raises(TurnTimeoutError) as caught:
        session.wait(receipt, timeout=1.5)
    assert caught.value.result.usage == Usage(input_tokens=1000, cost=1, steps=1)


@pytest.mark.parametrize("rig", ["scripted", "pi"], indirect=True)
def test_denied_holds_the_asks_that_were_refused(rig):
    rig.plan("go", [*(Tool("bash", {"command": line}, ask=True) for line in ("ls", "rm x", "pwd")), Say("Done.")])
    result = rig.session.run("go", on_permission=lambda ask: Reject("No.") if ask.command == "rm x" else "once")
    assert [ask.command for ask in result.denied] == ["rm x"]
    assert [call.state.status for call in result.tool_calls] == ["completed", "error", "completed"]
    assert rig.session.wait(result.receipt).denied == []


@pytest.mark.parametrize("limit", [{"max_cost": 1.5}, {"max_steps": 2}])
def test_a_turn_that_would_go_on_past_a_limit_is_aborted(rig, limit):
    never = Gate()
    rig.plan("go", [DOLLAR, ECHO, DOLLAR, ECHO, never, Say("Too late.")])
    rig.plan("next", [Say("Free.")])
    error = stopped_by_limit(rig.session.run, "go", **limit)
    assert next(iter(limit)) in str(error)
    is_priced = not rig.is_newer or "max_cost" in limit  # there only a budget has the server's records read
    assert (error.result.usage.cost, error.result.usage.steps) == (2 if is_priced else 0, 2)
    assert rig.session.run("next", timeout=60).text == "Free."
    never.open()


@pytest.mark.parametrize("has_events", [True, False])
@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_a_providers_retry_is_no_step(project, server, agent, harness, has_events):
    server.values.harness = harness
    resumed = [] if harness == "pi" else [Fail("Bad gateway", 502)]
    child = Subagent("look", [Retry(), Say("Seen.")])
    cut = [Spend(input=5), Say("Half"), Retry(wait=0.05)]
    agent.script = [Retry(), Retry(), child, *resumed, *cut, Say("Done.")]
    if not has_events:
        server.faults.fail("stream_*", 503, times=None)
    result = project.sessions.create().run("go", max_steps=3)
    assert (result.text, result.usage.steps, result.usage.input_tokens) == ("Done.", 3, 5)


def test_an_answer_that_an_extra_step_follows_is_no_retry(project, server, agent):
    server.values.newer_server = True
    agent.script = [Say("Half"), Retry(), Say("The answer."), FollowThrough(), Say("One more line.")]
    session = project.sessions.create()
    result = session.run("go")
    assert (result.usage.steps, session.wait(result.receipt).usage.steps) == (2, 2)


def test_a_last_step_may_pass_the_limit(rig):
    rig.plan("go", [DOLLAR, ECHO, DOLLAR, Say("Done.")])
    assert rig.session.run("go", on_permission="once", max_cost=1, max_steps=2).text == "Done."


@pytest.mark.parametrize("harness", ["opencode", "pi"])
@pytest.mark.parametrize("place", [{}, {"separate": True}, {"background": True}])
def test_a_subagent_cannot_spend_past_the_limit(project, server, agent, harness, place):
    server.values.harness = harness
    agent.script = [Subagent("spend", [DOLLAR, ECHO, DOLLAR, ECHO, Gate()], **place), Say("Started."), Report()]
    session = project.sessions.create()
    assert stopped_by_limit(session.run, "go", max_cost=1.5).result.usage.cost == 2
    assert all(status.type == "idle" for status in session.pending().statuses.values())
    assert not [child for child in project.sessions.list(parent=session.session_id) if child.status == "running"]


def test_a_limit_holds_for_a_rejoined_turn_with_no_events_and_a_lost_abort(session, server, agent):
    agent.script = [DOLLAR, ECHO, Gate()]
    server.faults.fail("stream_*", 503, times=None)
    server.faults.drop("abort_conversation")
    stopped_by_limit(session.wait, session.send("go"), max_cost=0.5)


def test_a_model_with_no_prices_does_not_defeat_max_cost(rig):
    never = Gate()
    rig.plan("go", [Spend(input=1000), ECHO, never])
    model = "rig/unpriced" if rig.is_real else None
    assert "max_cost cannot be kept" in str(stopped_by_limit(rig.session.run, "go", max_cost=5, model=model))
    never.open()


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_nor_does_a_provider_that_reports_no_usage(project, server, agent, harness):
    server.values.harness = harness
    session = project.sessions.create()
    agent.script = [Spend(), ECHO, Spend(), ECHO, Gate()]
    assert "max_cost cannot be kept" in str(stopped_by_limit(session.run, "go", max_cost=5))
    for script in [Spend(), Say("Done.")], [DOLLAR, ECHO, Spend(), Say("Done.")], [ECHO, ECHO, Say("Done.")]:
        agent.script = script
        assert session.run("go", max_cost=5).text == "Done."


@pytest.mark.parametrize("has_own_key", [False, True])
def test_on_a_newer_server_the_cost_is_the_turns_own_with_the_providers_part(project, server, agent, has_own_key):
    server.values.newer_server, server.values.own_provider_key = True, has_own_key
    session = project.sessions.create()
    agent.script = [DOLLAR, ECHO, DOLLAR, Say("Done.")]
    assert [session.run("go", max_cost=2.5).usage.cost for _ in range(2)] == [2, 2]
    agent.script = [DOLLAR, ECHO, DOLLAR, ECHO, Gate()]
    assert "over max_cost" in str(stopped_by_limit(session.run, "go", max_cost=1.5))


def test_a_quick_turn_with_no_prices_fails_too(session, agent):
    agent.script = [Spend(input=1000), ECHO, Say("Done.")]
    assert "max_cost cannot be kept" in str(stopped_by_limit(session.run, "go", max_cost=5))
    assert session.run("go", max_steps=5).text == "Done."


def test_the_bill_stands_in_for_missing_prices(session, server, agent):
    last_step = Gate()
    agent.script = [Spend(input=1000), ECHO, last_step, Say("Done.")]

    def billed(cost):
        receipt = session.send("go")
        turns = {"msg_earlier": 100, receipt.message_id: cost}
        server.values.model_usage = {"turns": {k: {"served_models": [], "billed_cost": v} for k, v in turns.items()}}
        return receipt

    assert stopped_by_limit(session.wait, billed(3), max_cost=2).result.usage.cost == 3
    last_step.open()
    assert session.wait(billed(1), max_cost=2).usage.cost == 1


@pytest.mark.parametrize(
    "limit", [{"max_cost": -1}, {"max_cost": float("nan")}, {"max_cost": "2"}, {"max_steps": 0}, {"max_steps": 2.5}]
)
def test_a_bad_limit_is_refused_before_any_request(session, server, limit):
    before = len(server.received("*"))
    with pytest.raises((TypeError, ValueError), match=next(iter(limit))):
        session.run("go", **limit)
    assert len(server.received("*")) == before
