"""What pi does with a prompt in the simulation."""

from functools import partial

from support.runs import ABORTED, HARMLESS, Run

LOOKS_FINISHED = {None, "FAILED"}
"""An answer, or a turn that ended with no text."""


class PiRun(Run):
    ENDINGS = (*Run.ENDINGS, "timed_out")

    def span(self, kind, **end):
        return {"time": {"start": 1, **end}} if kind == "reasoning" else {}

    def on_delta(self, part):
        self.step.put(part)

    def on_power_off(self):
        if self.world.running is self and self.is_at_rest:
            self.unseen_outcomes |= LOOKS_FINISHED
        super().on_power_off()

    @property
    def is_at_rest(self):
        """Whether the last step is complete, and has called no tool."""
        is_complete = self.step is not None and "completed" in self.step.info["time"]
        return is_complete and not any(part["type"] == "tool" for part in self.step.parts.values())

    def on_killed(self):
        pass  # nothing marks the step's text as ended, so none of it stands

    def subagents_ask(self, child):
        return {}

    def begin_call(self, command=HARMLESS, **metadata):
        self.complete(None)
        return self.add_call(command, **metadata)

    def next_step(self):
        yield self.random.choice([0, 0.1])
        self.begin_step()

    def pause(self):
        yield from self.say(finishes=self.random.random() < 0.5)
        self._said = []
        self.complete(None, is_paid=False)
        self.world.set_status("retry", attempt=1, message="Overloaded", next=self.world.ms + 2000)

    def retry(self):
        yield from self.pause()
        yield self.random.choice([0.5, 10])
        self.world.set_status("busy")
        self.begin_step(is_retry=True)

    def compact(self):
        prompt = self.prompt
        if is_retry := self.random.random() < 0.5:
            yield from self.pause()
        else:
            self.settle_call(self.begin_call())
        yield from self.summarise()
        self.prompt = prompt
        self.begin_step(is_retry=is_retry)

    def end_nudged(self):
        yield from self.say()
        self.complete(None)
        self.reached.add(None)
        return self.close_and_compact

    def close_and_compact(self):
        reason = yield from self.close(None)
        yield from self.summarise()
        return reason

    def end_length(self):
        yield from self.pause()
        yield self.random.choice([0, 1])
        return partial(self.close_failed, {"name": "MessageOutputLengthError"}, "OUTPUT_LIMIT")

    def end_aborted_in_pause(self):
        listener = self.world.listener
        yield from self.pause()
        self.witness = listener if listener is self.world.listener else None
        yield 1
        return self.close_aborted

    def end_timed_out(self):
        yield from self.say()
        return self.close_timed_out

    def end_declined(self):
        part = self.begin_call()
        yield from self.wait_for(self.raise_ask("forbidden", tool=self.source(part)))
        self.settle_call(part, "The user rejected this tool call.")
        self.begin_step()
        yield from self.say()
        return self.conclude()

    def work_in_background(self, child, reports):
        world = self.world
        yield self.random.choice([1, 20])
        ask = self.background_ask(child)
        while "reply" not in ask and world.children[child] == "working":
            yield from self.pass_a_second(ask)
        while world.running is self:
            yield 1
        was_stopped = world.children[child] == "idle" or self.is_stopped or self.is_merged
        world.set_child(child, "idle")
        yield 1
        if reports and not was_stopped:
            report = self.take_report(f"<session-report>\n<session-id>{child}</session-id>")
            world.store(f"subagent-finished:{child}:1", world.new_id("msg"), continues=(self, report))
        elif self.outcome == "UNDER WAY":
            self.outcome = "INTERRUPTED"

    def background_ask(self, child):
        return self.raise_ask("bash", child) if self.random.random() < 0.5 else {"reply": None}

    def close_aborted(self):
        world = self.world
        world.frozen = None
        was_declined = any(ask["permission"] == "forbidden" for ask in self.asks if ask["id"] in world.asks)
        for ask in [ask for ask in world.asks.values() if ask["sessionID"] == self.root]:
            world.settle(ask["id"], "reject")
        is_complete = self.step is not None and "completed" in self.step.info["time"]
        if self.is_at_rest:
            self.unseen_outcomes |= LOOKS_FINISHED  # in a retry's pause, the cut reply looks like an answer
            return (yield from self.close("ABORTED"))
        if is_complete:
            self.fail_open_calls("Aborted")
        if is_complete or self.step is None:
            self.begin_step()
        self.complete(None, error=ABORTED)
        self.reached.add("ABORTED")
        was_declined &= not self.is_stopped
        if was_declined:
            self.unseen_outcomes.add("ABORTED")
        return (yield from self.close("DECLINED" if was_declined else "ABORTED"))

    def close_timed_out(self):
        self.complete(None, error=ABORTED)
        self.reached.add("ABORTED")
        if self.world.case.is_misread_when_saved and self.world.case.has_stop:
            self.unseen_outcomes.add("ABORTED")
        yield from self.close("FAILED")
        yield self.random.choice([0, 0.5])
        self.world.emit("session.error", error={"name": "UnknownError", "data": {"message": "No progress"}})
        self.world.set_status("idle")
        return "failed"

    def close_failed(self, error, outcome="FAILED"):
        self.complete(None, error=error)
        self.reached.add(outcome)
        self.world.emit("session.error", error=error)
        yield from self.close(outcome)
        return "failed"
