"""What any harness does with a prompt in the simulation, and what a caller should then be told."""

from dataclasses import dataclass
from functools import partial

from support.world import CHANGE, Message

ABORTED = {"name": "MessageAbortedError", "data": {"message": "Aborted"}}
FINAL_ERROR = {"name": "APIError", "data": {"message": "Unauthorized", "statusCode": 401}}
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
        self.turn_mates, self.is_merged = [self], False
        """The runs that share its turn, and whether that leaves it no answer which is surely its own."""
        self.outcome = "UNDER WAY"
        """The error code that is right, or None for an answer."""
        self.reached = set()
        """The outcomes that the turn has come to on its way, one of which a stop may leave as the last word."""
        self.answer, self.texts, self.asks = "", [], []
        self.begun, self.retried, self.paid = [], [], []
        """When each step began, each retry began in a message of its own, and each step was paid for."""
        self.unasked = []
        """When each risky command ran with no ask, and the connection that saw all of its step."""
        self.unseen_outcomes, self.witness = set(), None
        """What the transcript alone shows, where that differs, and the connection that saw the difference."""
        self.allowed_calls_undone = 0
        self._said, self._step_witness, self._words = [], None, iter(plan.steps)

    @property
    def price(self):
        return PRICE

    @property
    def has_ended_by_itself(self):
        return self.outcome != "UNDER WAY" and not (self.is_aborted or self.is_stopped)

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
        return (yield from self.follow_plan())

    def follow_plan(self):
        for word in self._words:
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
        yield from self.subagent_asks(child)
        times = {"created": self.world.ms, "completed": self.world.ms}
        info = {"id": self.world.new_id("msg"), "sessionID": child, "role": "assistant", "time": times, **PRICE}
        self.world.transcripts[child] = [Message(info)]
        self.world.emit("message.updated", child, info=info)
        self.begun.append(self.world.time)
        self.paid.append(self.world.time)
        self.world.set_status("idle", child)
        yield from self.end_call(part)

    def subagent_asks(self, child):
        yield from self.wait_for(self.raise_ask("bash", **self.subagents_ask(child)))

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
        self.asks.append(ask)
        if permission == "forbidden":
            self.reached.add("DECLINED")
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
            info |= self.price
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
        outcome["time"] = part["state"]["time"] | {"end": self.world.ms}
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
