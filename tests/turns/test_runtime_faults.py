"""The ways in which a runtime misleads a client."""

import asyncio

import pytest

from beeuni import Clock, TurnTimeoutError
from beeuni.testing import Compact, FastClock, Gate, Question, Retry, Say, Tool, Truncate
from support.turns import error_of

TODOS = Tool("todowrite", {"todos": []})


def test_text_that_a_retry_abandons_is_marked_and_left_out_of_the_answer(rig):
    gate = Gate()
    rig.plan("go", [Say("Cut sh", gate), Retry(), Say("Whole.")])
    events = []
    with rig.session.run_stream("go") as turn:
        for event in turn:
            events.append(event)
            gate.open()
        assert turn.result().text == "Whole."
    events = [event for event in events if event.type != "usage"]
    assert [event.type for event in events] == ["text", "retry", "discard", "text"]
    assert events[2].part_id == events[0].part_id


def test_the_answer_after_a_compaction_is_not_the_summary(rig):
    rig.plan("go", [TODOS, Compact(), Say("After.")])
    with rig.session.run_stream("go") as turn:
        assert "".join(turn.text_stream) == "After."
        result = turn.result()
    assert result.text == "After."
    assert any(message.info.summary is True for message in result.messages)


def test_the_output_limit_is_an_error_with_the_text_so_far(rig):
    rig.plan("go", [Say("Half an ans"), Truncate()])
    error = error_of(rig.session.run, "go")
    assert (error.code, error.result.text) == ("OUTPUT_LIMIT", "Half an ans")


@pytest.mark.parametrize("choice", [{"agent": "nobody"}, {"model": "rig/nothing"}], ids=str)
def test_an_unknown_agent_or_model_fails_and_the_session_goes_on(rig, choice):
    if rig.harness == "pi" and "agent" in choice:
        pytest.skip("pi falls back on its default agent")
    rig.plan("go", [Say("Done.")])
    error = error_of(rig.session.run, "go", **choice)
    assert (error.code, "not found" in error.message) == ("FAILED", True)
    assert rig.session.run("go").text == "Done."
    if not rig.is_real:
        assert error_of(rig.session.wait, error.receipt).code == "FAILED"


@pytest.mark.parametrize("recover", [None, "redeliver", "continue"])
def test_a_runtime_that_is_killed_mid_turn(rig, recover):
    rig.plan("go", [Say("Half", Gate())])
    with rig.session.run_stream("go", recovery_grace=10 if recover else 1) as turn:
        assert next(iter(turn.text_stream)) == "Half"
        rig.plan("go", [Say("Again.")])
        rig.plan("[auto-recovery]", [Say("Continued.")])
        rig.faults.restart_runtime(rig.session.session_id, recover=recover)
        if recover is None:
            assert error_of(turn.result).code == "INTERRUPTED"
        else:
            assert [event.type for event in turn if event.type != "usage"] == ["discard", "text"]
            assert turn.result().text == {"redeliver": "Again.", "continue": "Continued."}[recover]
    assert len(rig.prompts_sent()) == 1


def test_stopping_the_session_ends_the_turn_and_nothing_wakes_it(client, session, agent):
    agent.script = [Say("Half", Gate())]
    with session.run_stream("go") as turn:
        next(iter(turn.text_stream))
        client.session(session.project_id, session.session_id).stop()
        assert error_of(turn.result).code == "INTERRUPTED"
    assert session.get().status == "stopped"


def test_a_prompt_that_looks_like_a_recovery_is_another_turn(session):
    first = session.send("first")
    session.run("[auto-recovery] second")
    assert session.wait(first).text.endswith("first")


def test_a_turn_longer_than_a_page_is_whole_and_only_the_tail_is_read_again(session, server, agent):
    agent.script = [*[Tool("read")] * 450, Say("Long.")]
    receipt = session.send("go")
    result = session.wait(receipt)
    assert (result.text, len(result.messages)) == ("Long.", 452)
    assert len({message.info.id for message in result.messages}) == 452
    agent.script, before = [Say("Short.")], len(server.received("list_messages"))
    assert session.run("again").text == "Short."
    assert {dict(read.query)["limit"] for read in server.received("list_messages")[before:]} == {"1", "2"}


def test_a_quiet_turn_stays_far_below_the_proxys_limit(connect, server, agent):
    clock = FastClock(100)
    agent.script = [Gate()]
    session = connect(clock=clock).project(server.project_id).sessions.create()
    began = clock.now()
    assert error_of(session.run, "go", timeout=1.2).code == "TIMEOUT"
    proxied = [exchange for exchange in server.received() if exchange.path.startswith("/v1/p/")]
    assert 4 < len(proxied) < 80 * (clock.now() - began) / 60


def test_a_warm_run_makes_four_requests(connect, server, session):
    session = connect(clock=Clock()).session(session.project_id, session.session_id)
    session.run("warm up")
    before = len(server.received())
    session.run("go")
    operations = [exchange.operation for exchange in server.received()[before:]]
    assert (operations[:2], sorted(operations[2:])) == (
        ["list_messages", "create_prompt"],
        ["get_statuses", "list_messages"],
    )


class Failure(Exception):
    pass


def fail(ask):
    raise Failure


@pytest.mark.parametrize(
    ("handler", "kind"), [(fail, Failure), (lambda ask: None, TypeError), (lambda ask: "yes", ValueError)]
)
def test_a_handler_that_fails_never_approves(session, server, agent, handler, kind):
    agent.script = [Tool("bash", ask=True), Say("Done.")]
    with pytest.raises(kind):
        session.run("go", on_permission=handler)
    assert (len(session.pending().permissions), server.received("answer_permission")) == (1, [])
    assert error_of(session.run, "next", timeout=20).permissions == session.pending().permissions


def test_answers_must_match_the_questions(session, agent):
    agent.script = [Question("Which?", ["a", "b"])]
    with pytest.raises(ValueError, match="2 items for 1 questions"):
        session.run("go", on_question=lambda ask: ["a", "b"])


def test_a_handler_may_take_ten_minutes(connect, server, agent):
    class JumpingClock(FastClock):
        jumped = 0

        def now(self):
            return super().now() + self.jumped

    def ponder(ask):
        clock.jumped += 600
        return "once"

    clock = JumpingClock()
    agent.script = [Tool("bash", ask=True), Say("Done.")]
    session = connect(clock=clock).project(server.project_id).sessions.create()
    assert session.run("go", on_permission=ponder).text == "Done."


@pytest.mark.parametrize("flavour", ["async"])
def test_async_handlers_are_awaited_within_the_timeout(session, agent):
    async def approve(ask):
        return "once"

    agent.script = [Tool("bash", ask=True), Say("Done.")]
    with pytest.raises(TurnTimeoutError) as caught:
        session.run("go", on_permission=lambda ask: asyncio.Event().wait(), timeout=0.5)
    assert session.wait(caught.value.receipt, on_permission=approve).text == "Done."
