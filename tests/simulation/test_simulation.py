"""The real driver under generated histories and faults, on each kind of server, with no sockets and no clock."""

from pathlib import Path

import pytest

from beeuni._core.turn import (
    answer,
    asks,
    attribution,
    budget,
    guard,
    harness,
    memory,
    output,
    prompt,
    resume,
    state,
    usage,
)
from beeuni._core.turn.activity import Activity
from beeuni._sync.sandbox import address
from beeuni._sync.turn import abort, activity, parked, poll, records, repair, replies, saved, submit
from beeuni._sync.turn import asks as ask_reads
from support.callers import PROMPT
from support.outcomes import RECORDED_SEEDS, naming, outcome_of
from support.runs import Plan
from support.scenario import Scenario

CASES_IN_A_BATCH = 300
ALONE = {"before": (), "after": (), "meddling": None, "stops_at": None, "aborts_at": None}
DELETED = {
    "caller": "poll",
    "meddling": "WITHDRAWN",
    "stops_at": None,
    "head_start": 0,
    "before": (Plan(("slow_tool",)),),
}


def check(seeds, **fixed):
    for seed in seeds:
        with naming(seed):
            Scenario(seed, **fixed).check()


def test_the_fixed_seeds_have_their_recorded_outcomes():
    """If a change is meant to alter some, `make record-outcomes` records them anew."""
    recorded = Path(__file__).with_name("outcomes.txt").read_text().splitlines()
    assert list(map(outcome_of, RECORDED_SEEDS)) == recorded


@pytest.mark.parametrize("batch", range(3))
def test_the_promise_holds(batch):
    first = len(RECORDED_SEEDS) + batch * CASES_IN_A_BATCH
    check(range(first, first + CASES_IN_A_BATCH))


def test_text_keeps_its_order_when_a_redelivered_prompt_is_recognised_late():
    plan = Plan(("say", "think"), "redelivered")
    faults = {"loss": 0.3, "latency": 0.05, "outage": None, "cut_rate": 0, "drop_rate": 0, "dies_at": None}
    check(range(200), **ALONE, **faults, kind="pi", caller="watch", plan=plan)


def test_a_subagent_of_a_turn_in_between_is_not_taken_for_this_turns():
    between = {"plan": Plan((), "background", is_watched=True), "after": ((0, Plan(("subagent",))),)}
    check(range(100), **ALONE | between, kind="pi", caller="watch", latency=0.6, loss=0.3, cut_rate=0.1)


def test_the_same_ask_of_another_turn_is_not_taken_for_one_that_was_answered_late():
    check([4898, 5651, 24_173, 25_454])  # one case in 5,000 has the timing for that


def test_a_poll_takes_its_placeholder_back_through_a_bad_gateway():
    check(range(40), **DELETED, proxy_fails_for=3)


def test_a_poll_does_not_give_up_on_a_subagent_that_ends_as_it_looks():
    check(range(60), **ALONE, caller="poll", plan=Plan((), "background", is_watched=True), latency=0.6)


def test_a_subagent_is_answered_while_its_parent_is_stopped():
    plan = Plan((), "background", is_watched=True)
    check(range(30), **ALONE | {"stops_at": 8}, kind="pi", caller="watch", plan=plan)


@pytest.mark.parametrize("ending", ["background", "continued"])
def test_a_stop_unless_busy_awaits_a_report_or_a_recovery(ending):
    check(range(40), **ALONE, caller="stop", plan=Plan((), ending))


def test_a_prompt_that_a_stop_cuts_off_as_it_arrives_is_not_called_deleted():
    check(range(60), **ALONE | {"stops_at": 0}, caller="poll", replaces_ids=True, stop_aborts=False)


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


def sit_out_no_grace_in_a_poll(patch):
    patch.setattr(poll, "_has_been_quiet", lambda *_: True)


def leave_the_placeholder_of_a_poll(patch):
    patch.setattr(poll, "take_back_placeholder", lambda *_: None)


def look_for_a_stopped_sandbox(patch):
    patch.setattr(address.Address, "locate", lambda self, http, stale: address.boot.Location(self.wake(http)))


def stop_without_looking(patch):
    patch.setattr(activity, "decide_activity", lambda *_: Activity.IDLE)


def never_call_a_session_idle(patch):
    patch.setattr(activity, "decide_activity", lambda *_: Activity.BUSY)


def trust_any_saved_copy(patch):
    patch.setattr(saved, "proven_ending", lambda state, turn, *_: state.ending_in(turn))


def trust_no_saved_copy(patch):
    patch.setattr(saved, "proven_ending", lambda *_: None)


def overlook_unasked_commands(patch):
    patch.setattr(guard.Guard, "verdict", lambda *_: None)


def forget_which_calls_asked(patch):
    patch.setattr(guard.Guard, "_on_ask", lambda *_: None)


def never_abort_for_a_breach(patch):
    patch.setattr(abort, "can_abort", lambda *_: False)


def allow_a_step_too_few(patch):
    exceeded = budget.TurnBudget._exceeded
    patch.setattr(budget.TurnBudget, "_exceeded", lambda self, further_steps: exceeded(self, further_steps + 1))


def leave_subagents_out_of_the_cost(patch):
    patch.setattr(usage.Ledger, "subagents", set())


def send_no_repair(patch):
    patch.setattr(repair, "MOST_REPAIRS", 0)


def give_each_repair_a_new_key(patch):
    keys = map("key:{}".format, range(10**9))
    patch.setattr(repair.Repairs, "_key", lambda self, number: next(keys))
    patch.setattr(repair.Repairs, "_follow", lambda *_: None)


def drop_an_answer_that_more_steps_follow(patch):
    patch.setattr(memory.SessionMemory, "on_finished", lambda *_: None)


def read_no_log(patch):
    patch.setattr(records, "learn_how_steps_ended", lambda *_: False)


def overlook_merged_prompts(patch):
    patch.setattr(state, "merged_with", lambda *_: set())


def take_a_refused_prompt_for_a_merged_one(patch):
    patch.setattr(state.TurnState, "has_unchecked_merge", lambda *_: False)


def end_a_turn_at_a_parked_ask(patch):
    patch.setattr(state.TurnState, "awaits_late_answer", lambda *_: False)


def expect_a_late_approval_to_be_asked_again(patch):
    patch.setattr(state.TurnState, "calls_ever_parked", [])


def trust_that_an_abort_follows_a_refusal(patch):
    patch.setattr(memory.SessionMemory, "on_declining", lambda *_: None)


def abort_at_an_ask_that_has_just_been_parked(patch):
    refuse = parked.refuse_before_abort
    patch.setattr(parked, "refuse_before_abort", lambda *arguments: refuse(*arguments) or True)


WATCH = {"caller": "watch"}
NEWER = {"caller": "watch", "kind": "newer"}


@pytest.mark.parametrize(
    ("sabotage", "cases", "complaint"),
    [
        (take_any_prompt_for_ours, WATCH, "wrong answer|wrong outcome|another turn's ask"),
        (repeat_the_real_prompt_to_learn_its_id, WATCH, "a deleted prompt ran"),
        (trust_deltas_after_a_gap, WATCH | {"cut_rate": 0.15, "plan": Plan(("say",) * 6)}, "a hole or a repeat"),
        (never_read_the_open_asks, WATCH, "it never ends"),
        (take_any_ask_for_ours, WATCH | {"before": (Plan(("ask",) * 4),)}, "another turn's ask"),
        (refuse_at_once, WATCH, "a refusal undid an allowed call"),
        (keep_abandoned_text, WATCH, "wrong answer|wrong outcome|a hole or a repeat"),
        (expect_no_resume, WATCH | {"kind": "OpenCode"}, "wrong outcome: FAILED"),
        (forget_background_subagents, WATCH, "wrong answer|wrong outcome"),
        (take_pi_for_opencode, WATCH, "it never ends|wrong outcome"),
        (repeat_the_post_under_a_new_key, WATCH, "submitted twice|wrong outcome"),
        (sit_out_no_grace_in_a_poll, {"caller": "poll"}, "wrong outcome"),
        (leave_the_placeholder_of_a_poll, DELETED, "a placeholder was left to run"),
        (look_for_a_stopped_sandbox, ALONE | WATCH | {"stops_at": 1}, "a stopped sandbox was woken"),
        (stop_without_looking, {"caller": "stop"}, "a stop ended a turn|a stop came before"),
        (never_call_a_session_idle, {"caller": "stop"}, "an idle sandbox was left running"),
        (trust_any_saved_copy, ALONE | WATCH | {"stops_at": 3}, "wrong answer|wrong outcome"),
        (trust_no_saved_copy, {"caller": "stop"}, "woken to read a saved answer"),
        (overlook_unasked_commands, {"caller": "guard"}, "a command that ran unasked"),
        (forget_which_calls_asked, {"caller": "guard"}, "a turn that kept to its terms"),
        (never_abort_for_a_breach, {"caller": "guard"}, "went on in breach"),
        (never_abort_for_a_breach, {"caller": "budget"}, "went on in breach"),
        (allow_a_step_too_few, {"caller": "budget"}, "a turn that kept to its terms"),
        (leave_subagents_out_of_the_cost, WATCH, "wrong cost"),
        (send_no_repair, {"caller": "repair"}, "an answer was not repaired"),
        (
            give_each_repair_a_new_key,
            {"caller": "repair"},
            "submitted twice|a repair too many|an answer was not repaired",
        ),
        (drop_an_answer_that_more_steps_follow, NEWER, "wrong answer"),
        (read_no_log, NEWER | {"plan": Plan((), "aborted_in_pause")}, "wrong outcome: None"),
        (overlook_merged_prompts, NEWER | {"has_one_user": True}, "wrong outcome"),
        (
            take_a_refused_prompt_for_a_merged_one,
            NEWER | {"before": (Plan((), "unknown_model"), Plan())},
            "wrong outcome",
        ),
        (end_a_turn_at_a_parked_ask, NEWER, "wrong outcome: None"),
        (expect_a_late_approval_to_be_asked_again, NEWER | {"caller": "guard"}, "a turn that kept to its terms"),
        (
            trust_that_an_abort_follows_a_refusal,
            NEWER | {"plan": Plan((), "declined", is_watched=True)},
            "for DECLINED",
        ),
        (
            abort_at_an_ask_that_has_just_been_parked,
            NEWER | {"plan": Plan((), "declined", is_watched=True)},
            "for UNDER WAY",
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_simulation_catches_a_broken_rule(monkeypatch, sabotage, cases, complaint):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        check(range(2000), **cases)
