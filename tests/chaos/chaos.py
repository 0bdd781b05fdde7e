"""Turns over real sockets under seeded random faults: `run()` beside the plain recipe. See `make chaos`."""

import argparse
import queue
import random
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from endings import bash, decide, endings, newer_endings, text_due

from beeuni import AsyncBeeuni, Beeuni, BeeuniError
from beeuni.testing import FastClock, Gate, LocalServer, OpenCodeAgent, Say, ScriptedAgent, Subagent, Think
from support import model, opencode
from support.blocking import Blocking, running_loop

HANG_SECONDS = 150  # on the clients' clock, and so past the stream's silence timer
OUTCOMES = ("right answer", "wrong answer", "hang", "submitted twice", "error", "expected error")
KEPT = ("right answer", "expected error")
# The speed of the clients' clock, and the turns at a time. Most of a turn is spent waiting.
AGENTS = {"scripted": (15, 12), "pi": (15, 12), "newer": (15, 12), "opencode": (4, 2)}
READS = ("list_messages", "get_statuses", "list_prompts", "list_permissions", "get_snapshot")
STREAM_FAULTS = [
    lambda faults, chance: faults.cut_stream(skip=chance.randrange(1, 40), mid_frame=chance.random() < 0.5),
    lambda faults, chance: faults.cut_stream(chance.choice(["session.idle", "permission.asked", "message.part.delta"])),
    lambda faults, chance: faults.silence_stream(skip=chance.randrange(1, 40)),
    lambda faults, chance: faults.fail("stream_events", 502, skip=1, times=chance.randint(1, 3)),
]
FAULTS = [
    *STREAM_FAULTS,
    lambda faults, chance: faults.drop("create_prompt", after=chance.random() < 0.7),
    lambda faults, chance: faults.drop("answer_permission", after=chance.random() < 0.5),
    lambda faults, chance: faults.drop(chance.choice(READS), times=chance.randint(1, 5)),
    lambda faults, chance: faults.fail(
        chance.choice(READS), chance.choice([429, 500, 503]), times=chance.randint(1, 5)
    ),
    lambda faults, chance: faults.delay(chance.choice(READS), chance.uniform(0, 0.2), after=True, times=3),
    lambda faults, chance: faults.replace_ids(),
]
LIMITED_SHARE = 0.25
"""Of the turns. They run under the rate limit, with a bucket that another process has drained."""
PARK_DELAYS = (0, 0.005, 0.02, 180, 180, 180)
"""In real seconds. The shortest race the handler's answer."""
BLOWS = {None: 82, "move": 6, "redeliver": 4, "kill": 4, "abort": 4}
# The blows that end the turn, and the code that is then due.
FATAL = {"kill": "INTERRUPTED", "abort": "ABORTED"}


class Case:
    """One seed's script and fault schedule, on a session of its own."""

    def __init__(self, seed, server, plan, session, clock):
        self.server, self.session, self.midway = server, session, Gate()
        chance, self.over, self.prompts = random.Random(seed), False, 1
        self.prompt, self.answer = f"task {session.session_id}", f"After a good look at it, the answer is {seed}."
        choices = endings(
            self.answer, own_url=server.base_url, delegated=f"search {seed}", on_pi=server.values.harness == "pi"
        )
        self.pause = Gate()
        if server.values.newer_server:
            choices |= newer_endings(self.answer, pause=self.pause)
            server.values.park_delay = chance.choice(PARK_DELAYS)
        self.ending = chance.choice(list(choices))
        last_steps, code = choices[self.ending]
        self.text = text_due(self.answer, last_steps)
        ask = bash("echo hi")
        work = [Think("Let me ", "think."), ask, Subagent(f"delegated {seed}", [ask, Say("Found it.")])]
        middle = chance.sample(work, chance.randint(0, 2))
        plan(self.prompt, [Say("Working ", self.midway, "on it. "), *middle, bash("true"), *last_steps])
        (self.blow,) = chance.choices(list(BLOWS), list(BLOWS.values()))
        self.code = FATAL.get(self.blow, code)
        session.ensure_ready()
        if chance.random() < 0.2:
            earlier, self.prompts = Gate(), 2
            plan("earlier", [Say("Someone ", earlier, "else's.")])
            session.send("earlier")
            threading.Timer(0.3, earlier.open).start()
        faults = chance.sample(FAULTS, chance.randint(1, 3))
        for fault in faults:
            fault(server.faults, chance)
        self.loses_events = bool(self.blow or set(faults) & set(STREAM_FAULTS))
        if chance.random() < LIMITED_SHARE:
            server.rate_limit.set(300, clock=clock)
            server.rate_limit.spend(chance.randint(240, 300))
        self.striker = threading.Thread(target=self.strike)
        self.striker.start()

    def strike(self):
        while not self.over:
            with suppress(TimeoutError):
                self.midway.wait_until_reached(0.5)
                self.server.rate_limit.spend(300)
                if self.blow == "move":
                    self.server.faults.move_runtime(self.session.session_id)
                elif self.blow == "abort":
                    self.session.abort()
                elif self.blow:
                    recover = "redeliver" if self.blow == "redeliver" else None
                    self.server.faults.restart_runtime(self.session.session_id, recover=recover)
                break
        self.midway.open()
        while self.ending == "aborted retry" and not self.over:
            with suppress(TimeoutError):
                self.pause.wait_until_reached(0.5)
                self.session.abort()
                break

    def is_due(self, error):
        # Only its event gives the id of an ask that cannot be listed. If that is lost, no one can answer it.
        is_lost = self.ending == "unlistable ask" and self.loses_events and self.blow not in FATAL
        if is_lost and error.code == "INPUT_REQUIRED":
            return not error.permissions
        return self.code is not None and error.code == self.code

    def judge(self, recipe, seconds):
        """Return the outcome, and what the recipe gave."""
        try:
            got = recipe(self.session, self.prompt, seconds)
            is_right = got == self.text and self.code is None
            outcome = "hang" if got is None else "right answer" if is_right else "wrong answer"
        except BeeuniError as error:
            got = error
            outcome = "expected error" if self.is_due(error) else "error"
            outcome = "hang" if error.code == "TIMEOUT" else outcome
        self.over = True
        self.striker.join()
        self.server.faults.clear()
        self.server.rate_limit.set(None)
        posts = [post for post in self.server.received("create_prompt") if self.session.session_id in post.path]
        self.session.delete()
        return "submitted twice" if sum(post.status == 202 for post in posts) > self.prompts else outcome, got


def with_run(session, prompt, seconds):
    return session.run(prompt, on_permission=decide, timeout=seconds).text


def with_plain_recipe(session, prompt, seconds):
    """Open the stream, send, answer each ask that it shows, and stop at the root's first idle."""
    root, steps, texts = session.ensure_ready().runtime_session_id, [None], {}
    with session.stream() as events:
        timer = threading.Timer(seconds, events.close)
        timer.start()
        try:
            session.send(prompt)
            for event in events:
                details = event.properties
                if event.type == "permission.asked":
                    session.answer_permission(details.id, decide(details))
                elif event.type == "message.updated" and (details.info.session_id, details.info.role) == (
                    root,
                    "assistant",
                ):
                    steps.append(details.info.id)
                elif event.type == "message.part.updated" and details.part.type == "text":
                    texts[details.part.message_id] = details.part.text
                elif event.type == "session.idle" and details.session_id == root:
                    return texts.get(steps[-1], "")
        finally:
            timer.cancel()


def start_server(stack, agent, clock):
    """Return a server, and the function that says what its agent does with a prompt."""
    if agent == "opencode":
        scripted_model, home = model.Model(), Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = opencode.offline_environment(home, stack.enter_context(model.serving(scripted_model)))
        server = LocalServer(OpenCodeAgent(opencode.require_binary(), env=env), workspaces=home / "workspaces")
        plan = scripted_model.plan
    else:
        plans = {}
        server, plan = LocalServer(ScriptedAgent(lambda prompt: plans[prompt.text])), plans.__setitem__
    server.values.harness = "pi" if agent == "pi" else "opencode"
    server.values.newer_server = agent == "newer"
    server.values.keep_pace_with(clock)
    return stack.enter_context(server), plan


def tally(recipe, agent, seeds):
    speed, workers = AGENTS[agent]
    with ExitStack() as stack:
        clock, idle = FastClock(speed), queue.SimpleQueue()
        for _ in range(min(workers, len(seeds))):
            # A loop for each: one that is shared gets a single thread's share of the interpreter, and falls behind.
            idle.put((*start_server(stack, agent, clock), stack.enter_context(running_loop())))

        def play(seed):
            server, plan, loop = idle.get()
            options = {"api_key": server.api_key, "base_url": server.base_url, "clock": clock}
            try:
                with Blocking(AsyncBeeuni(**options), loop) if seed % 2 else Beeuni(**options) as client:
                    case = Case(seed, server, plan, client.project(server.project_id).sessions.create(), clock)
                    outcome, got = case.judge(recipe, clock.real_seconds(HANG_SECONDS))
            finally:
                idle.put((server, plan, loop))
            if recipe is with_run and outcome not in KEPT:
                story = ", ".join(filter(None, [case.ending, case.blow]))
                print(f"  --{agent} 1 --first-seed {seed} ({story}): {outcome}: {got!r}", file=sys.stderr)
            return outcome

        with ThreadPoolExecutor(workers) as pool:
            return Counter(pool.map(play, seeds))


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="With none of the first four: 1000 each, and 100.")
    parser.add_argument("--scripted", type=int, help="turns on the scripted agent, in the default harness's dialect")
    parser.add_argument("--pi", type=int, help="turns on the scripted agent, in pi's dialect")
    parser.add_argument("--newer", type=int, help="turns on the scripted agent, on the newer service")
    parser.add_argument("--opencode", type=int, help="turns on the real OpenCode")
    parser.add_argument("--first-seed", type=int, default=0, help="each turn has the next seed")
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain recipe, whose hangs take long")
    options, broken = parser.parse_args(), 0
    chosen = {agent: turns for agent in AGENTS if (turns := getattr(options, agent))}
    recipes = {"`run()`": with_run, **({} if options.no_plain else {"plain": with_plain_recipe})}
    print(f"| agent | recipe | {' | '.join(OUTCOMES)} |\n{'|---' * (len(OUTCOMES) + 2)}|")
    for agent, turns in (chosen or {"scripted": 1000, "pi": 1000, "newer": 1000, "opencode": 100}).items():
        for name, recipe in recipes.items():
            counts = tally(recipe, agent, range(options.first_seed, options.first_seed + turns))
            print(f"| {agent} | {name} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |", flush=True)
            broken += turns - sum(counts[outcome] for outcome in KEPT) if recipe is with_run else 0
    sys.exit(f"{broken} turns broke the promise" if broken else 0)


if __name__ == "__main__":
    main()
