"""A key that is used again for another prompt never gives the first prompt's answer."""

import pytest

from beeuni import ApiError, Receipt
from beeuni.testing import Gate, Say, Tool
from support.turns import code_of

LONG = "Review this.\n" + "\N{HONEYBEE} line\n" * 2000


def refused(call, prompt, **options):
    with pytest.raises(ApiError) as caught:
        call(prompt, idempotency_key="k", **options)
    assert (caught.value.code, caught.value.retryable) == ("IDEMPOTENCY_KEY_REUSED", False)
    return caught.value


@pytest.mark.parametrize("call", ["run", "send"])
def test_a_finished_turn_is_joined_only_by_its_receipt(rig, call):
    rig.plan("Review aaa", [Say("About aaa.")])
    rig.session.run("Review aaa", idempotency_key="k")
    receipt = Receipt.from_dict(refused(getattr(rig.session, call), "Review bbb").receipt.to_dict())
    assert receipt.request["parts"] == [{"type": "text", "text": "Review aaa"}]
    assert (rig.session.wait(receipt).text, len(rig.prompts_sent())) == ("About aaa.", 1)


def test_nothing_is_done_to_the_turn_that_runs(session, server, agent):
    agent.script = [Say("Secret."), Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    assert code_of(session.run, "aaa", idempotency_key="k") == "INPUT_REQUIRED"
    error = refused(session.run, "bbb", on_permission="once", max_steps=1)
    assert server.received("answer_permission") == server.received("abort_conversation") == []
    assert session.wait(error.receipt, on_permission="once").text == "Done."


@pytest.mark.parametrize("first", ["aaa", LONG], ids=["short", "long"])
def test_a_prompt_that_waits_is_compared_at_once(session, agent, first):
    agent.script = lambda prompt: [busy] if prompt.text == "busy" else [Say("Done.")]
    busy = Gate()
    session.send("busy")
    busy.wait_until_reached()
    sent = session.send(first, idempotency_key="k")
    assert session.send(first, idempotency_key="k").prompt_id == sent.prompt_id
    error = refused(session.run, f"Not {first}")
    busy.open()
    assert session.wait(error.receipt).text == "Done."


@pytest.mark.parametrize("is_finished", [True, False])
def test_no_sandbox_is_woken_to_compare(session, server, agent, is_finished):
    agent.script = [gate := Gate(), Say("Done.")]
    receipt = session.send("aaa", idempotency_key="k")
    gate.wait_until_reached()
    if is_finished:
        gate.open()
        session.wait(receipt)
    session.stop()
    refused(session.run, "bbb")
    assert session.get().status == "stopped"


def test_the_receipt_of_a_lost_request_is_compared_too(session, server):
    session.run("aaa", idempotency_key="k")
    server.faults.drop("create_prompt")
    with pytest.raises(ApiError) as lost:
        session.send("bbb", idempotency_key="k")
    with pytest.raises(ApiError) as caught:
        session.wait(lost.value.receipt)
    assert caught.value.code == "IDEMPOTENCY_KEY_REUSED"


def test_a_difference_at_the_end_of_a_long_text_counts(session):
    session.run(LONG + "aaa", idempotency_key="k")
    refused(session.run, LONG + "bbb")


@pytest.mark.parametrize("prompt", ["Count", "  Count\r\n", "[auto-recovery] Count"])
def test_only_the_callers_own_text_is_compared(session, agent, prompt):
    agent.script = [Say("3")]
    assert session.run(prompt, idempotency_key="k", output_type=int, files=[("a.txt", b"a")]).output == 3
    assert session.run(prompt, idempotency_key="k").text == "3"
    assert session.run(prompt, idempotency_key="k", output_type=float, files=[("b.txt", b"b")]).output == 3


def test_a_send_that_cannot_compare_still_gives_its_receipt(session, server):
    first = session.run("aaa", idempotency_key="k")
    server.faults.fail("list_messages", skip=1, times=None)
    with pytest.raises(ApiError) as caught:
        session.send("aaa", idempotency_key="k")
    assert (caught.value.status, caught.value.retryable) == (503, True)
    assert caught.value.receipt.prompt_id == first.receipt.prompt_id
