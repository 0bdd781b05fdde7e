"""What each harness does with a prompt in the simulation, and what a caller should then be told."""

from dataclasses import dataclass
from functools import partial

from support.world import CHANGE, Message

ABORTED = {"name": "MessageAbortedError", "data": {"message": "Aborted"}}
FINAL_ERROR = {"name": "APIError", "data": {"message": "Unauthorized", "statusCode": 401}}
PASSING_ERROR = {"name": "APIError", "data": {"message": "Bad gateway", "statusCode": 502}}
REJECTED = "The user rejected permission to use this specific tool call"
RESUME_DELAYS = 5, 15, 45
HARMLESS, RISKY = "ls", "make deploy"
STEP_COST = 0.25
PRICE = {"cost": STEP_COST, "tokens": {"input": 100, "output": 10}}


@dataclass(frozen=True)
class Plan:
    steps: tuple = ()
    ending: str = "answer"
    is_watched: bool = False
    """Whether the caller answers its asks. Someone else answers those of the other turns."""
    lags: bool = False
    is_json: bool = False
    """Whether the ending `answer` writes JSON."""


class Run:
    """One delivery of a prompt. Each word of the plan is a method. An ending returns the frames that close the turn."""

    STEPS = ("say", "think", "tool", "ask", "subagent", "retry", "compact")
    ENDINGS = (
        *("answer", "empty_close", "nothing", "nudged", "background", "lost_report", "error", "length", "aborted"),
        *("aborted_in_pause", "declined", "killed", "redelivered", "continued"),
        *("unknown_agent", "unknown_model", "undeliverable"),
    )

    def __init__(self, world, row, plan, random):
        self.world, self.row, self.plan, self.random = world, row, plan, random
        self.root = world.root
        self.message_id = self.step = self.prompt = None
        self.is_aborted = self.is_stopped = self.awaits_resume = False
        self.outcome = "UNDER WAY"
        """The error code that is right, or None for an answer."""
        self.reached = set()
        """The outcomes that the turn has come to on its way, one of which a stop may leave as the last word."""
        self.answer, self.texts, self.asks = "", [], []
        self.begun, self.retried, self.paid = [], [], []
        """When each step began, each retry began in a message of its own, and each step was paid for."""
        self.unasked = []
        """When each risky command ran with no ask, and the connection that saw all of its step."""
        self.unseen_outcome = self.witness = None
        """What the transcript alone shows, where that differs, and the connection that saw the difference."""
        self.allowed_calls_undone = 0
        self._said, self._step_witness = [], None

    def abort(self):
        self.is_aborted = True

    def on_power_off(self):
        if self.awaits_resume and self.world.transcripts[self.root][-1] is not self.step:
            self.awaits_resume, self.outcome = False, "FAILED"
        if self.world.running is self or self.awaits_resume or self.has_child_here:
            self.is_stopped = True
            if self.outcome in ("UNDER WAY", "PROVIDER_WAIT"):
                self.outcome = "INTERRUPTED"
        if self.world.running is self and self.row in self.world.queue:  # it had not reached the runtime
            self.row["state"], self.row["waited"] = "queued", True

    @property
    def has_child_here(self):
        return (
            self.plan.ending in ("background", "lost_report") and self.outcome == "UNDER WAY" and not self.world.is_pi
        )

    def play(self, work=None):
        """Return the reason that the server logs for the turn's end."""
        work, self.outcome = work or self._work(), "UNDER WAY"
        while not self.is_aborted:
            try:
                yield next(work)
            except StopIteration as finished:
                return (yield from finished.value())
        return (yield from self.close_aborted())

    def _work(self):
        if self.plan.ending != "unknown_agent":
            yield from self.add_prompt(self.message_id, text=self.row["text"])
        if self.plan.ending in ("unknown_agent", "unknown_model"):
            return self.close_refused
        yield self.random.choice([0, 0.3])
        self.world.set_status("busy")
        self.begin_step()
        for word in self.plan.steps:
            yield from getattr(self, word)()
        return (yield from getattr(self, f"end_{self.plan.ending}")())

    # Steps

    def say(self, kind="text", *, chunks=None, finishes=True):
        world, random = self.world, self.random
        chunks = chunks or [f"<{random.getrandbits(32):08x}>" for _ in range(random.choice([1, 1, 2, 3, 6]))]
        place = {"messageID": self.step.info["id"], "partID": world.new_id("prt"), "field": "text"}
        if early := random.random() < 0.1:
            world.emit("message.part.delta", delta=chunks[0], **place)
        part = self.put(id=place["partID"], type=kind, text="", **self.span(kind))
        for index, chunk in enumerate(chunks[early:], early + 1):
            yield random.choice([0, 0.02, 0.02, 0.3, 2])
            self.on_delta({**part, "text": "".join(chunks[:index])})
            world.emit("message.part.delta", delta=chunk, **place)
        if finishes:
            yield random.choice([0, 0.1])
            self.put(**part | {"text": "".join(chunks), **self.span(kind, end=2)})
            self._said += chunks if kind == "text" else []
        return chunks

    def think(self):
        yield from self.say("reasoning")

    def tool(self):
        yield from self.call(None)

    def slow_tool(self):
        part = self.begin_call()
        yield from [1] * 30
        yield from self.end_call(part)

    def unasked_tool(self):
        part = self.begin_call(RISKY)
        yield 0.1
        self.settle_call(part)
        self.unasked.append(
            (self.world.time, self._step_witness if self._step_witness is self.world.listener else None)
        )
        yield from self.next_step()

    def ask(self):
        yield from self.call(self.random.choice(["bash"] * 9 + ["glob"]))

    def subagent(self):
        child = self.world.new_id("ses")
        part = self.begin_call(None, sessionId=child)
        self.world.emit("session.created", child, info={"id": child, "parentID": self.root})
        self.world.set_status("busy", child)
        yield from self.wait_for(self.raise_ask("bash", **self.subagents_ask(child)))
        times = {"created": self.world.ms, "completed": self.world.ms}
        info = {"id": self.world.new_id("msg"), "sessionID": child, "role": "assistant", "time": times, **PRICE}
        self.world.transcripts[child] = [Message(info)]
        self.world.emit("message.updated", child, info=info)
        self.begun.append(self.world.time)
        self.paid.append(self.world.time)
        self.world.set_status("idle", child)
        yield from self.end_call(part)

    def call(self, permission):
        part = self.begin_call(RISKY if permission == "bash" else HARMLESS)
        if permission:
            yield from self.wait_for(self.raise_ask(permission, tool=self.source(part)))
        yield self.random.choice([0, 0.1, 0.1, 5])
        yield from self.end_call(part)

    # Endings

    def end_answer(self):
        if self.plan.lags:
            self.world.frozen = [message.copy() for message in self.world.transcripts[self.root]]
        yield from self.say(chunks=["[", str(self.random.getrandbits(32)), "]"] if self.plan.is_json else None)
        return self.conclude()

    def end_empty_close(self):
        yield from self.say()
        yield from self.tool()
        return self.conclude()

    def end_nothing(self):
        yield from self.think()
        has_acted = any(part["type"] == "tool" for step in self._steps() for part in step.parts.values())
        return self.conclude(None if has_acted or self._said or self.answer else "FAILED")

    def end_background(self, *, reports=True):
        world, child = self.world, self.world.new_id("session" if self.world.is_pi else "ses")
        part = self.begin_call(None, sessionId=child, background=True)
        world.set_child(child, "working")
        (world.spawn if world.is_pi else world.spawn_in_sandbox)(self.work_in_background(child, reports))
        yield from self.end_call(part)
        yield from self.say()
        return self.conclude("UNDER WAY")

    def end_lost_report(self):
        return (yield from self.end_background(reports=False))

    def take_report(self, text):
        yield from self.add_prompt(self.message_id, text=text, synthetic=True)
        self.world.set_status("busy")
        self.begin_step()
        yield from self.say()
        return self.conclude()

    def end_error(self):
        yield from self.say()
        return partial(self.close_failed, FINAL_ERROR)

    def end_aborted(self):
        yield from self.say()
        return self.close_aborted

    def end_killed(self):
        yield from self.say(finishes=False)
        return self.close_killed

    end_redelivered = end_continued = end_killed

    def conclude(self, outcome=None, finish="stop"):
        self.complete(finish)
        self.reached.add(outcome)
        return partial(self.close, outcome)

    def close(self, outcome):
        yield self.random.choice([0, 0.01, 0.2])
        if self.outcome == "UNDER WAY":
            self.outcome = outcome
        self.world.set_status("idle")
        self.world.changed()
        if self.plan.lags:
            self.world.spawn(self._thaw(), 2)
        return "completed"

    def close_refused(self):
        self.world.emit("session.error", error={"name": "UnknownError", "data": {"message": "Not found"}})
        if self.plan.ending == "unknown_model":
            self.world.set_status("idle")
        self.outcome = "FAILED"
        yield 0
        return "failed"

    def close_killed(self):
        world = self.world
        world.lose_runtime()
        self.on_killed()
        yield self.random.uniform(0.1, 10)
        world.regain_runtime()
        yield self.random.uniform(0, 6)
        if self.plan.ending == "continued":
            return (yield from self.play(self.recover()))
        if self.plan.ending == "redelivered":
            self.row["waited"] = self.row["is_redelivered"] = True
            world.queue.insert(0, self.row)
        self.outcome = "INTERRUPTED"  # a redelivery is a run of its own, unless someone deletes its row first
        return "runtime_gone"

    def recover(self):
        yield from self.add_prompt(self.world.new_id("msg"), text="[auto-recovery] Go on.")
        self.world.set_status("busy")
        self.begin_step()
        yield from self.say()
        return self.conclude()

    def _thaw(self):
        self.world.frozen = None
        yield None

    # Asks

    def raise_ask(self, permission, conversation=None, **source):
        conversation = conversation or self.root
        ask = {"id": self.world.new_id("per"), "sessionID": conversation, "permission": permission}
        self.world.asks[ask["id"]] = ask = {**ask, "patterns": [RISKY], "metadata": {"command": RISKY}, **source}
        self.asks.append(ask["id"])
        self.world.emit("permission.asked", conversation, **ask)
        return ask

    def wait_for(self, ask):
        while "reply" not in ask:
            yield from [CHANGE] if self.plan.is_watched else self.pass_a_second(ask)
        return ask["reply"]

    def pass_a_second(self, ask):
        yield 1
        if "reply" not in ask and not self.plan.is_watched:
            self.world.settle(ask["id"], "once")

    def source(self, part):
        return {"messageID": part["messageID"], "callID": part["callID"]}

    def fail_open_calls(self, error):
        for part in list(self.step.parts.values()):
            if part["type"] == "tool" and part["state"]["status"] == "running":
                self.settle_call(part, error)
                if child := part["state"]["metadata"].get("sessionId"):
                    self.world.set_status("idle", child)

    # The transcript

    def add_prompt(self, message_id, **part):
        self.prompt = self.add_message(id=message_id, role="user")
        yield self.random.choice([0, 0.1])
        self.put(self.prompt, **{"id": self.world.new_id("prt"), "type": "text", **part})

    def begin_step(self, *, is_retry=False, **info):
        self._said, self._step_witness = [], self.world.listener
        if not info.get("summary"):
            (self.retried if is_retry else self.begun).append(self.world.time)
        parent = {"parentID": self.prompt.info["id"], **info}
        self.step = self.add_message(id=self.world.new_id("msg"), role="assistant", **parent)

    def summarise(self):
        yield from self.add_prompt(self.world.new_id("msg"), type="compaction", auto=True)
        self.begin_step(summary=True)
        yield from self.say()
        self._said = []
        self.complete("stop", is_paid=False)

    def complete(self, finish, *, is_paid=True, **info):
        """End the step. What was said in it stands, and is the answer unless a later step says more."""
        self.texts += self._said
        self.answer, self._said = "".join(self._said) or self.answer, []
        info |= {"finish": finish} if finish and not self.world.is_pi else {}
        if is_paid and "error" not in info:
            info |= PRICE
            self.paid.append(self.world.time)
        self.update(self.step, time={**self.step.info["time"], "completed": self.world.ms}, **info)

    def add_call(self, command=HARMLESS, **metadata):
        """With no command, it starts a subagent."""
        state = {"status": "running", "input": {"command": command} if command else {}, "metadata": metadata}
        state["time"] = {"start": self.world.ms}
        ids = {"id": self.world.new_id("prt"), "callID": self.world.new_id("call")}
        return self.put(type="tool", tool="bash" if command else "task", state=state, **ids)

    def end_call(self, part):
        self.settle_call(part)
        yield from self.next_step()

    def settle_call(self, part, error=None):
        outcome = {"status": "error", "error": error} if error else {"status": "completed"}
        self.put(**part | {"state": part["state"] | outcome})

    def add_message(self, **info):
        self.world.transcripts[self.root].append(
            message := Message({"sessionID": self.root, "time": {"created": self.world.ms}})
        )
        self.update(message, **info)
        return message

    def update(self, message, **changes):
        message.update(**changes)
        self.world.emit("message.updated", info=message.info)

    def put(self, message=None, /, **fields):
        message = message or self.step
        message.put(part := {"sessionID": self.root, "messageID": message.info["id"], **fields})
        self.world.emit("message.part.updated", part=part)
        return part

    def _steps(self):
        transcript = self.world.transcripts[self.root]
        first = next(index for index, message in enumerate(transcript) if message.info["id"] == self.row["message_id"])
        return transcript[first:]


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
        return {"conversation": child, "tool": {"messageID": self.world.new_id("msg"), "callID": "c"}}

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
        self.unseen_outcome, self.witness = "INTERRUPTED", listener if listener is self.world.listener else None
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


class PiRun(Run):
    ENDINGS = (*Run.ENDINGS, "timed_out")

    def span(self, kind, **end):
        return {"time": {"start": 1, **end}} if kind == "reasoning" else {}

    def on_delta(self, part):
        self.step.put(part)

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
        ask = self.raise_ask("bash", child) if self.random.random() < 0.5 else {"reply": None}
        while "reply" not in ask and world.children[child] == "working":
            yield from self.pass_a_second(ask)
        while world.running is self:
            yield 1
        was_stopped = world.children[child] == "idle" or self.is_stopped
        world.set_child(child, "idle")
        yield 1
        if reports and not was_stopped:
            report = self.take_report(f"<session-report>\n<session-id>{child}</session-id>")
            world.store(f"subagent-finished:{child}:1", world.new_id("msg"), continues=(self, report))
        elif self.outcome == "UNDER WAY":
            self.outcome = "INTERRUPTED"

    def close_aborted(self):
        world = self.world
        world.frozen = None
        was_declined = any(world.asks[ask]["permission"] == "forbidden" for ask in self.asks if ask in world.asks)
        for ask in [ask for ask in world.asks.values() if ask["sessionID"] == self.root]:
            world.settle(ask["id"], "reject")
        is_complete = self.step is not None and "completed" in self.step.info["time"]
        if is_complete and not any(part["type"] == "tool" for part in self.step.parts.values()):
            self.unseen_outcome = "ANY"  # in a retry's pause, so the cut reply looks like an answer
            return (yield from self.close("ABORTED"))
        if is_complete:
            self.fail_open_calls("Aborted")
        if is_complete or self.step is None:
            self.begin_step()
        self.complete(None, error=ABORTED)
        self.unseen_outcome = "ABORTED" if was_declined else None
        return (yield from self.close("DECLINED" if was_declined else "ABORTED"))

    def close_timed_out(self):
        self.complete(None, error=ABORTED)
        self.reached.add("ABORTED")
        self.unseen_outcome = "ABORTED" if self.world.case.began_on_opencode and self.world.case.has_stop else None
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
