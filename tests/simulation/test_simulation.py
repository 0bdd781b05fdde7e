"""The turn's state machine under generated histories and faults, with no sockets and no clock."""

import pytest

from beeuni._core.turn import asks, identity, narrator, submit
from support.scenario import Scenario

CASES_IN_A_BATCH = 250


def check(seeds):
    for seed in seeds:
        try:
            Scenario(seed).check()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


@pytest.mark.parametrize("batch", range(12))
def test_the_promise_holds(batch):
    check(range(batch * CASES_IN_A_BATCH, (batch + 1) * CASES_IN_A_BATCH))


def take_any_prompt_for_ours(patch):
    patch.setattr(identity.Identity, "is_prompt", lambda self, message: message.info.role == "user")


def trust_deltas_after_a_gap(patch):
    patch.setattr(narrator.Narrator, "on_gap", lambda self: None)


def never_read_the_open_asks(patch):
    patch.setattr(asks.Asks, "refresh", lambda self, runtime, busy: iter(()))


def take_any_ask_for_ours(patch):
    offer = asks.Asks.offer
    patch.setattr(
        asks.Asks, "offer", lambda self, ask, root: self.subagents.add(ask.session_id) or offer(self, ask, "other")
    )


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
        (trust_deltas_after_a_gap, "a hole or a repeat"),
        (never_read_the_open_asks, "it never ends"),
        (take_any_ask_for_ours, "another turn's ask"),
        (repeat_the_post_under_a_new_key, "submitted twice|wrong outcome"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_simulation_catches_a_broken_rule(monkeypatch, sabotage, complaint):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        check(range(3000))
