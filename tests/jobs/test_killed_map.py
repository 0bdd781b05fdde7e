"""A map with a key, killed at each of its requests and then run again."""

import itertools
import json
import random
import signal
import subprocess
import sys
from collections import Counter

import pytest

from beeuni import Beeuni, Budget
from beeuni.testing import FastClock, LocalServer, Say, ScriptedAgent, Spend
from support import killed_map
from support.gates import lasting

PARTS = 3
"""The requests are dealt out to so many tests, which can run side by side."""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.timeout(120)
@pytest.mark.parametrize("part", range(PARTS))
def test_every_task_is_done_once_and_nothing_is_left_running(beeuni_repo, tmp_path, part):
    played, chance = Counter(), random.Random(part)

    def script(prompt):
        played[prompt.text] += 1
        (prompt.workspace / "migrated").write_text(prompt.text)
        return [lasting(chance.choice([0, 0.05])), Spend(input=1, cost=1), Say("Done.")]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        LocalServer(ScriptedAgent(script), repo=beeuni_repo, workspaces=tmp_path) as server,
        subprocess.Popen([sys.executable, "-P", killed_map.__file__], text=True, **pipes) as victims,
        Beeuni(api_key=server.api_key, base_url=server.base_url, clock=FastClock(10)) as client,
    ):
        project, requests = client.project(server.project_id), []
        settings = {"api_key": server.api_key, "base_url": server.base_url, "project_id": server.project_id}
        for nth in itertools.count(1 + part, PARTS):
            played.clear()
            server.values.harness = chance.choice(["opencode", "pi"])
            trial = {"key": f"trial {nth}", "nth": nth, "flavour": chance.choice(["sync", "async"])}
            print(json.dumps(settings | trial), file=victims.stdin, flush=True)
            if (status := int(victims.stdout.readline())) != -signal.SIGKILL:
                break
            budget = Budget(100)
            outcomes = project.map(killed_map.migrate, killed_map.TASKS, key=trial["key"], max_cost=budget)
            assert [each.error for each in outcomes] == [None, None], trial
            assert (played, budget.spent) == ({"edit a": 2, "edit b": 2}, 4), trial
            assert {info.status for info in project.sessions.list()} == {"stopped"}, trial
            requests += [each.value for each in outcomes]
            assert sorted(each.number for each in project.change_requests.list()) == sorted(requests), trial
    assert (status, nth > 20) == (0, True)
