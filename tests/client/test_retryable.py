"""`error.retryable`: whether the same call may work later, and is safe to repeat."""

import pytest

from beeuni import BeeuniError
from beeuni.testing import Fail, FastClock, Gate

CALLS = {
    "get_session": lambda project, session: session.get(),
    "commit_session": lambda project, session: session.commit(),
    "stop_session": lambda project, session: session.stop(),
    "create_session": lambda project, session: project.sessions.create(),
    "create_session with a key": lambda project, session: project.sessions.create(idempotency_key="k"),
    "create_prompt": lambda project, session: session.send("go"),
    "create_prompt with a key": lambda project, session: session.send("go", idempotency_key="k"),
    "list_messages before the prompt is sent": lambda project, session: session.run("go", ready_timeout=2),
    "get_statuses": lambda project, session: session.run("go", ready_timeout=2),
    "get_statuses with a key": lambda project, session: session.run("go", idempotency_key="k", ready_timeout=2),
    "get_statuses of a receipt": lambda project, session: session.wait(session.send("go"), ready_timeout=2),
}
WOULD_ACT_TWICE = {"commit_session", "create_session", "create_prompt", "get_statuses"}


def failure(call):
    with pytest.raises(BeeuniError) as caught:
        call()
    return caught.value


@pytest.mark.parametrize("name", CALLS)
def test_a_passing_failure_is_retryable_unless_a_repeat_could_act_twice(connect, server, session, name):
    client = connect(clock=FastClock(100))
    handles = client.project(server.project_id), client.session(server.project_id, session.session_id)
    for status, expected in (504, name not in WOULD_ACT_TWICE), (403, False):
        server.faults.fail(name.split()[0], status, times=None)
        assert failure(lambda: CALLS[name](*handles)).retryable == expected
        server.faults.clear()


def test_a_write_that_was_turned_away_is_retryable(session, server):
    server.faults.fail("create_prompt", 429)
    assert failure(lambda: session.send("go")).retryable


def test_a_timeout_is_retryable_if_the_repeat_would_join_and_an_ended_turn_never(session, agent):
    gate = Gate()
    agent.script = [gate, Fail(status=400)]
    with session.run_stream("go", timeout=0.5) as turn:
        timed_out = failure(turn.result)
    assert (timed_out.code, timed_out.retryable) == ("TIMEOUT", False)
    assert failure(lambda: session.wait(timed_out.receipt, timeout=0.2)).retryable
    gate.open()
    failed = failure(lambda: session.wait(timed_out.receipt))
    assert (failed.code, failed.retryable) == ("FAILED", False)
