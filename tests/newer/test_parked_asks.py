"""An ask that the server has parked is still its turn's."""

from itertools import takewhile

import pytest

from beeuni import ApiError, Beeuni, InputRequiredError, Reject, TurnTimeoutError
from beeuni.testing import Gate, Parallel, Question, Report, Say, Spend, Subagent, Tool
from support.turns import code_of, error_of, poll_until

DEPLOY = Tool("bash", {"command": "make deploy"}, output="ok", ask=True)


def deploy(prompt):
    if prompt.text == "Hello":
        yield Say("Hi")
    else:
        yield Say("Deployed." if (yield DEPLOY) else "Left alone.")


def choose(prompt):
    yield Say(f"Took {(yield Question('Which?', ['a', 'b']))}")


@pytest.fixture(autouse=True)
def script(agent):
    agent.script = deploy


@pytest.fixture
def park(server, session):
    """Parks the turn's asks, and waits for the end that the turn then comes to."""

    session_id = session.session_id
    # A handler may call this on the async client's loop, where that client cannot be waited for.
    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:

        def park():
            while client.session(server.project_id, session_id).prompts.turns().turns:
                server.faults.park_asks(session_id)

        yield park


@pytest.fixture
def parked(session, park):
    """Leaves a turn at its parked asks, and returns the error that did so while they were live."""

    def parked():
        error = error_of(session.run, "Deploy")
        park()
        return error

    return parked


@pytest.mark.parametrize(("decision", "text"), [("once", "Deployed."), (Reject("Not today"), "Left alone.")])
def test_a_slow_handlers_answer_goes_to_the_server(session, server, park, decision, text):
    seen = []
    result = session.run("Deploy", on_permission=lambda ask: (seen.append(ask), park(), decision)[2])
    assert (result.text, len(seen), len(server.received("answer_ask"))) == (text, 1, 1)
    assert result.denied == ([] if decision == "once" else seen)


def test_a_parked_ask_is_shown_once_and_counts_as_answered_only_when_it_is(session, server, park):
    with session.run_stream("Deploy", on_permission="wait") as turn:
        ask = next(event.ask for event in turn if event.type == "permission")
        park()
        before = [event.type for event in takewhile(lambda event: event.type != "text", turn)]
        session.answer_permission(ask.id, "once")
        after = [event.type for event in turn if event.type in ("permission", "answered")]
    assert ("answered" in before, after) == (False, ["answered"])


def test_a_slow_answer_to_a_question_does_too(session, agent, park):
    agent.script = choose
    assert session.run("Pick", on_question=lambda ask: park() or ["b"]).text == "Took ['b']"


@pytest.mark.parametrize("is_stopped", [False, True])
def test_another_process_finds_the_ask_and_answers_it(session, server, parked, other, connect, is_stopped):
    error = parked()
    if is_stopped:
        session.stop()
    starts = len(server.received("start_session"))
    status = other.poll(error.receipt)
    assert (status.state, status.permissions) == ("needs_input", error.permissions)
    assert [ask.id for ask in other.pending().permissions] == [error.permissions[0].id]
    assert not is_stopped or len(server.received("start_session")) == starts
    assert other.answer_permission(error.permissions[0].id, "once") is True
    assert other.wait(error.receipt).text == "Deployed."
    assert other.answer_permission(error.permissions[0].id, "once") is False
    session.stop()
    assert connect().session(session.project_id, session.session_id).poll(error.receipt).result.text == "Deployed."


def test_with_no_handler_the_waiting_line_is_no_answer(parked, other):
    error = parked()
    again = error_of(other.wait, error.receipt)
    assert (type(again), again.permissions) == (InputRequiredError, error.permissions)
    assert other.wait(error.receipt, on_permission="once").text == "Deployed."


@pytest.mark.parametrize("idles_out", [False, True])
def test_under_wait_the_call_goes_on_until_someone_answers(session, server, parked, other, background, idles_out):
    error = parked()
    assert type(error_of(session.wait, error.receipt, on_permission="wait", timeout=0.3)) is TurnTimeoutError
    lists = len(server.received("list_asks"))
    waiting = background(session.wait, error.receipt, on_permission="wait")
    while len(server.received("list_asks")) == lists:
        pass
    if idles_out:
        server.faults.stop_as_idle(session.session_id)
        while not server.received("get_transcript"):
            pass
    other.answer_permission(error.permissions[0].id, "once")
    assert waiting.result(20).text == "Deployed."


def test_a_handler_may_outlast_the_sandbox(session, server, park):
    def handler(ask):
        park()
        server.faults.stop_as_idle(session.session_id)
        return "once"

    assert session.run("Deploy", on_permission=handler).text == "Deployed."


def test_the_late_turn_is_its_own_turns_and_not_that_of_one_in_between(session, parked, other):
    error = parked()
    between = other.run("Hello")
    assert session.wait(error.receipt, on_permission="once").text == "Deployed."
    assert other.wait(between.receipt).text == "Hi"


def test_each_of_two_parked_asks_gets_its_own_answer(session, server, agent):
    def script(prompt):
        first, second = yield Parallel(DEPLOY, Tool("bash", {"command": "make deploy all"}, output="ok", ask=True))
        yield Say(f"{first} {second}")

    agent.script, server.values.park_delay = script, 0
    receipt = session.send("Deploy")
    while len(session.poll(receipt).permissions) < 2:
        pass
    result = session.wait(receipt, on_permission=lambda ask: Reject("no") if "all" in ask.patterns[0] else "once")
    assert (result.text, session.pending().permissions) == ("ok None", [])


def test_a_subagents_parked_ask_is_the_turns(agent, parked, other):
    agent.script = [Subagent("Deploy", [DEPLOY, Say("Deployed.")]), Say("It has deployed.")]
    error = parked()
    assert [ask.id for ask in other.poll(error.receipt).permissions] == [error.permissions[0].id]
    assert other.wait(error.receipt, on_permission="once").text == "It has deployed."


@pytest.mark.parametrize("place", [{"separate": True}, {"background": True}], ids=["separate", "background"])
def test_so_is_that_of_a_subagents_own_session_whose_late_turn_is_waited_for(session, agent, other, background, place):
    reported = [Say("Started."), Report()] if "background" in place else []
    agent.script = [
        Subagent("Deploy", [DEPLOY, deploying := Gate(), Say("Deployed.")], **place),
        *reported,
        Say("Done."),
    ]
    error = error_of(session.run, "Deploy")
    assert (type(error), error.permissions[0].patterns) == (InputRequiredError, ["make deploy"])
    assert poll_until(other, error.receipt, "running").state == "needs_input"
    waiting = background(other.wait, error.receipt, on_permission="once")
    deploying.wait_until_reached()
    assert session.poll(error.receipt).state == "running"
    deploying.open()
    assert (waiting.result(20).text, session.pending().permissions) == ("Done.", [])


@pytest.mark.parametrize("ask", [DEPLOY, Question("Which?", ["a", "b"])], ids=["permission", "question"])
def test_an_abort_closes_the_ask_of_a_subagents_session(session, agent, ask):
    agent.script = [Subagent("Deploy", [ask], separate=True), Say("Done.")]
    with session.turn(error_of(session.run, "Deploy").receipt) as turn:
        assert turn.abort()
    assert session.pending().permissions == session.pending().questions == []


@pytest.mark.parametrize("cause", ["ABORTED", "LIMIT"])
def test_a_subagents_late_turn_is_stopped_by_an_abort_and_by_a_budget(session, project, agent, background, cause):
    steps = [Spend(input=1), Tool("ls")] * (10 if cause == "LIMIT" else 0)
    agent.script = [Subagent("Deploy", [DEPLOY, *steps, deploying := Gate()], separate=True), Say("Done.")]
    with session.run_stream("Deploy", on_permission="once", max_steps=8) as turn:
        outcome = background(turn.result)
        if cause == "ABORTED":
            deploying.wait_until_reached()
            assert turn.abort()
        assert outcome.exception(10).code == cause
    assert [info.status for info in project.sessions.list(scope="project") if info.parent_session_id] == ["stopped"]


@pytest.mark.parametrize("is_stopped", [False, True])
def test_so_it_is_by_an_abort_of_the_session(session, project, server, agent, other, is_stopped):
    agent.script = [Subagent("Deploy", [DEPLOY, deploying := Gate()], separate=True), Say("Done.")]
    assert session.answer_permission(error_of(session.run, "Deploy").permissions[0].id, "once")
    deploying.wait_until_reached()
    if is_stopped:
        server.faults.stop_as_idle(session.session_id)
    other.abort()
    assert [info.status for info in project.sessions.list(scope="project") if info.parent_session_id] == ["stopped"]


def test_and_by_an_abort_while_its_parent_still_works(client, session, project, agent):
    agent.script = [Subagent("Deploy", [DEPLOY, deploying := Gate()], separate=True), writing := Gate()]
    with session.run_stream("Deploy") as turn:
        writing.wait_until_reached()
        (child,) = [info for info in project.sessions.list(scope="project") if info.parent_session_id]
        subagent = client.session(project.project_id, child.session_id)
        assert subagent.answer_permission(subagent.pending().permissions[0].id, "once")
        deploying.wait_until_reached()
        assert turn.abort()
    assert subagent.get().status == "stopped"


@pytest.fixture
def late_turn(session, agent, background):
    """A turn that waits for a subagent which a late answer has set to work, and the future of its result."""
    agent.script = [Subagent("Deploy", [DEPLOY, deploying := Gate()], separate=True), Say("Done.")]
    with session.run_stream("Deploy", on_permission="once", max_steps=8) as turn:
        outcome = background(turn.result)
        deploying.wait_until_reached()
        yield turn, outcome


def test_a_subagent_that_an_abort_is_still_stopping_has_not_finished(late_turn, server, background):
    turn, outcome = late_turn
    server.faults.delay("stop_session", replying := Gate(), after=True)
    aborted = background(turn.abort)
    assert code_of(outcome.result, 10) == "ABORTED"
    replying.open()
    assert aborted.result(10)


def test_nor_has_one_that_another_client_stopped(session, agent, other, background):
    agent.script = [Subagent("Deploy", [DEPLOY, deploying := Gate()], separate=True), Say("Done.")]
    outcome = background(session.run, "Deploy", on_permission="once")
    deploying.wait_until_reached()
    other.abort()
    assert code_of(outcome.result, 10) == "INTERRUPTED"


def test_but_one_has_that_was_stopped_after_its_late_turn(client, session, project, server, agent, background):
    steps = [DEPLOY, deploying := Gate(), Say("Deployed.")]
    agent.script = [Subagent("Deploy", steps, separate=True), Say("Done.")]
    outcome = background(session.run, "Deploy", on_permission="once")
    deploying.wait_until_reached()
    (child,) = [info for info in project.sessions.list(scope="project") if info.parent_session_id]
    subagent = client.session(project.project_id, child.session_id)
    server.faults.delay("list_sessions", checking := Gate())
    checking.wait_until_reached()
    deploying.open()
    while subagent.prompts.turns().turns:
        pass
    server.faults.stop_as_idle(child.session_id)
    checking.open()
    assert outcome.result(10).text == "Done."


@pytest.mark.parametrize(("operation", "after"), [("get_session", True), ("start_session", False)])
def test_looking_for_a_subagent_during_an_abort_leaves_it_stopped(late_turn, server, project, operation, after):
    turn, outcome = late_turn
    server.faults.delay(operation, looking := Gate(), after=after)
    looking.wait_until_reached()
    assert turn.abort()
    looking.open()
    assert code_of(outcome.result, 10) == "ABORTED"
    assert [info.status for info in project.sessions.list(scope="project") if info.parent_session_id] == ["stopped"]


def test_a_stop_of_the_parent_hides_no_ask_of_a_subagents_session(session, server, agent, other):
    agent.script = [Subagent("Deploy", [DEPLOY, Say("Deployed.")], separate=True), Say("Done.")]
    error = error_of(session.run, "Deploy")
    server.faults.stop_as_idle(session.session_id)
    assert other.poll(error.receipt).permissions == error.permissions
    assert other.wait(error.receipt, on_permission="once").text == "Done."
    assert len(server.received("answer_ask")) == 1


def test_a_subagents_session_that_asks_is_no_secret_to_a_key_that_may_not_answer(session, server, agent):
    server.values.can_answer_asks = False
    agent.script = [Subagent("Deploy", [DEPLOY], separate=True), Say("Done.")]
    error = error_of(session.run, "Deploy", on_permission="once")
    assert (type(error), "may not answer" in error.message) == (InputRequiredError, True)


@pytest.mark.parametrize("listing", ["works", "fails"])
def test_an_abort_goes_out_and_counts_whatever_comes_of_its_refusal(session, server, listing):
    receipt = error_of(session.run, "Deploy").receipt
    if listing == "fails":
        server.faults.fail("list_permissions", 500)
    else:
        server.faults.delay("abort_conversation", 0.3)  # so that the model finishes first
    session.abort()
    assert code_of(session.wait, receipt) == "ABORTED"


def test_a_key_that_may_not_answer_is_told_so(session, server, park, other):
    server.values.can_answer_asks = False
    error = error_of(session.run, "Deploy", on_permission=lambda ask: park() or "once")
    assert (type(error), error.permissions[0].patterns) == (InputRequiredError, ["make deploy"])
    assert "may not answer" in error.message
    assert other.poll(error.receipt).state == "needs_input"
    with pytest.raises(ApiError, match="may not answer"):
        other.answer_permission(error.permissions[0].id, "once")
    server.values.can_answer_asks = True
    assert other.wait(error.receipt, on_permission="once").text == "Deployed."


@pytest.mark.parametrize("how", ["handler", "answer", "turn.abort", "session.abort"])
def test_a_live_ask_is_refused_before_any_abort(session, agent, other, how):
    agent.script = [DEPLOY, Gate()]
    if how == "handler":
        assert code_of(session.run, "Deploy", on_permission="reject") == "DECLINED"
    else:
        error = error_of(session.run, "Deploy")
        if how == "answer":
            assert session.answer_permission(error.permissions[0].id, "reject")
        elif how == "session.abort":
            session.abort()
        else:
            with session.turn(error.receipt) as turn:
                assert turn.abort()
        assert code_of(session.wait, error.receipt) == ("DECLINED" if how == "answer" else "ABORTED")
    assert other.get().attention is None


@pytest.mark.parametrize("afterwards", [[Say("Left alone.")], [Gate()]], ids=["an answer", "more work"])
def test_a_late_refusal_ends_the_turn_that_it_starts(session, agent, parked, afterwards):
    agent.script = [DEPLOY, *afterwards]
    receipt = parked().receipt
    assert code_of(session.wait, receipt, on_permission="reject") == "DECLINED"
    assert session.get().attention is None
    assert session.pending().statuses == {}


@pytest.mark.parametrize("is_stopped", [False, True])
@pytest.mark.parametrize("afterwards", [[Say("Left alone.")], [Gate()]], ids=["an answer", "more work"])
def test_so_does_one_that_is_given_with_no_handler(session, agent, parked, afterwards, is_stopped):
    agent.script = [DEPLOY, *afterwards]
    error = parked()
    if is_stopped:
        session.stop()
    assert session.answer_permission(error.permissions[0].id, "reject")
    assert session.pending().statuses == {}
    assert code_of(session.wait, error.receipt) == "DECLINED"


def test_of_two_turns_that_parked_the_same_call_each_handler_gets_its_own_ask(parked, other):
    first, second = parked(), parked()
    seen = []
    assert other.wait(first.receipt, on_permission=lambda ask: seen.append(ask) or "once").text == "Deployed."
    assert seen == first.permissions
    assert [ask.id for ask in other.pending().permissions] == [second.permissions[0].id]


def test_a_dismissal_ends_the_turn_whoever_gives_it(session, agent, parked, other):
    agent.script = choose
    own, others = parked(), parked()
    assert code_of(session.wait, own.receipt, on_question=lambda ask: None) == "DECLINED"
    (left,) = other.pending().questions
    assert other.answer_question(left.id, None)
    assert code_of(session.wait, others.receipt) == "DECLINED"
    assert poll_until(other, others.receipt, "running").error.code == "DECLINED"


def test_an_answer_whose_reply_is_lost_is_given_once(session, server, parked):
    receipt = parked().receipt
    server.faults.drop("answer_ask", after=True)
    assert session.wait(receipt, on_permission="once").text == "Deployed."
    assert len(server.received("answer_ask")) == 1
