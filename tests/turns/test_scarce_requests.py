"""What a waiting turn sends when requests are scarce: under the rate limit, and in an outage."""

import pytest

from beeuni import ClientClosedError, InputRequiredError
from beeuni._core.http.priority import Priority
from beeuni.testing import FastClock, Gate, Say, Tool
from beeuni.testing._server import bus
from support.files import eventually
from support.limiter import queued

SPEED = 40


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(bus, "HEARTBEAT_SECONDS", 2 / SPEED)
    return FastClock(SPEED)


def let_pass(clock, seconds):
    until = clock.now() + seconds
    eventually(lambda: clock.now() >= until)


def test_a_turn_whose_routine_check_is_put_off_still_ends_at_its_event(connect, server, agent, clock, background):
    agent.script = [Tool("read"), gate := Gate(), Say("Done.")]
    client = connect(clock=clock)
    session = client.project(server.project_id).sessions.create()
    turn = background(session.run, "go")
    gate.wait_until_reached()
    server.rate_limit.set(6, clock=clock)  # a starved check waits for 20 tokens, which is 200 s
    server.rate_limit.spend(3)
    client.projects.list()
    client.projects.list()
    before = len(server.received())
    let_pass(clock, 5)
    gate.open()
    assert turn.result().text == "Done."
    assert {each.operation for each in server.received()[before:]} == {"get_statuses", "list_messages"}


def test_a_prompt_waits_for_a_stream_that_waits_for_its_token(connect, server, background):
    client = connect(clock=(clock := FastClock(5)))
    session = client.project(server.project_id).sessions.create()
    session.ensure_ready()
    server.rate_limit.set(300, clock=clock)
    server.rate_limit.spend(299)
    client.projects.list()  # a read now waits 3 s, which is longer than a turn waits for a slow stream
    session.run("go")
    assert (len(server.received("get_statuses")), server.received("list_prompts")) == (1, [])


def test_a_lost_event_is_noticed_while_other_calls_want_every_token(connect, server, agent, clock, background):
    agent.script = [Tool("read"), gate := Gate(), Tool("bash", {"command": "ls"}, ask=True)]
    client = connect(clock=clock)
    turn = background(client.project(server.project_id).sessions.create().run, "go")
    gate.wait_until_reached()
    server.rate_limit.set(300, clock=clock)
    server.rate_limit.spend(285)

    def write_until_the_turn_ends():
        while not turn.done():
            other.update(name="busy")

    other = client.project(server.project_id).sessions.create()
    writers = [background(write_until_the_turn_ends) for _ in range(5)]
    server.faults.swallow("permission.asked")
    gate.open()
    assert isinstance(turn.exception(), InputRequiredError)
    assert [writer.result() for writer in writers] == [None] * 5


def test_silent_turns_leave_the_tokens_to_other_calls(connect, server, agent, clock, background):
    agent.script = [Tool("read"), gate := Gate(), Say("Done.")]
    clock.speed = 10  # so that a busy machine makes no stream seem dead
    client = connect(clock=clock)
    sessions = [client.project(server.project_id).sessions.create() for _ in range(10)]
    turns = [background(session.run, "go") for session in sessions]
    eventually(lambda: len({each.path for each in server.received("list_questions")}) == 10)  # all have begun
    server.rate_limit.set(60, clock=clock)
    server.rate_limit.spend(53)
    client.projects.list()
    before = len(server.received())
    for write in [background(sessions[0].update, name="busy") for _ in range(20)]:
        write.result()
    operations = [each.operation for each in server.received()[before:]]
    server.rate_limit.set(60_000, clock=clock)
    client.projects.list()
    gate.open()
    assert len(operations) - operations.count("update_session") <= 12
    assert [turn.result().text for turn in turns] == ["Done."] * 10


@pytest.mark.parametrize(
    ("moment", "body"), [("before the boot", None), ("before the prompt", None), ("while it runs", "<html>Down</html>")]
)
def test_a_long_outage_costs_a_turn_15_requests_a_minute(connect, server, agent, background, moment, body):
    clock = FastClock(200)
    agent.script = [Tool("read"), gate := Gate(), Say("Done.")]
    session = connect(clock=clock).project(server.project_id).sessions.create()
    if moment != "before the boot":
        session.ensure_ready()
    if moment == "while it runs":
        turn = background(session.run, "go", ready_timeout=6000)
        gate.wait_until_reached()
    server.faults.fail("*", 503, body=body, times=None)
    server.faults.cut_stream()
    if moment != "while it runs":
        turn = background(session.run, "go", ready_timeout=6000)
    let_pass(clock, 60)
    before, began_at = len(server.received()), clock.now()
    let_pass(clock, 180)
    requests = (len(server.received()) - before) * 60 / (clock.now() - began_at)
    server.faults.clear()
    gate.open()
    assert turn.result().text == "Done."
    assert 2 <= requests <= 15


def leave_only_reserves(client, server, clock):
    server.rate_limit.set(6, clock=clock)  # a starved check waits for 20 tokens, which is 200 s
    server.rate_limit.spend(5)
    client.projects.list()


def test_a_turn_that_is_left_takes_its_check_out_of_the_queue(connect, server, agent, clock, background):
    agent.script = [Tool("read"), gate := Gate()]
    clock.speed = 10
    client = connect(clock=clock)
    tenant = client.with_options()
    turn = background(tenant.project(server.project_id).sessions.create().run, "go")
    gate.wait_until_reached()
    leave_only_reserves(client, server, clock)
    eventually(lambda: queued(client, Priority.ROUTINE))
    tenant.close()
    assert isinstance(turn.exception(), ClientClosedError)
    assert queued(client) == 0


def test_a_closed_view_takes_its_poll_out_of_the_queue(connect, server, session, clock):
    client = connect(clock=clock)
    with client.session(server.project_id, session.session_id).sync_controller():
        leave_only_reserves(client, server, clock)
        eventually(lambda: queued(client, Priority.ROUTINE))
    assert queued(client) == 0
