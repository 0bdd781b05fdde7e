"""What OpenCode does with a prompt in the simulation."""

from functools import partial

from support.runs import ABORTED, HARMLESS, Run
from support.world import CHANGE, Message

PASSING_ERROR = {"name": "APIError", "data": {"message": "Bad gateway", "statusCode": 502}}
REJECTED = "The user rejected permission to use this specific tool call"
RESUME_DELAYS = 5, 15, 45


class OpenCodeRun(Run):
    STEPS = (*Run.STEPS, "two_asks")
    ENDINGS = (
        *Run.ENDINGS,
        *("cut", "restarted", "nudged_to_work", "resumed", "never_resumed", "provider_wait", "doom_loop"),
        "aborted_between_steps",
    )

    def span(self, kind, **end):
        return {"time": {"start": 1, **end}}

    def on_delta(self, part):
        pass  # the transcript holds no text until the part ends

    def on_killed(self):
        self.texts += self._said

    def subagents_ask(self, child):
        return {"conversation": child, "tool": {"messageID": self.world.new_id("msg"), "callID": f"c{child}"}}

    def begin_step(self, **info):
        super().begin_step(**info)
        self.put(id=self.world.new_id("prt"), type="step-start")

    def begin_call(self, command=HARMLESS, **metadata):
        return self.add_call(command, **metadata)

    def next_step(self):
        self.complete(self.random.choice(["tool-calls", "stop"]))
        yield self.random.choice([0, 0.1])
        self.begin_step()

    def pause(self, seconds):
        yield from self.say(finishes=self.random.random() < 0.5)
        self.world.set_status("retry", attempt=1, message="Overloaded", next=self.world.ms + seconds * 1000)

    def retry(self):
        yield from self.pause(seconds := self.random.choice([0.5, 10]))
        yield seconds
        self._said = []
        self.world.set_status("busy")
        self.put(id=self.world.new_id("prt"), type="step-start")

    def compact(self):
        self.settle_call(self.add_call())
        self.complete("tool-calls")
        yield from self.summarise_and_go_on()

    def summarise_and_go_on(self):
        yield self.random.choice([0, 1])
        yield from self.summarise()
        yield from self.add_prompt(self.world.new_id("msg"), text="Continue", synthetic=True)
        self.begin_step()

    def two_asks(self):
        """The caller refuses one with a reason, which would settle the other."""
        permissions = self.random.sample(["bash", "unwanted"], 2)
        calls, asks = [self.add_call() for _ in permissions], []
        for permission, part in zip(permissions, calls, strict=True):
            asks.append(self.raise_ask(permission, tool=self.source(part)))
            yield self.random.choice([0, 0.01])
        while any("reply" not in ask for ask in asks):
            yield from self.wait_for(next(ask for ask in reversed(asks) if "reply" not in ask))
        for ask, part in zip(asks, calls, strict=True):
            self.allowed_calls_undone += ask["reply"] == "reject"
            self.settle_call(part, f"{REJECTED} with the following feedback: no" if ask["reply"] != "once" else None)
        yield from self.next_step()

    def end_cut(self, *, starts_over=False):
        yield from self.say()
        cut = self._said
        self.complete("unknown")
        self.begin_step()
        if starts_over:
            del self.texts[-len(cut) :]
        rest = yield from self.say(chunks=[*cut, "<the rest>"] if starts_over else None)
        closing = self.conclude()
        self.answer = "".join(rest if starts_over else cut + rest)
        return closing

    def end_restarted(self):
        return (yield from self.end_cut(starts_over=True))

    def end_nudged(self, *, works=False):
        yield from self.say()
        self.complete("stop")
        self.reached.add(None)
        yield from self.summarise_and_go_on()
        yield from self.say()
        if works:
            self.reached.clear()
            yield from self.ask()
            yield from self.say()
        else:
            self._said = []
        return self.conclude()

    def end_nudged_to_work(self):
        return (yield from self.end_nudged(works=True))

    def end_length(self):
        yield from self.say()
        return self.conclude("OUTPUT_LIMIT", "length")

    def end_resumed(self):
        yield from self.say()
        return partial(self.close_failed, PASSING_ERROR)

    end_never_resumed = end_resumed

    def end_provider_wait(self):
        yield from self.pause(86_400)
        self.outcome = "PROVIDER_WAIT"
        self.reached.add(self.outcome)
        while True:
            yield CHANGE

    def end_aborted_in_pause(self):
        yield from self.pause(2)
        yield 1
        return self.conclude("ABORTED", None)

    def end_aborted_between_steps(self):
        listener = self.world.listener
        self.settle_call(self.add_call())
        self.complete("tool-calls")
        yield 0.1
        return partial(self.close_unmarked, listener)

    def end_declined(self):
        part = self.add_call()
        yield from self.wait_for(self.raise_ask("forbidden", tool=self.source(part)))
        self.settle_call(part, f"{REJECTED}.")
        return self.conclude("DECLINED", "tool-calls")

    def end_doom_loop(self):
        self.add_call()
        yield from self.wait_for(self.raise_ask("forbidden"))
        error = {"name": "UnknownError", "data": {"message": f"{REJECTED}."}}
        return partial(self.close_failed, error, "DECLINED")

    def work_in_background(self, child, reports):
        world = self.world
        world.set_status("busy", child)
        ends_at = world.time + self.random.choice([1, 20])
        ask = self.raise_ask("bash", **self.subagents_ask(child)) if self.random.random() < 0.5 else {"reply": None}
        while world.children[child] == "working" and (
            world.time < ends_at or world.running or world.queue or "reply" not in ask
        ):
            yield from self.pass_a_second(ask)
        if world.children.pop(child) == "aborted":
            info = {"id": world.new_id("msg"), "sessionID": child, "role": "assistant", "error": ABORTED}
            world.transcripts[child], self.outcome = [Message(info)], "ABORTED"
        elif reports:
            report = self.take_report(f'<task id="{child}" state="completed">')
            world.store(child, world.new_id("msg"), continues=(self, report), hidden=True)
        else:
            self.outcome = "INTERRUPTED"
        world.set_status("idle", child)

    def close_unmarked(self, listener):
        reason = yield from self.close("ABORTED")
        self.unseen_outcomes, self.witness = {"INTERRUPTED"}, listener if listener is self.world.listener else None
        return reason

    def close_aborted(self):
        self.world.frozen = None
        if self.step is None or "completed" in self.step.info["time"]:
            return (yield from self.close_unmarked(None))
        return (yield from self.close_failed(ABORTED, "ABORTED"))

    def close_failed(self, error, outcome="FAILED"):
        world = self.world
        world.emit("session.error", error=error)
        world.set_status("idle")
        yield self.random.choice([0.02, 0.5])
        self.fail_open_calls("Tool execution aborted")
        self._said = []
        self.complete(None, error=error)
        self.reached.add(outcome)
        world.set_status("idle")
        world.resumes = [at for at in world.resumes if at > world.time - 900]
        if error is PASSING_ERROR and self.plan.ending == "resumed" and len(world.resumes) < len(RESUME_DELAYS):
            self.awaits_resume = True
            world.spawn_in_sandbox(self.resume(), RESUME_DELAYS[len(world.resumes)])
            world.resumes.append(world.time)
        else:
            self.outcome = outcome
        return "completed" if error is ABORTED else "failed"

    def resume(self):
        world, self.awaits_resume = self.world, False
        if world.transcripts[self.root][-1] is self.step and not (world.running or world.queue):
            world.store(world.new_id("key"), world.new_id("msg"), continues=(self, self.recover()), hidden=True)
        else:
            self.outcome = "FAILED"
        yield None
