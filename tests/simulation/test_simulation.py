"""The real driver under generated histories and faults, on both dialects, with no sockets and no clock."""

import pytest

from beeuni._core.turn import answer, asks, attribution, harness, output, prompt, resume
from beeuni._sync.turn import asks as ask_reads
from beeuni._sync.turn import replies, submit
from support.scenario import PROMPT, Scenario

CASES_IN_A_BATCH = 250


def check(seeds):
    for seed in seeds:
        try:
            Scenario(seed).check()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


@pytest.mark.parametrize("batch", range(6))
def test_the_promise_holds(batch):
    check(range(batch * CASES_IN_A_BATCH, (batch + 1) * CASES_IN_A_BATCH))


def test_the_error_of_a_neighbouring_turn_is_not_blamed_on_this_one():
    check([2_030_501, 3_028_092, 3_049_449])  # one case in 100,000 has the timing for that


def test_text_keeps_its_order_when_a_redelivered_prompt_is_recognised_late():
    check([5_043_747])


def take_any_prompt_for_ours(patch):
    patch.setattr(prompt.PromptTracker, "candidates", lambda self, ids: self.own.update(ids))


def repeat_the_real_prompt_to_learn_its_id(patch):
    patch.setattr(prompt, "PLACEHOLDER", PROMPT)


def trust_deltas_after_a_gap(patch):
    patch.setattr(output.PartOutput, "on_gap", lambda self: None)


def never_read_the_open_asks(patch):
    patch.setattr(ask_reads, "refresh", lambda http, state, busy: set())


def take_any_ask_for_ours(patch):
    offer = asks.Asks.offer
    patch.setattr(
        asks.Asks, "offer", lambda self, ask, root: self.subagents.add(ask.session_id) or offer(self, ask, "other")
    )


def refuse_at_once(patch):
    patch.setattr(replies.Replies, "_must_wait", lambda self, http, ask: False)


def keep_abandoned_text(patch):
    patch.setattr(answer, "_abandoned_parts", lambda step, following: set())


def expect_no_resume(patch):
    patch.setattr(resume, "may_be_resumed", lambda step: False)


def forget_background_subagents(patch):
    patch.setattr(attribution, "unreported_subagents", lambda messages: set())


def take_pi_for_opencode(patch):
    patch.setattr(harness, "PI", harness.OPENCODE)


def repeat_the_post_under_a_new_key(patch):
    post, posted = submit.post, []

    def careless_post(receipt):
        call = post(receipt)
        if receipt in posted:
            call.kwargs["json"]["client_message_id"] += str(len(posted))
        posted.append(receipt)
        return call

    patch.setattr(submit, "post", careless_post)


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        (take_any_prompt_for_ours, "wrong answer|wrong outcome|another turn's ask"),
        (repeat_the_real_prompt_to_learn_its_id, "a deleted prompt ran"),
        (trust_deltas_after_a_gap, "a hole or a repeat"),
        (never_read_the_open_asks, "it never ends"),
        (take_any_ask_for_ours, "another turn's ask"),
        (refuse_at_once, "a refusal undid an allowed call"),
        (keep_abandoned_text, "wrong answer|wrong outcome|a hole or a repeat"),
        (expect_no_resume, "wrong outcome: FAILED"),
        (forget_background_subagents, "wrong answer|wrong outcome"),
        (take_pi_for_opencode, "it never ends|wrong outcome"),
        (repeat_the_post_under_a_new_key, "submitted twice|wrong outcome"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_simulation_catches_a_broken_rule(monkeypatch, sabotage, complaint):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        check(range(2000))
