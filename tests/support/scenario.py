"""One case of the simulation as it runs: its world, what other people do there, and its caller."""

import random
import re
from collections import Counter
from dataclasses import replace

from beeuni import Receipt
from support import virtual
from support.callers import CALLERS, PROMPT
from support.cases import KINDS, draw
from support.network import Network
from support.newer_world import NewerWorld
from support.runs import Plan
from support.world import CHANGE, World, is_placeholder

REPAIR = re.compile(r"\[repair (\d+) ")
FITS_EITHER = re.compile(r"wrong outcome|wrong answer|.*ask reached the handler")


class Scenario:
    def __init__(self, seed, **fixed):
        random.seed(seed)  # the backoff's jitter
        self.case = case = draw(seed, **fixed)
        self.world = world = (NewerWorld if case.kind == "newer" else World)(case, self.make_run)
        self.runs, self.repairs = [], []
        """The deliveries of the caller's prompt, and its repairs."""
        self.others = []
        """The row and the receipt of each prompt that someone else has sent."""
        self.meddled = self.meddled_at = None
        for number, plan in enumerate(case.before):
            self.store_another(f"before {number}", plan)
        world.advance(case.head_start)
        self.network = Network(world, case)
        self.caller = CALLERS[case.caller](self)
        for act in self.send_more_and_meddle, self.move, self.stop:
            world.spawn(self.once_stored(act))

    def check(self):
        """Run the case, and return how many turns were checked, by kind."""
        with virtual.streams():
            try:
                return self.caller.check()
            except AssertionError as error:
                complaint = FITS_EITHER.match(str(error))
                if not (complaint and self.world.has_twin_asks):
                    raise
        return Counter({"watched": 1, f"{complaint[0]}, as two turns had the same call parked on newer": 1})

    def make_run(self, row):
        if "plan" in row:
            return self._run(row, row["plan"], row["client_message_id"])
        if is_placeholder(row):
            return self._run(row, Plan(("slow_tool",)), "placeholder")
        if repair := REPAIR.match(row["text"]):
            assert len(self.repairs) < len(self.case.repairs), "a repair too many"
            self.repairs.append(self._run(row, self.case.repairs[len(self.repairs)], repair[0]))
            return self.repairs[-1]
        plan = replace(self.case.plan, ending="answer") if row.get("is_redelivered") else self.case.plan
        self.runs.append(self._run(row, plan, "ours"))
        return self.runs[-1]

    def _run(self, row, plan, name):
        return KINDS[self.case.kind](self.world, row, plan, self.world.chance(f"run {name}"))

    @property
    def row(self):
        """The row of the caller's prompt, or of the placeholder that has taken its key."""
        return next((row for row in self.world.rows.values() if row["client_message_id"].startswith("key:")), None)

    # What other people do

    def store_another(self, key, plan):
        message_id = self.world.new_id("msg")
        row, _ = self.world.store(key, message_id, PROMPT, plan=plan)
        request = {"client_message_id": key, "message_id": message_id, "parts": []}
        ids = {"project_id": "p", "session_id": "s", "prompt_id": row["prompt_id"], "message_id": message_id}
        self.others.append((row, Receipt(**ids, state="queued", after_message_id=None, request=request)))

    def once_stored(self, act):
        while not self.row:
            yield CHANGE
        yield from act()

    def send_more_and_meddle(self):
        world = self.world
        for number, (pause, plan) in enumerate(self.case.after):
            yield pause
            self.store_another(f"after {number}", plan)
        yield 1.5
        waits = self.row in world.queue and self.row["state"] == "queued" and not self.runs
        if waits and self.case.meddling and self.caller.has_receipt and not is_placeholder(self.row):
            self.meddled, self.meddled_at = self.case.meddling, world.time
            self.network.dies_at = None
            if self.meddled == "HELD":
                world.held = True
            else:
                world.remove(self.row)

    def move(self):
        yield self.case.moves_at
        self.world.sandbox_id = "sbx_1"
        self.world.cut_stream()

    def stop(self):
        if self.case.stops_at is not None:
            yield self.case.stops_at
            yield from self.world.stop()
