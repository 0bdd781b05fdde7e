"""A budget is a promise: the call that sent the prompt does not leave the turn to spend unwatched."""

import pytest

from beeuni import Budget, ClientClosedError, TurnTimeoutError
from beeuni.testing import Gate, Retry, Say, Subagent, Tool
from support.files import eventually
from support.turns import code_of, error_of

ASKS = Tool("bash", {"command": "echo hi"}, ask=True)


@pytest.mark.parametrize("limit", [{"max_cost": 5}, {"max_steps": 5}, {"max_cost": Budget(5)}], ids=str)
def test_the_end_of_its_block_aborts_the_turn(rig, limit):
    rig.plan("go", [Say("Working ", never := Gate())])
    with rig.session.run_stream("go", **limit) as turn:
        next(turn.text_stream)
    assert code_of(rig.session.wait, turn.receipt, timeout=30) == "ABORTED"
    never.open()


def test_so_does_a_timeout_which_says_so(session, agent):
    agent.script = [Gate()]
    session.ensure_ready()
    with pytest.raises(TurnTimeoutError) as caught:
        session.run("go", max_cost=5, timeout=0.5)
    assert "goes on" not in str(caught.value)
    assert "the turn was aborted" in caught.value.__notes__[0]
    assert code_of(session.wait, caught.value.receipt, timeout=30) == "ABORTED"


def test_and_a_long_wait_for_the_provider(session, agent):
    agent.script = [Retry(wait=86_400), Say("Tomorrow.")]
    error = error_of(session.run, "go", max_cost=5)
    assert (error.code, code_of(session.wait, error.receipt, timeout=30)) == ("PROVIDER_WAIT", "ABORTED")


def test_closing_the_client_aborts_it_before_it_returns(connect, session, server, agent, background):
    agent.script = [running := Gate()]
    client = connect()
    outcome = background(client.session(session.project_id, session.session_id).run, "go", max_cost=5)
    running.wait_until_reached()
    client.close()
    assert [sent.status for sent in server.received("abort_conversation")] == [200]
    assert code_of(session.wait, outcome.exception().receipt, timeout=30) == "ABORTED"
    assert isinstance(outcome.exception(), ClientClosedError)


def test_a_prompt_that_waits_is_withdrawn_and_the_turn_before_it_goes_on(session, agent):
    agent.script = [busy := Gate(), Say("Done.")]
    first = session.send("first")
    busy.wait_until_reached()
    with session.run_stream("second", max_cost=5):
        pass
    assert session.prompts.list() == []
    busy.open()
    assert session.wait(first).text == "Done."


@pytest.mark.parametrize("was_stored", [True, False])
def test_a_prompt_whose_request_got_no_reply_is_found_and_never_sent_again(session, server, agent, was_stored):
    agent.script = [Gate()]
    session.ensure_ready()
    server.faults.stall("create_prompt", after=was_stored)
    assert code_of(session.run, "go", max_cost=5, timeout=0.5) == "TIMEOUT"
    eventually(lambda: session.pending().statuses == {})
    assert len(server.received("abort_conversation")) == was_stored
    assert len(session.history()) == 2 * was_stored


def test_a_turn_that_waits_at_an_ask_is_left_for_its_answer(session, agent):
    agent.script = [ASKS, Say("Done.")]
    error = error_of(session.run, "go", max_cost=5)
    assert session.wait(error.receipt, on_permission="once").text == "Done."


def test_but_not_once_that_ask_has_been_answered(session, agent):
    agent.script = [ASKS, went_on := Gate()]
    with session.run_stream("go", max_cost=5, on_permission="wait") as turn:
        session.answer_permission(next(event.ask.id for event in turn if event.type == "permission"), "once")
        went_on.wait_until_reached()
    assert code_of(session.wait, turn.receipt, timeout=30) == "ABORTED"


def test_with_a_key_it_goes_on_with_a_warning_and_a_joiner_just_leaves(session, agent, caplog):
    agent.script = [gate := Gate(), Say("Done.")]
    for _ in range(2):
        with session.run_stream("go", max_cost=5, idempotency_key="k") as turn:
            gate.wait_until_reached()
    with session.turn(turn.receipt, max_cost=5):
        pass
    assert caplog.text.count("goes on with no budget") == 1
    gate.open()
    assert session.wait(turn.receipt).text == "Done."


def test_an_abort_that_fails_is_told_and_hides_no_error(session, server, agent, caplog):
    agent.script = [running := Gate()]
    server.faults.fail("abort_conversation", 403)
    with pytest.raises(ZeroDivisionError) as caught, session.run_stream("go", max_cost=5):  # noqa: PT012
        running.wait_until_reached()
        raise ZeroDivisionError
    assert "may go on with no budget" in caught.value.__notes__[0]
    assert "may go on with no budget" in caplog.text


def test_nor_at_an_ask_that_would_be_parked_and_let_the_model_go_on(project, server, agent):
    server.values.newer_server = True
    agent.script = [ASKS, Gate()]
    session = project.sessions.create()
    error = error_of(session.run, "go", max_cost=5)
    assert (error.code, "the turn was aborted" in error.__notes__[0]) == ("INPUT_REQUIRED", True)
    assert session.pending().permissions == []


@pytest.mark.parametrize(("harness", "asker"), [("opencode", "the agent"), ("pi", "the agent"), ("pi", "a subagent")])
def test_nor_at_an_ask_that_holds_up_only_a_part_of_the_turn(project, server, agent, harness, asker):
    server.values.harness = harness
    if asker == "the agent":
        agent.script = [Subagent("Work", [Gate()], background=True), ASKS]
    else:
        agent.script = [Subagent("Ask", [ASKS], background=True), Gate()]
    session = project.sessions.create()
    error = error_of(session.run, "go", max_cost=5)
    assert (error.code, code_of(session.wait, error.receipt, timeout=30)) == ("INPUT_REQUIRED", "ABORTED")


@pytest.mark.parametrize(("harness", "place"), [("opencode", "nested"), ("pi", "nested"), ("pi", "separate")])
def test_a_turn_that_waits_for_a_subagent_at_an_ask_is_left(project, server, agent, harness, place):
    server.values.harness = harness
    inner = Subagent("Ask", [ASKS, Say("Asked.")], separate=place == "separate")
    agent.script = [Subagent("Pass on", [inner, Say("Passed on.")]) if place == "nested" else inner, Say("Done.")]
    session = project.sessions.create()
    error = error_of(session.run, "go", max_cost=5)
    assert session.wait(error.receipt, on_permission="once", timeout=30).text == "Done."


@pytest.mark.parametrize("how", ["the client is closed", "abort()"])
def test_a_repair_that_waits_is_withdrawn(connect, session, server, agent, background, how):
    busy, client = Gate(), connect()
    agent.script = lambda prompt: [*([busy] * (prompt.text == "other")), Say("No JSON.")]
    server.faults.delay("create_prompt", repairing := Gate(), skip=1)
    own = client.session(session.project_id, session.session_id)
    with own.run_stream("go", max_cost=5, output_type=list[int]) as turn:
        outcome = background(turn.result)
        repairing.wait_until_reached()
        session.send("other")
        busy.wait_until_reached()
        repairing.open()
        eventually(lambda: len(session.prompts.list()) == 1)
        if how == "abort()":
            assert turn.abort()
        else:
            client.close()
        error = outcome.exception(10)
        assert error.code == "ABORTED" if how == "abort()" else isinstance(error, ClientClosedError)
    assert (session.prompts.list(), server.received("abort_conversation")) == ([], [])
