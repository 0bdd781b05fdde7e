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

from beeuni import AsyncBeeuni, Beeuni, BeeuniError, TurnTimeoutError
from beeuni.testing import FastClock, Gate, LocalServer, OpenCodeAgent, Say, ScriptedAgent, Subagent, Think, Tool
from support import model, opencode
from support.blocking import Blocking, running_loop

HANG_SECONDS = 150  # on the clients' clock, and so past the stream's silence timer
OUTCOMES = ("right answer", "wrong answer", "hang", "submitted twice", "error", "expected error")
READS = ("list_messages", "get_statuses", "list_prompts", "list_permissions")
FAULTS = [
    lambda faults, chance: faults.cut_stream(skip=chance.randrange(1, 40), mid_frame=chance.random() < 0.5),
    lambda faults, chance: faults.cut_stream(chance.choice(["session.idle", "permission.asked", "message.part.delta"])),
    lambda faults, chance: faults.silence_stream(skip=chance.randrange(1, 40)),
    lambda faults, chance: faults.fail("stream_events", 502, skip=1, times=chance.randint(1, 3)),
    lambda faults, chance: faults.drop("create_prompt", after=chance.random() < 0.7),
    lambda faults, chance: faults.drop("answer_permission", after=chance.random() < 0.5),
    lambda faults, chance: faults.drop(chance.choice(READS), times=chance.randint(1, 5)),
    lambda faults, chance: faults.fail(
        chance.choice(READS), chance.choice([429, 500, 503]), times=chance.randint(1, 5)
    ),
    lambda faults, chance: faults.delay(chance.choice(READS), chance.uniform(0, 0.2), after=True, times=3),
    lambda faults, chance: faults.replace_ids(),
]


class Case:
    """One seed's script and fault schedule, on a session of its own."""

    def __init__(self, seed, server, plan, session):
        self.server, self.session, self.chance = server, session, random.Random(seed)
        chance, self.midway = self.chance, Gate()
        self.prompt, self.answer = f"task {session.session_id}", f"The answer is {seed}."
        ask = Tool("bash", {"command": "echo hi"}, ask=True)
        work = [Think("Let me ", "think."), ask, Subagent(f"delegated {session.session_id}", [ask, Say("Found it.")])]
        steps = [Say("Working ", self.midway, "on it. "), Tool("bash", {"command": "true"}, ask=True)]
        plan(self.prompt, [*steps, *chance.sample(work, chance.randint(0, 2)), Say("The answer ", f"is {seed}.")])
        self.blow = chance.choices([None, "move", "redeliver", "kill"], [85, 7, 4, 4])[0]
        session.ensure_ready()
        if chance.random() < 0.2:
            self.earlier = Gate()
            plan("earlier", [Say("Someone ", self.earlier, "else's.")])
            session.send("earlier")
            threading.Timer(0.3, self.earlier.open).start()
        for fault in chance.sample(FAULTS, chance.randint(1, 3)):
            fault(server.faults, chance)
        self.striker = threading.Thread(target=self.strike)
        self.over = False
        self.striker.start()

    def strike(self):
        while not self.over:
            with suppress(TimeoutError):
                self.midway.wait_until_reached(0.05)
                if self.blow == "move":
                    self.server.faults.move_runtime(self.session.session_id)
                elif self.blow:
                    recover = "redeliver" if self.blow == "redeliver" else None
                    self.server.faults.restart_runtime(self.session.session_id, recover=recover)
                break
        self.midway.open()

    def judge(self, recipe, seconds):
        try:
            text = recipe(self.session, self.prompt, seconds)
            outcome = "hang" if text is None else "right answer" if text == self.answer else "wrong answer"
        except BeeuniError as error:
            # A runtime that is killed and never resumed is the one fault here that is not transient.
            outcome = "expected error" if self.blow == "kill" else "error"
            if recipe is with_run and outcome == "error":
                print(f"  {self.answer} {error!r}", file=sys.stderr)
        self.over = True
        self.striker.join()
        self.server.faults.clear()
        posts = [post for post in self.server.received("create_prompt") if self.prompt in str(post.json)]
        self.session.delete()
        return "submitted twice" if sum(post.status == 202 for post in posts) > 1 else outcome


def with_run(session, prompt, seconds):
    with suppress(TurnTimeoutError):
        return session.run(prompt, on_permission="once", timeout=seconds).text


def with_plain_recipe(session, prompt, seconds):
    """Open the stream, send, approve each ask that it shows, and stop at the root's first idle."""
    root, steps, texts = session.ensure_ready().runtime_session_id, [None], {}
    with session.stream() as events:
        timer = threading.Timer(seconds, events.close)
        timer.start()
        try:
            session.send(prompt)
            for event in events:
                details = event.properties
                if event.type == "permission.asked":
                    session.answer_permission(details.id, "once")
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


def start_server(stack, is_real):
    """Return a server, and the function that says what its agent does with a prompt."""
    if not is_real:
        plans = {}
        return stack.enter_context(LocalServer(ScriptedAgent(lambda prompt: plans[prompt.text]))), plans.__setitem__
    scripted_model, home = model.Model(), Path(stack.enter_context(tempfile.TemporaryDirectory()))
    env = opencode.offline_environment(home, stack.enter_context(model.serving(scripted_model)))
    return stack.enter_context(LocalServer(OpenCodeAgent(opencode.require_binary(), env=env))), scripted_model.plan


def tally(recipe, turns, *, is_real):
    clock, workers = (FastClock(4), 2) if is_real else (FastClock(15), 8)
    with ExitStack() as stack:
        loop, idle_servers = stack.enter_context(running_loop()), queue.SimpleQueue()
        for _ in range(workers):
            idle_servers.put(start_server(stack, is_real))

        def play(seed):
            server, plan = idle_servers.get()
            options = {"api_key": server.api_key, "base_url": server.base_url, "clock": clock}
            try:
                with Blocking(AsyncBeeuni(**options), loop) if seed % 2 else Beeuni(**options) as client:
                    case = Case(seed, server, plan, client.project(server.project_id).sessions.create())
                    return case.judge(recipe, clock.real_seconds(HANG_SECONDS))
            finally:
                idle_servers.put((server, plan))

        with ThreadPoolExecutor(workers) as pool:
            return Counter(pool.map(play, range(turns)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scripted", type=int, default=1000, help="turns on the scripted agent")
    parser.add_argument("--opencode", type=int, default=100, help="turns on the real OpenCode")
    options, broken = parser.parse_args(), 0
    print(f"| agent | recipe | {' | '.join(OUTCOMES)} |\n{'|---' * (len(OUTCOMES) + 2)}|")
    for agent, turns in vars(options).items():
        for name, recipe in (("`run()`", with_run), ("plain", with_plain_recipe)) if turns else ():
            counts = tally(recipe, turns, is_real=agent == "opencode")
            print(f"| {agent} | {name} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |", flush=True)
            broken += turns - counts["right answer"] - counts["expected error"] if recipe is with_run else 0
    sys.exit(f"{broken} turns broke the promise" if broken else 0)


if __name__ == "__main__":
    main()
