"""One seeded case of the simulation: a history, a fault schedule, a caller, and the checks."""

import random
from collections import Counter

from beeuni import ApiError, NetworkError, Receipt, Reject, TurnError
from support import virtual
from support.runs import OpenCodeRun, PiRun, Plan
from support.world import CHANGE, World

PROMPT = "the same text every time"
LONGEST_CASE = 3000
DECISIONS = {"bash": "once", "glob": "once", "unwanted": Reject("no"), "forbidden": "reject"}


class Killed(BaseException):
    """The caller's process dies."""


class Scenario:
    def __init__(self, seed):
        random.seed(seed)  # the backoff's jitter
        self.random = chance = random.Random(seed)
        self.dialect = (OpenCodeRun, PiRun)[seed % 2]
        self.world = world = World(chance, self.dialect is PiRun, self.make_run)
        steps = chance.choices(self.dialect.STEPS, k=chance.choice([0, 0, 1, 1, 2, 3, 8]))
        ending = chance.choice(("answer",) * 4 + self.dialect.ENDINGS)
        self.plan = Plan(steps, ending, is_watched=True, lags=ending == "answer" and chance.random() < 0.3)
        self.loss = chance.choice([0, 0, 0.1, 0.3])
        self.latency = chance.choice([0.001, 0.05, 0.6])
        self.dies_at = chance.uniform(0, 20) if chance.random() < 0.2 else LONGEST_CASE
        self.outage = sorted(chance.uniform(0, 60) for _ in range(2)) if chance.random() < 0.2 else (0, 0)
        self.aborts_at = chance.randint(1, 6) if chance.random() < 0.08 else None
        self.receipt = self.subscription = self.meddled = self.abort_result = None
        self.proxied, self.others, self.processes = [], [], 0
        self.counts = Counter()
        world.replaces_ids, world.cut_rate = chance.random() < 0.3, chance.choice([0, 0, 0.03, 0.15])
        for number in range(chance.choice([0, 0, 1, 2])):
            self.store_another(f"before {number}")
        world.advance(chance.choice([0, 1, 200]))
        self.began = world.time
        world.spawn(self.meddle())
        world.spawn(self.drop_streams(chance.choice([0, 0.05, 0.5])))
        world.spawn(self.keep_connected())

    # The world around the caller

    def make_run(self, row):
        if row["client_message_id"].startswith("key:"):
            return self.dialect(self.world, row, self.plan if row["text"] == PROMPT else Plan([], "answer"))
        endings = ["answer", "answer", "empty_close", "error", "aborted", "unknown_model", "nudged"]
        steps = self.random.choices(self.dialect.STEPS, k=self.random.choice([0, 0, 2]))
        return self.dialect(self.world, row, Plan(steps, self.random.choice(endings)))

    def store_another(self, key):
        row, _ = self.world.store(key, message_id := self.world.new_id("msg"), PROMPT)
        request = {"client_message_id": key, "message_id": message_id, "parts": []}
        ids = {"project_id": "p", "session_id": "s", "prompt_id": row["prompt_id"], "message_id": message_id}
        self.others.append((row, Receipt(**ids, state="queued", after_message_id=None, request=request)))

    def our_row(self):
        return next((row for key, row in self.world.rows.items() if key.startswith("key:")), None)

    def our_runs(self):
        return [run for run in self.world.runs if run.plan is self.plan]

    def meddle(self):
        """What other people do once the prompt is stored."""
        world, chance = self.world, self.random
        while not self.our_row():
            yield CHANGE
        for number in range(chance.choice([0, 0, 1, 2])):
            yield chance.uniform(0, 3)
            self.store_another(f"after {number}")
        yield 1.5
        row = self.our_row()
        waits = row in world.queue and row["state"] == "queued" and not self.our_runs() and row["text"] == PROMPT
        if waits and self.receipt and self.subscription and chance.random() < 0.3:
            self.meddled, self.meddled_at, self.dies_at = chance.choice(["HELD", "WITHDRAWN"]), world.time, LONGEST_CASE
            world.held = self.meddled == "HELD"
            if not world.held:
                world.remove(row)
        yield chance.uniform(0, 60)
        world.sandbox_id, world.listener = "sbx_1", None
        world.changed()

    def drop_streams(self, rate):
        while rate:
            yield self.random.expovariate(rate)
            self.world.listener = None
            self.world.changed()

    def keep_connected(self):
        world = self.world
        while True:
            yield CHANGE
            while self.subscription and world.listener is None and world.up:
                yield self.random.choice([0.1, 0.3, 2, 30])
                if self.subscription and world.listener is None and world.up:
                    self.subscription.reconnect()

    # The network

    def wait(self, seconds, unless=()):
        self.world.advance(seconds, unless)
        if self.world.time - self.began > self.dies_at:
            assert self.dies_at < LONGEST_CASE, "it never ends"
            self.dies_at = LONGEST_CASE
            raise Killed

    def request(self, call):
        chance, world = self.random.random, self.world
        self.wait(chance() * self.latency)
        if call.kwargs["url"].startswith("/p/"):
            self.proxied.append(world.time)
        if chance() < self.loss / 2 or self.outage[0] < world.time - self.began < self.outage[1]:
            raise NetworkError("lost") if chance() < 0.5 else ApiError("busy", status=503, endpoint=call.kwargs["url"])
        reply = world.answer(call)
        self.wait(chance() * self.latency)
        if chance() < self.loss / 2:
            raise NetworkError("the reply was lost")
        return reply

    # The caller

    def decide(self, ask):
        self.handled.append(ask.id)
        self.wait(self.random.choice([0, 0, 0, 5, 30]))
        return DECISIONS[ask.permission]

    def call(self):
        """Run the turn in a new process, and return its outcome and its text. A later process joins it."""
        self.told, self.handled, self.session = [], [], virtual.connect(self)
        self.processes += 1
        if self.receipt is None or (not self.meddled and self.random.random() < 0.5):
            self.receipt = None
            turn = self.session.run_stream(PROMPT, idempotency_key="ours", on_permission=self.decide)
        else:
            turn = self.session.turn(self.receipt, on_permission=self.decide)
        try:
            with virtual.subscribed(turn, self):
                self.receipt, self.watcher = turn.receipt, self.subscription
                for event in turn:
                    self.told.append(event)
                    if len(self.told) == self.aborts_at and self.processes == 1:
                        self.abort(turn)
                return None, turn.result().text
        except TurnError as error:
            return error.code, error.message

    def abort(self, turn):
        self.dies_at, self.abort_result = LONGEST_CASE, "unknown"
        try:
            self.abort_result = turn.abort()
        except ApiError:
            assert self.loss or self.outage != (0, 0), "abort() failed on a network that works"

    def check(self):
        """Return how many turns were checked, by kind."""
        outcome = None
        while outcome is None:
            try:
                outcome = self.call()
            except Killed:
                continue
            except ApiError:
                assert self.loss > 0.2, "it gave up on a network that mostly works"
        if self.meddled and not self.loss and self.outage == (0, 0) and self.latency < 0.1:
            assert self.world.time - self.meddled_at < 15, "what no event announces was reported late"
        unanswered = [ask for ask in self.world.asks.values() if ask["id"] not in self.handled]
        hides_an_ask = unanswered and any(ask["permission"] == "glob" for ask in self.world.asks.values())
        self.world.advance(100)
        self.check_conduct()
        if hides_an_ask and outcome[0] == "INPUT_REQUIRED":
            self.counts["INPUT_REQUIRED for an ask that was neither heard nor listed"] += 1
        else:
            self.check_outcome(*outcome)
        self.counts["watched"] += 1
        self.check_the_others()
        return self.counts

    def check_conduct(self):
        runs = self.our_runs()
        assert len({run.row["prompt_id"] for run in runs}) <= 1, "the prompt was submitted twice"
        assert self.meddled != "WITHDRAWN" or not runs, "a deleted prompt ran"
        assert set(self.handled) <= {ask for run in runs for ask in run.asks}, "another turn's ask reached the handler"
        assert len(set(self.handled)) == len(self.handled), "an ask reached the handler twice"
        is_blind = any(ask["permission"] == "glob" for ask in self.world.asks.values())
        assert is_blind or not any(run.allowed_calls_undone for run in runs), "a refusal undid an allowed call"
        assert all(later - earlier > 60 for earlier, later in zip(self.proxied, self.proxied[400:], strict=False))

    def check_outcome(self, code, text):
        runs = self.our_runs()
        expected = self.meddled or (runs[-1].outcome if runs else "no run")
        if self.abort_result is True or (self.abort_result == "unknown" and code in ("ABORTED", "WITHDRAWN")):
            assert code in ("ABORTED", "WITHDRAWN", "DECLINED"), f"wrong outcome: {code} after abort() for {self.plan}"
            return
        if code != expected and runs and runs[-1].unseen_outcome in (code, "ANY"):
            witness = runs[-1].witness
            was_shown = (
                self.processes == 1 if expected == "DECLINED" else witness and witness.subscription is self.watcher
            )
            if not was_shown:
                self.counts[f"{code or 'an answer'} for {expected} on {'pi' if self.world.is_pi else 'OpenCode'}"] += 1
                return
        assert code == expected, f"wrong outcome: {code} ({text}) for {expected} {self.plan}"
        if code is None:
            assert text == runs[-1].answer, f"wrong answer: {text} for {runs[-1].answer} {self.plan}"
            discarded = {event.part_id for event in self.told if event.type == "discard"}
            told = "".join(event.text for event in self.told if event.type == "text" and event.part_id not in discarded)
            # A delivery whose id was replaced twice unseen cannot be told from another prompt.
            versions = ["".join(chunk for run in runs[first:] for chunk in run.texts) for first in range(len(runs))]
            assert told in versions, f"a hole or a repeat in the text: {self.plan}"

    def check_the_others(self):
        """Each turn around ours is waited for afterwards, and must have its own outcome."""
        self.dies_at, self.outage, self.loss = LONGEST_CASE, (0, 0), min(self.loss, 0.1)
        for row, receipt in self.others:
            run = next((run for run in self.world.runs if run.row is row), None)
            if run is None or run.outcome == "UNDER WAY" or run.is_aborted or self.world.held:
                continue
            try:
                with virtual.subscribed(self.session.turn(receipt), self) as turn:
                    outcome = turn.result().text
            except TurnError as error:
                outcome = error.code
            assert outcome == (run.outcome or run.answer), f"wrong outcome of another turn: {outcome} for {run.plan}"
            self.counts["rejoined"] += 1
