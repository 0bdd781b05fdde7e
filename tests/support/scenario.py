"""One seeded case of the simulation: a history, a fault schedule, a caller, and the checks."""

import random
from collections import Counter
from dataclasses import dataclass

from beeuni import ApiError, NetworkError, Receipt, Runtime, models
from beeuni._core import answers, boot, retry
from beeuni._core.steps import Pause
from beeuni._core.turn import submit
from beeuni._core.turn.machine import TurnMachine
from support.world import ROOT, World

KEY = "ours"
LONGEST_CASE = 3000
STEPS = ["say", "think", "tool", "ask", "subagent", "retry", "compact"]
CODES = {
    "answer": None,
    "redelivered": None,
    "continued": None,
    "error": "FAILED",
    "unknown agent": "FAILED",
    "unknown model": "FAILED",
    "undeliverable": "FAILED",
    "length": "OUTPUT_LIMIT",
    "aborted": "ABORTED",
    "declined": "DECLINED",
    "killed": "INTERRUPTED",
}


@dataclass
class Plan:
    steps: list
    ending: str
    is_ours: bool = False
    lags: bool = False


class Killed(BaseException):
    """The caller's process dies."""


class Scenario:
    def __init__(self, seed):
        random.seed(seed)  # the backoff's jitter
        self.random = chance = random.Random(seed)
        self.world = world = World(chance)
        steps = chance.choices(STEPS, k=chance.choice([0, 1, 3, 12]))
        self.plan = Plan(steps, chance.choice(["answer"] * 8 + list(CODES)), is_ours=True, lags=chance.random() < 0.15)
        self.expected = CODES[self.plan.ending]
        self.loss = chance.choice([0, 0, 0.1, 0.3])
        self.latency = chance.choice([0.001, 0.05, 0.6])
        self.dies_at = chance.uniform(0, 20) if chance.random() < 0.2 else LONGEST_CASE
        self.outage = sorted(chance.uniform(0, 60) for _ in range(2)) if chance.random() < 0.2 else (0, 0)
        self.receipt, self.proxied, self.mailbox = None, [], []
        world.plan_for = lambda row: self.plan if row["client_message_id"].startswith(KEY) else self.neighbour()
        world.replaces_ids = chance.random() < 0.3
        for number in range(chance.choice([0, 0, 1, 3])):
            world.store(f"before {number}", world.new_id("msg"))
        world.advance(chance.choice([0, 1, 200]))
        self.began = world.time
        world.spawn(self.meddle())
        world.spawn(self.drop_streams(chance.choice([0, 0.05, 0.5])))

    def neighbour(self):
        endings = ["answer", "answer", "error", "aborted", "unknown model"]
        return Plan(self.random.choices(STEPS, k=self.random.choice([0, 2])), self.random.choice(endings))

    def meddle(self):
        """What other people do once the prompt is stored."""
        world, chance = self.world, self.random
        while KEY not in world.rows:
            yield 0.1
        for number in range(chance.choice([0, 0, 1, 2])):
            yield chance.uniform(0, 3)
            world.store(f"after {number}", world.new_id("msg"))
        while self.receipt is None:
            yield 0.1
        row = world.rows[KEY]
        if row in world.queue and row["state"] == "queued" and not self.our_runs() and chance.random() < 0.3:
            self.expected, self.dies_at = chance.choice(["HELD", "WITHDRAWN"]), LONGEST_CASE
            world.held, self.meddled_at = self.expected == "HELD", world.time
            if not world.held:
                world.remove(row)
        yield chance.uniform(0, 60)
        world.sandbox_id, world.listener = "sbx_1", None

    def drop_streams(self, rate):
        world = self.world
        while True:
            yield 0.25
            if world.listener is not None and self.random.random() < rate / 4:
                world.listener = None
                yield self.random.choice([0.1, 2, 30])
            elif world.listener is None and world.up and self.mailbox is not None:
                world.listener = self.mailbox
                self.mailbox.append(models.StreamGapEvent(properties=models.Gap(seconds=1)))

    def our_runs(self):
        return [run for run in self.world.runs if run.row["client_message_id"].startswith(KEY)]

    def wait(self, seconds, until=lambda: False):
        self.world.advance(seconds, until)
        assert self.world.time - self.began < LONGEST_CASE, "it never ends"
        if self.world.time - self.began > self.dies_at:
            self.dies_at = LONGEST_CASE
            raise Killed

    def request(self, call):
        self.wait(self.random.uniform(0, self.latency))
        if call.kwargs["url"].startswith("/p/"):
            self.proxied.append(self.world.time)
        if self.random.random() < self.loss / 2 or self.outage[0] < self.world.time - self.began < self.outage[1]:
            raise self.random.choice([NetworkError("lost"), ApiError("busy", status=503, endpoint=call.kwargs["url"])])
        reply = self.world.answer(call)
        self.wait(self.random.uniform(0, self.latency))
        if self.random.random() < self.loss / 2:
            raise NetworkError("the reply was lost")
        return reply

    def do(self, step):
        if isinstance(step, boot.Locate):
            return self.perform(boot.locate("p", "s", ""))
        return self.wait(step.seconds) if isinstance(step, Pause) else self.request(step)

    def perform(self, steps):
        reply = error = None
        while True:
            try:
                step = steps.throw(error) if error else steps.send(reply)
            except StopIteration as finished:
                return finished.value
            try:
                reply, error = self.do(step), None
            except ApiError as failure:
                error = failure

    def call(self):
        """What the I/O shell does. A second call joins by key or by receipt."""
        world, watched = self.world, False
        self.told, self.handled, self.mailbox = [], [], []
        world.listener = self.mailbox if world.up else None
        if self.receipt is None or (self.expected != "WITHDRAWN" and self.random.random() < 0.5):
            self.receipt, message_id = None, world.new_id("msg")
            shown = world.transcript if world.frozen is None else world.frozen
            unsent = Receipt(
                project_id="p",
                session_id="s",
                prompt_id="",
                message_id=message_id,
                state="queued",
                after_message_id=shown[-1]["info"]["id"] if shown else None,
                request={"client_message_id": KEY, "message_id": message_id, "parts": [{"type": "text", "text": "x"}]},
            )
            self.receipt = self.perform(submit.submit(unsent, retry.Backoff(world, 180)))
            watched = self.receipt.message_id == message_id
        machine = TurnMachine(self.receipt, Runtime(ROOT, "/p/", world.sandbox_id, None), world, watched=watched)
        while not machine.ending:
            self.wait(0 if machine.waiting_asks else max(machine.due_at - world.time, 0), lambda: self.mailbox)
            machine.on_events(self.mailbox[:])
            self.mailbox.clear()
            if world.time >= machine.due_at - 1e-9:
                self.perform(machine.work())
            elif machine.waiting_asks:
                ask = machine.waiting_asks[0]
                self.handled.append(ask.id)
                self.wait(self.random.choice([0, 0, 5, 60]))
                decision = "once" if ask.permission == "bash" else "reject"
                machine.settle(ask, answers.to_permission(ask.id, decision), refusal=decision == "reject")
            self.told += machine.output
            machine.output.clear()
        return machine

    def check(self):
        machine = None
        while machine is None:
            try:
                machine = self.call()
            except Killed:
                continue
            except ApiError:
                assert self.loss > 0.2, "it gave up on a network that mostly works"
        calm = not self.loss and self.outage == (0, 0)
        if calm and self.expected in ("HELD", "WITHDRAWN") and self.latency < 0.1:
            assert self.world.time - self.meddled_at < 15, "what no event announces was reported late"
        self.world.advance(100)
        runs = self.our_runs()
        if self.expected == "WITHDRAWN":
            # Learning its fate may send it anew. It is then stopped, unless it ends before that is possible.
            assert not calm or all(run.aborted or run.lasted < 8 for run in runs), "a deleted prompt was left to run"
        else:
            assert len({run.row["prompt_id"] for run in runs}) <= 1, "the prompt was submitted twice"
        # A prompt that left no message, under an id that was never seen, looks like a deleted one.
        traceless = (
            self.plan.ending == "unknown agent" and runs and runs[0].row["message_id"] != self.receipt.message_id
        )
        assert machine.ending.code in (self.expected, "WITHDRAWN" if traceless else self.expected), (
            f"wrong outcome: {machine.ending} for {self.expected} {self.plan}"
        )
        ours = {ask for run in runs for ask in run.asks}
        assert set(self.handled) <= ours, "another turn's ask reached the handler"
        assert max(Counter(self.handled).values(), default=1) == 1, "an ask reached the handler twice"
        assert all(later - earlier > 60 for earlier, later in zip(self.proxied, self.proxied[300:], strict=False))
        if self.expected is None:
            assert machine.result().text == runs[-1].answer, "wrong answer"
            discarded = {event.part_id for event in self.told if event.type == "discard"}
            text = "".join(event.text for event in self.told if event.type == "text" and event.part_id not in discarded)
            # A delivery whose id was replaced twice unseen cannot be told from another prompt.
            assert text in [
                "".join(chunk for run in runs[first:] for chunk in run.texts) for first in range(len(runs))
            ], "a hole or a repeat in the text"
