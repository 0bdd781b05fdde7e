"""A prompt among others: waiting, new ids, holds, deletion and keys."""

import asyncio
import subprocess
import sys
import time

import pytest

from beeuni import ApiError, Clock, TurnError
from beeuni.testing import Gate, Say, Tool
from support.turns import code_of


@pytest.fixture
def busy(session, agent):
    """A first turn that runs until this gate opens. Each later turn answers with its number."""
    gate, numbers = Gate(), iter(range(1, 99))
    agent.script = lambda prompt: [gate, Say(f"Answer {next(numbers)}")]
    session.send("the same text")
    gate.wait_until_reached()
    return gate


def test_a_prompt_behind_another_gets_its_own_answer(rig):
    if rig.is_newer:
        pytest.skip("no prompt waits in that inbox: see tests/newer/test_steering.py")
    gate = Gate()
    rig.plan("first", [Say("One", gate, ".")])
    rig.plan("second", [Say("Two.")])
    first = rig.session.send("first")
    gate.wait_until_reached()
    with rig.session.run_stream("second") as turn:
        gate.open()
        assert list(turn.text_stream) == ["Two."]
        assert turn.result().messages[0].info.id != turn.receipt.message_id
    assert (rig.session.wait(first).text, len(rig.prompts_sent())) == ("One.", 2)


def test_prompts_with_the_same_text_are_told_apart(session, busy, background):
    receipts = [session.send("the same text") for _ in range(4)]
    early = background(session.wait, receipts[1])
    busy.open()
    assert [session.wait(receipt).text for receipt in reversed(receipts)] == [f"Answer {n}" for n in (5, 4, 3, 2)]
    assert early.result().text == "Answer 3"


def test_a_waiting_prompt_leaves_other_turns_asks_alone(session, agent):
    agent.script = lambda prompt: [Tool("bash", ask=prompt.text == "theirs"), Say(prompt.text)]
    theirs = session.send("theirs")
    assert code_of(session.run, "ours", on_permission="once", timeout=0.6, idempotency_key="k") == "TIMEOUT"
    assert len(session.pending().permissions) == 1
    session.abort()
    assert code_of(session.wait, theirs) == "ABORTED"
    assert session.pending().permissions == []
    assert session.run("ours", idempotency_key="k").text == "ours"


def test_a_slow_clock_keeps_ids_in_order(session, server, monkeypatch):
    first = session.run("first")
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 600)
    second, third = session.run("second"), session.run("third")
    assert first.messages[-1].info.id < second.receipt.message_id < third.receipt.message_id
    assert "remint_on_delivery" not in server.received("create_prompt")[-1].json
    assert (second.text[-6:], third.text[-5:]) == ("second", "third")


def test_a_failed_row_is_reported_and_its_key_does_not_revive_it(session, server):
    server.faults.fail_delivery("the disk is full")
    with pytest.raises(TurnError, match="the disk is full") as caught:
        session.run("go", idempotency_key="k")
    assert caught.value.code == "FAILED"
    with pytest.raises(ApiError) as sent:
        session.send("go", idempotency_key="k")
    assert (sent.value.code, session.messages().messages) == ("PROMPT_FAILED", [])


def test_a_hold_is_reported_and_never_lifted_by_waiting(session, server, busy):
    receipt = session.send("ours", idempotency_key="k")
    session.prompts.hold()
    assert code_of(session.wait, receipt) == "HELD"
    assert code_of(session.run, "ours", idempotency_key="k") == "HELD"
    assert len(server.received("create_prompt")) == 2
    busy.open()
    session.prompts.hold(False)
    assert session.wait(receipt).text == "Answer 2"


def test_a_deleted_prompt_is_withdrawn_and_not_sent_again(session, server, busy):
    receipt = session.send("ours")
    session.prompts.delete(receipt.prompt_id)
    assert code_of(session.wait, receipt) == "WITHDRAWN"
    assert len(server.received("create_prompt")) == 2


@pytest.mark.parametrize("still_busy", [True, False])
def test_asking_for_a_deleted_prompts_id_never_runs_it(session, server, agent, still_busy):
    gates, given = {"first": Gate(), "later": Gate()}, []

    def script(prompt):
        given.append(prompt.text)
        return [gates.get(prompt.text, Gate()), Say(prompt.text)]

    agent.script = script
    _, ours, later = (session.send(text) for text in ("first", "ours", "later"))
    session.prompts.delete(ours.prompt_id)
    gates["first"].open()
    gates["later"].wait_until_reached()
    if not still_busy:
        gates["later"].open()
        session.wait(later)
    assert [code_of(session.wait, ours) for _ in range(2)] == ["WITHDRAWN"] * 2
    gates["later"].open()
    assert session.wait(later).text == "later"
    assert session.run("first").text == "first"
    assert "ours" not in given
    answers = [message.text for message in session.messages().messages if message.info.finish == "stop"]
    assert answers == ["first", "later", "first"]


def test_a_key_that_a_placeholder_has_taken_gives_no_answer(session, server, busy):
    ours, later = session.send("ours", idempotency_key="k"), session.send("later")
    session.prompts.delete(ours.prompt_id)
    busy.open()
    session.wait(later)
    server.faults.delay("create_prompt", 0.2, after=True)  # so that the placeholder is answered
    server.faults.fail("delete_prompt", 409)
    assert code_of(session.wait, ours) == "WITHDRAWN"
    assert code_of(session.run, "ours", idempotency_key="k") == "WITHDRAWN"


def test_a_prompt_that_someone_sends_anew_under_its_key_is_left_alone(session, busy):
    deleted = session.send("ours", idempotency_key="k")
    session.prompts.delete(deleted.prompt_id)
    anew = session.send("ours", idempotency_key="k")
    assert code_of(session.wait, deleted) == "WITHDRAWN"
    busy.open()
    assert session.wait(anew).text == "Answer 2"
    assert code_of(session.wait, deleted) == "WITHDRAWN"


def test_callers_that_share_a_key_need_no_poll_to_see_the_end(connect, session, agent, background):
    class StoppedClock(Clock):
        """No poll ever falls due on it."""

        def now(self):
            return 0

    agent.script = [Say("Done.")]
    session.ensure_ready()
    for key in "abc":
        callers = [connect(clock=StoppedClock()).session(session.project_id, session.session_id) for _ in range(4)]
        answers = [background(caller.run, "go", idempotency_key=key, timeout=30) for caller in callers]
        assert [answer.result().text for answer in answers] == ["Done."] * 4


def test_prompts_ask_to_be_queued_and_name_the_stored_model(project, server):
    for harness in "opencode", "pi":  # each stores it under a key of its own
        server.values.harness = harness
        project.sessions.create(model="rig/other").run("go")
        sent = server.received("create_prompt")[-1].json
        assert (sent["delivery"], sent["overrides"]["model"]) == ("queue", {"providerID": "rig", "modelID": "other"})


def test_abort_withdraws_a_waiting_prompt_and_leaves_the_running_turn(session, server, busy, background):
    with session.run_stream("ours") as turn:
        waiting = background(turn.result)
        assert turn.abort() is True
        assert waiting.exception().code == "WITHDRAWN"
    assert server.received("abort_conversation") == []


def test_abort_ends_its_own_turn_and_no_later_one(rig):
    gate = Gate()
    rig.plan("first", [Say("One", Gate())])
    rig.plan("second", [gate, Say("Two.")])
    with rig.session.run_stream("first") as turn:
        assert turn.abort() is True
        assert code_of(turn.result) == "ABORTED"
    second = rig.session.send("second")
    gate.wait_until_reached()
    with rig.session.turn(turn.receipt) as again:
        assert again.abort() is False
    gate.open()
    assert rig.session.wait(second).text == "Two."


def test_a_prompt_is_not_sent_anew_while_abort_deletes_it(session, server, busy, background):
    deleting = Gate()
    server.faults.delay("delete_prompt", deleting, after=True)
    with session.run_stream("ours") as turn:
        aborting = background(turn.abort)
        deleting.wait_until_reached()
        busy.open()
        session.run("later")
        server.faults.delay("list_prompts", looking := Gate(), skip=2)
        waiting = background(turn.result)
        looking.wait_until_reached()
        deleting.open()
        looking.open()
        assert (aborting.result(), waiting.exception().code) == (True, "WITHDRAWN")
    assert [post.status for post in server.received("create_prompt")].count(202) == 3


def test_abort_spares_a_later_turn_that_the_transcript_does_not_show_yet(session, server, agent, background):
    gate, lag, checked = Gate(), Gate(), Gate()
    first = session.run("first")
    agent.script = [gate, Say("Two.")]
    server.faults.lag_transcript(session.session_id, lag)
    second = session.send("second")
    gate.wait_until_reached()
    server.faults.delay("get_turns", checked, after=True)
    with session.turn(first.receipt) as turn:
        aborting = background(turn.abort)
        checked.wait_until_reached(10)
        lag.open()
        checked.open()
        assert aborting.result() is False
    gate.open()
    assert session.wait(second).text == "Two."


def test_a_late_answer_does_not_reach_the_next_turn(rig, flavour, background):
    ask = Tool("bash", {"command": "echo hi"}, ask=True)
    rig.plan("first", [ask, *rig.time_to_abort])
    rig.plan("second", [ask, Say("Two.")])

    deciding = Gate()

    async def slow(_):
        await deciding.pass_through()
        return "always"

    first = background(
        rig.session.run, "first", on_permission=slow if flavour == "async" else lambda _: asyncio.run(slow(_))
    )
    deciding.wait_until_reached()
    rig.session.abort()
    assert code_of(rig.session.run, "second") == "INPUT_REQUIRED"
    deciding.open()
    assert first.exception().code == "ABORTED"
    assert len(rig.session.pending().permissions) == 1  # the second turn's, which "always" has not reached


def test_a_waiting_prompt_is_reported_when_the_session_stops(session, busy):
    with session.run_stream("ours", recovery_grace=1) as turn:
        session.stop()
        assert code_of(turn.result) == "INTERRUPTED"
    assert session.get().status == "stopped"
    busy.open()
    assert session.wait(turn.receipt).text.startswith("Answer")


def test_a_key_joins_the_turn_and_later_returns_its_result(client, session, agent, background):
    gate = Gate()
    agent.script = lambda prompt: [gate, Say(prompt.text)]
    first = background(session.run, "the original", idempotency_key="job-1")
    gate.wait_until_reached()
    other = client.session(session.project_id, session.session_id)
    with other.run_stream("the original", idempotency_key="job-1") as joined:
        gate.open()
        assert (first.result().text, joined.result().text) == ("the original", "the original")
    for number in range(6):
        session.run(f"filler {number}")
    assert other.run("the original", idempotency_key="job-1").text == "the original"
    assert len(session.messages().messages) == 14


def test_a_key_names_the_same_prompt_in_every_release(session, server):
    session.send("go", idempotency_key="abc")
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert server.received("create_prompt")[0].json["client_message_id"] == f"key:{digest}"


CALLER = """
import sys
from beeuni import Beeuni
client = Beeuni(api_key=sys.argv[1], base_url=sys.argv[2])
session = client.project(sys.argv[3]).sessions.create(idempotency_key="job")
session.run("go", idempotency_key="job", on_permission="once")
"""


@pytest.mark.parametrize(
    ("operation", "after"),
    [("create_session", True), ("create_prompt", False), ("create_prompt", True), ("answer_permission", True)],
)
def test_a_caller_killed_at_any_point_is_finished_by_another(project, server, agent, operation, after):
    point = Gate()
    agent.script = [Tool("bash", ask=True), Say("Done.")]
    server.faults.delay(operation, point, after=after)
    with subprocess.Popen([sys.executable, "-c", CALLER, server.api_key, server.base_url, server.project_id]) as caller:
        point.wait_until_reached()
        caller.kill()
    point.open()
    session = project.sessions.create(idempotency_key="job")
    assert session.run("go", idempotency_key="job", on_permission="once").text == "Done."
    assert [message.info.role for message in session.messages().messages] == ["user", "assistant", "assistant"]
    assert [post.status for post in server.received("create_session")] == [201, 500]
