"""What pi does with a prompt on the newer service, and what a caller should then be told."""

from dataclasses import replace
from functools import partial

from support.pi_runs import PiRun
from support.runs import FINAL_ERROR, HARMLESS, RISKY, Plan
from support.world import CHANGE

NEEDS_APPROVAL = "This call needs a person's approval. It did not run."
NEEDS_A_TURN_OF_ITS_OWN = ("unknown_agent", "unknown_model", "undeliverable", "redelivered")


class Steered(Exception):
    """The model reads another prompt, and leaves this one."""


class Parked(Exception):
    """A call returns unanswered. Its arguments are the ask and the call."""


class NewerRun(PiRun):
    STEPS = (*PiRun.STEPS, "ask")
    ENDINGS = (*PiRun.ENDINGS, "follow_through", "follow_through", "goal", "failed_follow_through")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._parked_ask = None
        self._is_refused = self.was_left_unanswered = False

    @property
    def price(self):
        return super().price | ({"cost": 0} if self.world.case.hides_cost else {})

    def play(self, work=None):
        reason = yield from super().play(self._until_interrupted(work or self._work()))
        if self._is_refused:  # the model may finish before the caller's abort comes
            self.outcome = "DECLINED"
            self.unseen_outcomes |= {"ABORTED", None}
        if self.is_merged:
            self.reached.add(self.outcome)
            self.outcome = "INTERRUPTED"
        return reason

    def _until_interrupted(self, work):
        try:
            try:
                return (yield from work)
            except Parked as parked:
                return (yield from self._say_what_it_awaits(*parked.args))
        except Steered:
            self.is_merged = self.was_left_unanswered = True
            self._parked_ask = None
            return self.hand_over

    # Steering

    def next_step(self):
        yield self.random.choice([0, 0.1])
        if self.world.steering_row:
            raise Steered
        self.begin_step()

    def conclude(self, outcome=None, finish="stop"):
        closing = super().conclude(outcome, finish)
        if self.world.steering_row and outcome is None and self.random.random() < 0.5:
            self.outcome = None
            return self.hand_over
        return closing

    def hand_over(self):
        self.world.frozen = None
        yield from ()
        return "steered"

    def take_over(self, host):
        """Go on in the turn of another prompt. If that one has no answer yet, this text may answer either."""
        if self.plan.ending in NEEDS_A_TURN_OF_ITS_OWN:
            self.plan = replace(self.plan, ending="answer")
        self.message_id, self.is_merged = self.row["message_id"], host.was_left_unanswered
        self.turn_mates = host.turn_mates
        self.turn_mates.append(self)
        yield from self.add_prompt(self.message_id, text=self.row["text"])
        self.begin_step()
        return (yield from self.follow_plan())

    # Asks

    def call(self, permission):
        part = self.begin_call(RISKY if permission == "bash" else HARMLESS)
        if permission:
            yield from self._ask_for(part, permission)
        yield self.random.choice([0, 0.1, 0.1, 5])
        yield from self.end_call(part)

    def subagent_asks(self, child):
        yield 1  # what a parked ask does to a subagent is not known

    def background_ask(self, child):
        return {"reply": None}

    def end_declined(self):
        part = self.begin_call()
        self._is_refused = (yield from self._ask_for(part, "forbidden")) == "reject"
        self.settle_call(part, "The user rejected this tool call.")
        yield from self.next_step()
        yield from self.say()
        return self.conclude()

    def _ask_for(self, part, permission):
        ask = self.raise_ask(
            permission, tool=self.source(part), asked_at=self.world.timestamp, metadata=part["state"]["input"]
        )
        self.world.on_asked(ask, self)
        if not self.plan.is_watched:
            self.world.spawn(self._answer_as_someone_else(ask), 1)
        while not ("reply" in ask or ask.get("is_parked")):
            yield CHANGE
        if "reply" not in ask:
            raise Parked(ask, part)
        return ask["reply"]

    def _answer_as_someone_else(self, ask):
        if ask["id"] in self.world.stored_asks and not (self.is_aborted or self.is_merged or self.is_stopped):
            self.world.answer_late(ask["id"], "once")
        yield None

    def _say_what_it_awaits(self, ask, part):
        self._parked_ask = ask
        self.settle_call(part, NEEDS_APPROVAL)
        yield from self.next_step()
        yield from self.say()
        is_out_of_reach = self.plan.is_watched and not self.world.case.may_answer_late
        return self.conclude("INPUT_REQUIRED" if is_out_of_reach else "UNDER WAY")

    def take_late_answer(self, ask, row):
        """Return the run that the answer's turn belongs to, and its work. An ended run's is nobody's."""
        is_at_rest = ask is self._parked_ask and not self.is_stopped
        was_cut_off_at_it = self.is_stopped and ask is self.asks[-1] and not self.is_merged
        if (is_at_rest or was_cut_off_at_it) and not self.is_aborted:
            self._parked_ask = None
            return self, self._go_on_after(ask)
        stray = NewerRun(self.world, row, Plan(), self.random)
        return stray, stray._go_on_after(ask)

    def _go_on_after(self, ask):
        is_approved = ask["late_reply"] != "reject"
        text = f"The person {'approved' if is_approved else 'denied'} the bash call `{ask['metadata']['command']}`."
        yield from self.add_prompt(self.message_id, text=text, synthetic=True)
        self.world.set_status("busy")
        self.begin_step()
        self._is_refused = ask["permission"] == "forbidden" and not is_approved
        if is_approved:  # the model makes the call again, which now passes unasked
            part = self.begin_call(RISKY if ask["permission"] == "bash" else HARMLESS)
            yield 0.1
            yield from self.end_call(part)
        if ask["permission"] != "forbidden":
            return (yield from self.follow_plan())
        yield from self.say()
        return self.conclude()

    # Steps that nobody asked for

    def end_follow_through(self, rounds=1):
        yield from self.say()
        self.complete("stop")
        for _ in range(rounds):
            finished = self.answer
            yield from self._go_idle_and_go_on()
            kind = self.random.choice(["call and line", "line", "nothing"] if rounds == 1 else ["call and line"])
            if kind == "call and line":
                yield from self.tool()
            line = [] if kind == "nothing" else (yield from self.say())
            self.complete("stop")
            self.answer = f"{finished}\n\n{''.join(line)}" if line else finished
        return partial(self.close, None)

    def end_goal(self):
        return (yield from self.end_follow_through(rounds=self.random.choice([2, 3])))

    def end_failed_follow_through(self):
        yield from self.say()
        self.complete("stop")
        yield from self._go_idle_and_go_on()
        return partial(self.close_failed, FINAL_ERROR, None)  # the answer stands

    def _go_idle_and_go_on(self):
        """Only the events say idle. The status and the server's list of turns do not."""
        self.reached.add(None)
        self.world.emit("session.status", status={"type": "idle"})
        self.world.emit("session.idle")
        yield self.random.choice([0, 0.05, 1])
        self.world.set_status("busy")
        self.begin_step()

    # What the log shows

    def complete(self, finish, *, is_paid=True, **info):
        super().complete(finish, is_paid=is_paid, **info)
        self.world.on_step_completed(self.step, is_paid=is_paid and "error" not in info)

    def pause(self):
        yield from super().pause()
        self.world.cut_steps.add(self.step.info["id"])

    def close_aborted(self):
        reason = yield from super().close_aborted()
        if None not in self.reached or self.step.info["id"] in self.world.cut_steps:
            self.unseen_outcomes.discard(None)  # the log tells a cut reply from an answer
        return reason

    def on_power_off(self):
        super().on_power_off()
        if not self._is_refused:
            self.unseen_outcomes.discard(None)
