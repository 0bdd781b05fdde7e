"""The recipe for a deploy, as docs/services.md prints it."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from beeuni import Beeuni
from beeuni.testing import Gate, Say, Tool

PAGE = Path(__file__).parents[2] / "docs" / "services.md"


def test_a_second_worker_finishes_the_turn_that_sigterm_interrupted(server, agent):
    recipe = re.search(r"## Surviving a deploy.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    settings = {"API_KEY": server.api_key, "API_URL": server.base_url, "PROJECT_ID": server.project_id}
    env = os.environ | {f"BEEUNI_{name}": value for name, value in settings.items()}
    gate = Gate()
    agent.script = [Say("Looking."), gate, Tool("bash", {"command": "pytest"}, ask=True), Say("A leap-day bug.")]

    def worker():
        return subprocess.Popen([sys.executable, "-c", recipe], env=env, stdout=subprocess.PIPE, text=True)

    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        sessions = client.project(server.project_id).sessions
        with worker() as first:
            gate.wait_until_reached(60)
            first.send_signal(signal.SIGTERM)
            assert (first.communicate()[0], first.returncode) == ("", 128 + signal.SIGTERM)
        assert [each.status for each in sessions.list()] == ["running"]
        gate.open()  # the agent asks while no worker is there
        with worker() as second:
            assert (second.communicate()[0], second.returncode) == ("A leap-day bug.\n", 0)
        assert [each.status for each in sessions.list()] == ["stopped"]
    assert [post.status for post in server.received("create_prompt")].count(202) == 1
