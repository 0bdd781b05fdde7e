"""The programs that use the SDK in the simulation, each with the checks of what it was told."""

import json
import re
from collections import Counter

from beeuni import ApiError, Policy, Reject, TurnError
from support import virtual
from support.network import Killed
from support.runs import HARMLESS, STEP_COST
from support.world import is_placeholder

PROMPT = "the same text every time"
DECISIONS = {"bash": "once", "glob": "once", "unwanted": Reject("no"), "forbidden": "reject"}
LATEST_NOTICE = 22
"""How long the SDK may take to notice a hold or a deletion, which no event announces, on a network that works."""
LATEST_ABORT = 15
"""The same, to abort a turn that has broken its terms."""
LONGEST_RESUME_WAIT = 60


class Watcher:
    """Watches its turn with `run_stream`. If its process dies, another one joins the turn."""

    HANDLER_SECONDS = (0, 0, 0, 0, 5, 30, 200)

    def __init__(self, scenario):
        self.scenario, self.case = scenario, scenario.case
        self.world, self.network = scenario.world, scenario.network
        self.random = self.world.chance("caller")
        self.session = self.receipt = self.subscription = self.result = self.abort_result = None
        self.told, self.handled = [], []
        self.processes, self.was_slow = 0, False
        self.outcome = None
        """The error's code or None, and the text."""
        self.counts = Counter()

    @property
    def runs(self):
        return self.scenario.runs + self.scenario.repairs

    @property
    def shared_runs(self):
        """Its own runs, and those that the server has merged with them."""
        return [mate for run in self.runs for mate in (run.turn_mates if run.is_merged else [run])]

    @property
    def has_receipt(self):
        return bool(self.receipt and self.network.subscription)

    @property
    def is_undisturbed(self):
        """Whether nothing keeps the SDK from acting promptly."""
        return self.network.is_reliable and self.case.latency < 0.1 and self.processes == 1 and not self.was_slow

    def check(self):
        while self.outcome is None:
            self.network.is_dead = False
            self.told, self.handled, self.session = [], [], virtual.connect(self.network)
            self.processes += 1
            try:
                self.outcome = self.call()
            except Killed:
                continue
            except ApiError:
                assert self.network.loss > 0.2 or self.may_meet_errors, "it gave up on a network that mostly works"
        self.check_promptness()
        hides_an_ask = self.world.hides_asks and not set(map(name_of, self.world.asks.values())) <= set(self.handled)
        self.world.advance(100)
        self.check_conduct()
        if hides_an_ask and self.outcome[0] == "INPUT_REQUIRED":
            self.note_unshown("INPUT_REQUIRED for an ask that was neither heard nor listed")
        else:
            self.check_outcome(*self.outcome)
        self.counts["watched"] += 1
        self.check_the_others()
        return self.counts

    def note_unshown(self, what):
        self.counts[f"{what} on {self.case.kind}"] += 1

    # What it does

    may_meet_errors = False

    def options(self):
        return {"on_permission": self.decide}

    def decide(self, ask):
        self.handled.append(name_of(ask.to_dict()))
        seconds = self.world.chance("handler").choice(self.HANDLER_SECONDS)
        self.was_slow |= seconds > 0
        self.network.wait(seconds)
        return DECISIONS[ask.permission]

    def call(self):
        if self.receipt is None or (not self.scenario.meddled and self.random.random() < 0.5):
            self.receipt = None
            return self.watch(self.session.run_stream(PROMPT, idempotency_key="ours", **self.options()))
        return self.watch(self.session.turn(self.receipt, **self.options()))

    def watch(self, turn):
        self.watched_from = float("inf")
        try:
            with turn:
                self.receipt, self.subscription = turn.receipt, self.network.subscription
                self.watched_from = self.world.time
                for event in turn:
                    self.told.append(event)
                    if len(self.told) == self.case.aborts_at and self.processes == 1:
                        self.abort(turn)
                self.result = turn.result()
                return None, self.result.text
        except TurnError as error:
            return error.code, error.message
        finally:
            self.check_nothing_woke(since=self.watched_from)

    def abort(self, turn):
        self.network.dies_at, self.abort_result = None, "unknown"
        try:
            self.abort_result = turn.abort()
        except ApiError:
            assert not self.network.is_reliable, "abort() failed on a network that works"

    # What it checks

    def check_nothing_woke(self, since):
        """A stop may come between the SDK's look at the session and its next request."""
        too_late = max(since, (self.world.stopped_at or 0) + 2 * self.case.latency)
        assert all(moment <= too_late for moment in self.world.wakes), "a stopped sandbox was woken"

    def check_promptness(self):
        if self.scenario.meddled and self.network.is_reliable and self.case.latency < 0.1:
            waited = self.world.time - self.scenario.meddled_at
            assert waited < LATEST_NOTICE, "what no event announces was reported late"

    def check_conduct(self):
        runs, proxied = self.scenario.runs, self.network.proxied
        assert len({run.row["prompt_id"] for run in runs}) <= 1, "the prompt was submitted twice"
        assert self.scenario.meddled != "WITHDRAWN" or not runs, "a deleted prompt ran"
        own_asks = {name_of(ask) for run in self.shared_runs for ask in run.asks}
        assert set(self.handled) <= own_asks, "another turn's ask reached the handler"
        assert all(later - earlier > 60 for earlier, later in zip(proxied, proxied[400:], strict=False))
        self.check_replies()

    def check_replies(self):
        assert len(set(self.handled)) == len(self.handled), "an ask reached the handler twice"
        was_undone = any(run.allowed_calls_undone for run in self.runs)
        assert self.world.hides_asks or not was_undone, "a refusal undid an allowed call"

    def check_outcome(self, code, text):
        if self.abort_result is True or (self.abort_result == "unknown" and code in ("ABORTED", "WITHDRAWN")):
            assert code in ("ABORTED", "WITHDRAWN", "DECLINED"), f"wrong outcome: {code} after abort()"
        elif self.check_ending(code, text) and code is None:
            self.check_stream()
            self.check_usage()

    def check_ending(self, code, text):
        """Return whether the wire showed the turn's true ending."""
        run = self.runs[-1] if self.runs else None
        expected = self.scenario.meddled or (run.outcome if run else "no run")
        if expected == "ABORTED" and self.has_refused_as_it_was_parked(run):
            expected = "DECLINED"
        if code and run and run.is_merged:  # the error may be that of any prompt in the turn
            self.counts["merged"] += 1
            return False
        if code != expected and self.is_due_to_a_stop(code, run):
            assert code or text == run.answer, f"wrong answer: {text} for {run.answer}"
            return False
        if code != expected and run and code in run.unseen_outcomes and not self.was_shown(run):
            self.note_unshown(f"{code or 'an answer'} for {expected}")
            return False
        assert code == expected, f"wrong outcome: {code} ({text}) for {expected}"
        assert code or text == run.answer, f"wrong answer: {text} for {run.answer}"
        return True

    def has_refused_as_it_was_parked(self, run):
        """Then only the refusal's abort reaches the runtime."""
        parked = {name_of(ask) for ask in run.asks if ask["permission"] == "forbidden" and ask.get("is_parked")}
        return run.is_aborted and not run.is_stopped and not parked.isdisjoint(self.handled)

    def is_due_to_a_stop(self, code, run):
        """A stop may come before the turn's end is read, and may leave the prompt in the inbox."""
        if self.world.stopped_at is None or self.case.stops_at is None:
            return False
        if run and run.is_stopped and code in run.reached:
            return True
        return code == "INTERRUPTED" or (code == "HELD" and self.case.stop_aborts)

    def was_shown(self, run):
        """Whether this process saw what the transcript does not hold."""
        if run.outcome == "DECLINED":
            return self.processes == 1
        return run.witness and run.witness.subscription is self.subscription

    def check_stream(self):
        discarded = {event.part_id for event in self.told if event.type == "discard"}
        told = "".join(event.text for event in self.told if event.type == "text" and event.part_id not in discarded)
        # A delivery whose id was replaced twice unseen cannot be told from another prompt.
        deliveries = range(len(self.scenario.runs))
        versions = ["".join(chunk for run in self.runs[first:] for chunk in run.texts) for first in deliveries]
        assert told in versions, "a hole or a repeat in the text"

    def check_usage(self):
        if len(self.scenario.runs) == 1 and self.runs[0].price["cost"]:
            cost = STEP_COST * sum(len(run.paid) for run in self.runs)
            assert self.result.usage.cost == cost, f"wrong cost: {self.result.usage.cost} for {cost}"

    def check_the_others(self):
        """Each turn around ours is waited for afterwards, and must have its own outcome."""
        network = self.network
        network.dies_at, network.outage, network.loss = None, None, min(network.loss, 0.1)
        for row, receipt in self.scenario.others:
            run = next((run for run in self.world.runs if run.row is row), None)
            if run is None or self.world.held or not all(mate.has_ended_by_itself for mate in run.turn_mates):
                continue
            try:
                outcome = self.session.wait(receipt).text
            except TurnError as error:
                outcome = "INTERRUPTED" if run.is_merged else error.code
            assert outcome == (run.outcome or run.answer), f"wrong outcome of another turn: {outcome} for {run.plan}"
            self.counts["rejoined"] += 1


class Poller(Watcher):
    """Sends its prompt, and polls. It answers the asks that a poll shows, and waits only if polls cannot tell."""

    may_meet_errors = True

    def __init__(self, scenario):
        super().__init__(scenario)
        self.has_waited = self.may_not_answer = False

    @property
    def has_receipt(self):
        return bool(self.receipt)

    def call(self):
        if self.processes > 1:
            self.network.wait(1)
        self.receipt = self.receipt or self.send()
        while not self.has_waited:
            status = self.poll()
            if status.result:
                self.result = status.result
                return None, status.result.text
            if status.error:
                return status.error.code, status.error.message
            if status.state == "needs_input" and (self.may_not_answer or not status.permissions):
                return "INPUT_REQUIRED", ""
            self.has_waited = status.state in ("unknown", "queued") and self.world.power == "stopped"
            # A refusal would settle the step's other asks, so it goes last.
            for ask in sorted(status.permissions, key=lambda ask: DECISIONS[ask.permission] != "once"):
                self.answer(ask)
            self.network.wait(self.world.chance("polls").choice([0.3, 2, 2, 9]))
        self.handled.clear()
        return self.watch(self.session.turn(self.receipt, **self.options()))

    def answer(self, ask):
        try:
            self.session.answer_permission(ask.id, self.decide(ask))
        except ApiError as error:
            if error.status != 403:
                raise
            self.may_not_answer = True

    def send(self):
        while True:
            try:
                return self.session.send(PROMPT, idempotency_key="ours")
            except ApiError as error:
                if error.code == "PROMPT_FAILED":
                    return error.receipt
                if error.code != "SESSION_BUSY":
                    raise
            self.network.wait(2)

    def poll(self):
        world, row = self.world, self.scenario.row
        began_at, answers = world.time, world.requests["answer_permission"]
        was_queued, was_held = row in world.queue, world.held
        try:
            status = self.session.poll(self.receipt)
        except ApiError:
            assert world.was_away_since(began_at) or not self.network.is_reliable, "a poll failed for no reason"
            raise
        finally:
            self.check_nothing_woke(since=began_at)
        assert world.requests["answer_permission"] == answers, "a poll answered an ask"
        assert world.held or not was_held, "a poll released the inbox"
        assert status.state != "queued" or was_queued or "is_redelivered" in row, "wrong status: queued"
        assert status.state != "unknown" or world.was_away_since(began_at) or world.held, "wrong status: unknown"
        if status.state == "failed" and self.network.is_reliable:
            self.check_placeholder_is_gone()
        return status

    def check_placeholder_is_gone(self):
        world, running = self.world, self.world.running
        is_running = running and is_placeholder(running.row) and not running.is_aborted
        assert not any(map(is_placeholder, world.queue)), "a placeholder was left to run"
        if is_running:
            assert world.requests["delete_prompt"], "a placeholder was left to run"
            self.note_unshown("a placeholder that began just after the look for it")

    def check_promptness(self):
        """It chooses its own pace."""

    def check_replies(self):
        """It sends its own."""

    def check_stream(self):
        if self.has_waited:
            super().check_stream()


class Stopper(Poller):
    """Sends its prompt, and stops the sandbox as soon as it is not busy. Then it reads the saved turn."""

    def __init__(self, scenario):
        super().__init__(scenario)
        self.has_stopped = False

    def call(self):
        if self.processes > 1:
            self.network.wait(1)
        self.receipt = self.receipt or self.send()
        while not self.has_stopped:
            self.network.wait(self.world.chance("stops").choice([0, 0.3, 2, 5]))
            self.has_stopped = self.stop()
        is_saved = self.is_answer_saved()
        status = self.poll()
        if status.state in ("done", "failed"):
            self.check_ending(*((status.error.code, "") if status.error else (None, status.result.text)))
        self.has_waited, wakes = True, len(self.world.wakes)
        outcome = self.watch(self.session.turn(self.receipt))
        assert not is_saved or len(self.world.wakes) == wakes, "a sandbox was woken to read a saved answer"
        return outcome

    def stop(self):
        world, began_at = self.world, self.world.time
        earlier = [run for run in world.runs if run.is_stopped]
        try:
            has_stopped = self.session.stop(unless_busy=True)
        finally:
            stopped = [run for run in world.runs if run.is_stopped and run not in earlier]
            cut = [run for run in stopped if run.outcome in ("INTERRUPTED", "ABORTED")]
            # The server has no "stop if idle", so a prompt may come between the SDK's last look and its stop.
            assert all(run.row["stored_at"] > began_at for run in cut), "a stop ended a turn that was under way"
        if has_stopped:
            assert world.stopped_at is not None, "stop() returned True, and stopped nothing"
            outcome = self.runs[-1].outcome if self.runs else "UNDER WAY"
            assert outcome != "UNDER WAY", "a stop came before the turn's end"
        else:
            assert world.quiet_for(began_at) < LONGEST_RESUME_WAIT, "an idle sandbox was left running"
        return has_stopped

    def is_answer_saved(self):
        run, world = self.runs[-1], self.world
        saved = [message.info for message in world.saved.get(world.root, [])] if run.step else []
        is_legible = len(self.runs) == 1 and not self.case.is_misread_when_saved
        is_last_word = not any(other.is_stopped for other in world.runs)
        return run.outcome is None and run.step.info in saved and is_legible and is_last_word


class Limited(Watcher):
    """Watches its turn under terms whose breach the SDK must answer with an abort, and with the error `CODE`."""

    HANDLER_SECONDS = (0,) * 5 + (200,)
    CODE = None

    def was_shown(self, run):
        """An abort for a breach refuses the open ask first. If that abort comes too late, the answer stands."""
        return super().was_shown(run) and not (self.case.kind == "newer" and self.is_breached())

    def check_outcome(self, code, text):
        run = self.runs[-1] if self.runs else None
        if code == self.CODE:
            assert self.is_breached(), f"wrong outcome: {code} ({text}) for a turn that kept to its terms"
        elif code == "ABORTED" and run and run.is_aborted and self.is_breached() and self.processes > 1:
            self.note_unshown(f"ABORTED for a {self.CODE} that a dead process enforced")
        else:
            super().check_outcome(code, text)
        breached_at = self.surely_breached_at()
        if breached_at is not None and self.is_undisturbed and len(self.runs) == 1:
            went_on = [moment for moment in run.begun if moment > breached_at + LATEST_ABORT]
            # pi marks an abort after a tool on a new, empty step.
            assert len(went_on) <= run.is_aborted, "a turn went on in breach of its terms"
            assert code in (self.CODE, "DECLINED") or not run.is_aborted, f"wrong outcome: {code} for {self.CODE}"


class Guarded(Limited):
    """Watches its turn under a `Policy`, which only some of the runtimes consult."""

    CODE = "UNGUARDED"

    def options(self):
        return {"on_permission": Policy(commands=[HARMLESS], otherwise=self.decide)}

    def is_breached(self):
        return any(run.unasked for run in self.runs)

    def surely_breached_at(self):
        unasked = (each for run in self.runs for each in run.unasked)
        return next((at for at, witness in unasked if witness and witness.subscription is self.subscription), None)

    def check_outcome(self, code, text):
        if code != self.CODE and self.is_breached():
            assert self.surely_breached_at() is None, f"wrong outcome: {code} for a command that ran unasked"
            self.note_unshown("no UNGUARDED for a command whose step the stream missed")
        super().check_outcome(code, text)


class Budgeted(Limited):
    """Watches its turn under `max_steps` or `max_cost`."""

    CODE = "LIMIT"

    def __init__(self, scenario):
        super().__init__(scenario)
        self.limits_cost, self.steps = self.random.random() < 0.5, self.random.choice([1, 2, 3, 5, 20])

    def options(self):
        limit = {"max_cost": self.steps * STEP_COST} if self.limits_cost else {"max_steps": self.steps}
        return super().options() | limit

    def is_breached(self):
        spent = (run.paid if self.limits_cost else run.begun + run.retried for run in self.shared_runs)
        return sum(map(len, spent)) > self.steps

    def surely_breached_at(self):
        moments = [moment for run in self.runs for moment in (run.paid if self.limits_cost else run.begun)]
        return moments[self.steps] if len(moments) > self.steps else None


class Typed(Watcher):
    """Watches its turn with an `output_type`, which the model may take two repairs to fit, or never fit."""

    def options(self):
        return super().options() | {"output_type": list[int]}

    def check_conduct(self):
        super().check_conduct()
        assert not any(value_in(run.answer) and run.outcome is None for run in self.runs[:-1]), (
            "a valid answer was repaired"
        )
        openings = [run.row["text"].partition(" of ")[0] for run in self.scenario.repairs]
        assert len(set(openings)) == len(openings), "a repair was submitted twice"

    def check_outcome(self, code, text):
        run = self.runs[-1]
        is_undelivered = run in self.scenario.repairs and run.plan.ending == "undeliverable"
        if is_undelivered or (run.outcome is None and not value_in(run.answer)):
            assert code == "INVALID_OUTPUT", f"wrong outcome: {code} ({text}) for INVALID_OUTPUT"
            is_final = is_undelivered or len(self.scenario.repairs) == 2 or self.case.after
            assert is_final, f"an answer was not repaired: {text}"
            return
        super().check_outcome(code, text)
        assert code or self.result.output == value_in(run.answer), f"wrong answer: {self.result.output}"


def name_of(ask):
    """A key that may not list a parked ask knows it only by its call."""
    return ask["tool"]["callID"] if ask.get("tool") else ask["id"]


def value_in(answer):
    found = re.search(r"\[\d+\]$", answer)
    return found and json.loads(found[0])


CALLERS = {"watch": Watcher, "poll": Poller, "stop": Stopper, "guard": Guarded, "budget": Budgeted, "repair": Typed}
