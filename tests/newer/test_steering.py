"""A prompt that came during a turn would be fed into it. Each call still gets a turn of its own, or an error."""

import pytest

from beeuni import ApiError, TurnTimeoutError
from beeuni.testing import Gate, Say, Tool
from support.clocks import BeatingClock
from support.turns import code_of, error_of


@pytest.fixture
def gate(agent):
    """The turn of the prompt "first" waits at it, in a step that has a tool call."""
    gate = Gate()
    agent.script = lambda prompt: [*([Say("Looking", gate), Tool("ls")] * (prompt.text == "first")), Say(prompt.text)]
    return gate


def until(condition):
    while not condition():
        pass


def stored(server):
    return [post for post in server.received("create_prompt") if post.status == 202]


def test_a_job_and_a_follow_up_take_no_more_requests_than_elsewhere(server, connect):
    with connect(clock=BeatingClock()).project(server.project_id).sessions.create() as session:
        session.run("One")
        session.run("Two")
    turn = ["create_prompt", "get_statuses", "list_messages"]
    once = ["create_session", "start_session", "stream_events", "list_messages", "stop_session"]
    assert sorted(request.operation for request in server.received()) == sorted([*turn, *turn, *once])


def test_many_calls_on_one_handle_each_get_their_own_answer(session, server, gate, background):
    gate.open()
    texts = ["first", *map(str, range(5))]
    runs = [background(session.run, text) for text in texts]
    assert [run.result(30).text for run in runs] == texts
    assert not server.received("delete_prompt")


def test_run_holds_its_prompt_back_until_the_session_is_idle(session, server, gate, other, background):
    first = session.send("first")
    gate.wait_until_reached()
    reads = len(server.received("get_session"))
    second = background(other.run, "second")
    until(lambda: len(server.received("get_session")) > reads + 2)
    assert len(stored(server)) == 1
    gate.open()
    assert (session.wait(first).text, second.result(10).text) == ("first", "second")


def test_a_timeout_says_that_the_prompt_was_not_sent_and_why(session, server, gate):
    session.send("first")
    gate.wait_until_reached()
    error = error_of(session.run, "second", timeout=0.5)
    assert (type(error), error.receipt, error.retryable, len(stored(server))) == (TurnTimeoutError, None, True, 1)
    assert "another turn is under way" in error.message


@pytest.mark.parametrize("key", [None, "a new key"])
def test_send_never_waits_and_stores_nothing(session, server, gate, other, key):
    session.send("first")
    gate.wait_until_reached()
    with pytest.raises(ApiError) as caught:
        other.send("second", idempotency_key=key)
    assert (caught.value.code, caught.value.retryable, caught.value.receipt) == ("SESSION_BUSY", True, None)
    assert len(stored(server)) == 1


def test_a_stored_key_joins_at_once_whether_its_turn_runs_or_is_long_over(session, server, gate, other):
    session.run("earlier", idempotency_key="earlier")
    session.run("between")
    running = session.send("first", idempotency_key="running")
    gate.wait_until_reached()
    assert other.run("earlier", idempotency_key="earlier", timeout=10).text == "earlier"
    assert other.send("first", idempotency_key="running").prompt_id == running.prompt_id
    assert len(stored(server)) == 3


@pytest.fixture
def race(session, server, gate, background):
    """Makes a call that finds the session idle, and whose prompt arrives during the turn of "first"."""

    def race(call):
        server.faults.delay("create_prompt", late := Gate())
        loser = background(call, "second")
        late.wait_until_reached()
        winner = session.send("first")
        gate.wait_until_reached()
        late.open()
        return winner, loser

    return race


@pytest.mark.parametrize("reply_is_lost", [False, True])
def test_run_takes_back_a_prompt_that_lost_a_race(session, server, gate, other, race, reply_is_lost):
    if reply_is_lost:
        server.faults.drop("delete_prompt", after=True)
    winner, loser = race(other.run)
    until(lambda: len(server.received("delete_prompt")) > reply_is_lost and not session.prompts.list())
    gate.open()
    assert (session.wait(winner).text, loser.result(10).text) == ("first", "second")
    assert [message.text for message in session.history()].count("second") == 2  # the prompt and its answer


def test_a_prompt_that_may_have_run_instead_of_being_deleted_is_not_sent_again(session, server, gate, other, race):
    server.faults.drop("delete_prompt")
    server.faults.fail("delete_prompt", 404, body={"error": "Prompt not found"})
    _, loser = race(other.run)
    until(lambda: len(server.received("delete_prompt")) == 2)
    gate.open()
    assert (getattr(loser.exception(10), "code", None), len(stored(server))) == ("INTERRUPTED", 2)


def test_send_takes_back_a_prompt_that_lost_a_race(session, gate, other, race):
    winner, loser = race(other.send)
    assert (loser.exception(10).code, session.prompts.list()) == ("SESSION_BUSY", [])
    gate.open()
    assert session.wait(winner).text == "first"


@pytest.fixture
def merge(session, server, gate, other, race):
    """Returns the receipts of two prompts that share a turn, as the second could not be taken back."""

    def merge():
        server.faults.fail("delete_prompt", 409)
        winner, loser = race(other.send)
        receipts = winner, loser.result(10)
        gate.open()
        return receipts

    return merge


def test_prompts_that_were_merged_all_the_same_each_give_an_error(session, other, connect, merge):
    receipts = merge()
    errors = [error_of(session.wait, receipts[0]), error_of(other.wait, receipts[1])]
    session.stop()
    errors += [connect().session(session.project_id, session.session_id).poll(each).error for each in receipts]
    assert {(error.code, error.result.text) for error in errors} == {("INTERRUPTED", "second")}
    assert all("same turn" in error.message for error in errors)


@pytest.mark.parametrize("which", [0, 1])
def test_a_merged_turn_can_be_answered_and_aborted(session, agent, gate, merge, which):
    script, afterwards = agent.script, Gate()
    second = [Tool("bash", {"command": "make"}, ask=True), afterwards]
    agent.script = lambda prompt: second if prompt.text == "second" else script(prompt)
    receipt = merge()[which]
    with session.turn(receipt, on_permission="once") as turn:
        next(
            event
            for event in turn
            if event.type == "tool" and event.part.state.status == "completed" and event.part.tool == "bash"
        )
        afterwards.wait_until_reached()
        assert turn.abort()
        assert code_of(turn.result) == "ABORTED"
