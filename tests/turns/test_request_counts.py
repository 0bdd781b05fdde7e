"""How many requests a job takes. A server's rate limit counts each of them."""

import pytest

from beeuni import Usage
from beeuni.testing import Gate, Say, Spend, Subagent, Tool
from support.clocks import BeatingClock

PLAIN_JOB = ["create_session", "start_session", "stream_events", "create_prompt", "get_statuses", "list_messages"]


@pytest.fixture
def clock():
    return BeatingClock()


@pytest.fixture
def sessions(connect, server, clock):
    """On a clock that stands still, so that a slow machine adds no check."""
    return connect(clock=clock).project(server.project_id).sessions


def operations(server):
    return sorted(exchange.operation for exchange in server.received())


@pytest.mark.parametrize("harness", ["opencode", "pi"])
@pytest.mark.parametrize("key", [None, "a key"])
def test_a_job_takes_seven_requests(server, sessions, harness, key):
    server.values.harness = harness
    with sessions.create() as session:
        assert session.run("Hello", idempotency_key=key).text.endswith("Hello")
    assert operations(server) == sorted([*PLAIN_JOB, "stop_session"])


def test_an_older_pi_is_not_asked_for_a_log(server, project, connect):
    server.values.harness = "pi"
    result = project.sessions.create().run("Hello")
    assert connect().session(server.project_id, result.session_id).wait(result.receipt).text == result.text
    assert [exchange.operation for exchange in server.received() if exchange.status == 404] == []


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_a_script_with_no_spend_costs_nothing(server, project, harness):
    server.values.harness = harness
    session = project.sessions.create()
    with session.run_stream("Hello", max_cost=0) as turn:
        costs = {event.usage.cost for event in turn if event.type == "usage"}
    assert costs | {turn.result().usage.cost, session.model_usage().billed_cost} == {0}


def test_a_session_that_may_have_been_used_is_read_before_a_prompt(server, sessions, connect, clock):
    session = sessions.create()
    first = connect().session(session.project_id, session.session_id).run("One")
    clock.time += 10
    assert session.run("Two").receipt.after_message_id == first.messages[-1].info.id


def test_a_prompt_that_was_only_sent_is_still_noted_before_the_stop(server, sessions, agent):
    with sessions.create() as session:
        session.run("One")
        agent.script = [Gate()]
        session.send("Two")
    assert [exchange.operation for exchange in server.received()][-2:] == ["list_prompts", "stop_session"]


@pytest.mark.parametrize("starter", ["this client", "another"])
def test_a_subagents_session_is_stopped_whoever_started_it(server, project, connect, agent, starter):
    server.values.harness = "pi"
    with project.sessions.create() as session:
        agent.script = lambda prompt: [Subagent("Look", [Say("Seen")], separate=True), Say("Done")]
        (session if starter == "this client" else connect().session(session.project_id, session.session_id)).run("One")
        agent.script = [Say("Done")]
        session.run("Two")
    assert [info.status for info in project.sessions.list(scope="project")] == ["stopped", "stopped"]


def test_a_prompt_behind_a_turn_makes_four_requests_a_minute(server, sessions, agent, clock, background):
    gate, session = Gate(), sessions.create()
    agent.script = lambda prompt: [gate, Say(prompt.text)]
    session.send("First")
    gate.wait_until_reached()
    with session.stream(coalesce=False) as events, session.run_stream("Second") as turn:
        answer = background(turn.result)
        clock.pass_with_heartbeats(32, server, session, events)
        before = len(server.received())
        clock.pass_with_heartbeats(300, server, session, events)
        made = [exchange.operation for exchange in server.received()[before:]]
        gate.open()
        assert clock.outwait(answer, server, session, events).text == "Second"
    assert set(made) == {"list_prompts"}
    assert len(made) <= 4 * 5


@pytest.mark.parametrize("options", [{"on_permission": "once"}, {"max_cost": 100}], ids=["asks", "a budget"])
def test_a_step_costs_no_read_of_the_transcript(server, sessions, agent, options):
    step = [Spend(input=10, output=1, cost=0.1), Tool("bash", {"command": "ls"}, ask="on_permission" in options)]
    agent.script = [*step * 30, Say("Done")]
    result = sessions.create().run("Work", **options)
    assert (result.text, result.usage.input_tokens, result.usage.cost) == ("Done", 300, 3)
    assert len(server.received("list_messages")) == 1


def test_usages_add_up():
    one, two = Usage(input_tokens=1, cost=0.1, steps=1), Usage(input_tokens=2, cache_read_tokens=5, cost=0.2, steps=2)
    assert one + two == sum([one, two]) == Usage(input_tokens=3, cache_read_tokens=5, cost=0.3, steps=3)
    with pytest.raises(TypeError):
        one + 1
