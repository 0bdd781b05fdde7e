"""The example that fixes a failing test, on the real OpenCode and on the newer service."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from beeuni.testing import FollowThrough, LocalServer, OpenCodeAgent, Say, Spend, Tool
from beeuni.testing._git import git
from support import model, opencode

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/fix_tests.py"
WRONG, RIGHT = "year % 4 == 0", "year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)"
FILES = {
    "src/dates.py": f"def is_leap(year):\n    return {WRONG}\n",
    "tests/test_dates.py": "from dates import is_leap\n\ndef test_century():\n    assert not is_leap(2100)\n",
    "pytest.ini": "[pytest]\npythonpath = src\n",
    ".gitignore": "__pycache__\n",
}
CLAIM = Say('{"cause": "2100 is no leap year", "fixed": true}')


@pytest.fixture
def failing_test(repo, monkeypatch):
    for name, text in FILES.items():
        (repo / name).parent.mkdir(exist_ok=True)
        (repo / name).write_text(text)
    git(repo, "add", "--all")
    git(repo, "commit", "--quiet", "--message=Add a failing test")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def run_on(server):
    settings = {"API_KEY": server.api_key, "API_URL": server.base_url, "PROJECT_ID": server.project_id}
    env = os.environ | {f"BEEUNI_{name}": value for name, value in settings.items()}
    return subprocess.run([sys.executable, EXAMPLE], env=env, capture_output=True, text=True, timeout=100)


def test_a_false_claim_is_caught_and_a_real_fix_is_merged(failing_test, repo, tmp_path):
    scripted = model.Model()

    def run_example(*steps):
        scripted.plan("Fix the failing tests", steps)
        return run_on(server)

    with model.serving(scripted) as url:
        env = opencode.offline_environment(tmp_path / "home", url)
        agent = OpenCodeAgent(opencode.require_binary(), env=env, ask_edits=True)
        with LocalServer(agent, repo=repo, workspaces=tmp_path / "workspaces") as server:
            done = run_example(Tool("write", {"filePath": "tests/test_dates.py", "content": "def test(): pass"}), CLAIM)
            assert (done.returncode, done.stderr, "1 failed" in done.stdout) == (1, "Nothing was merged.\n", True)

            scripted.plan("is not valid", [CLAIM])
            done = run_example(
                Tool("bash", {"command": "pytest -q"}),
                Tool("read", {"filePath": "src/dates.py"}),
                Tool("edit", {"filePath": "src/dates.py", "oldString": WRONG, "newString": RIGHT}),
                Say("All fixed!"),
            )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("2100 is no leap year (5 steps, cost 0.60)")
    assert all(text in done.stdout for text in ("1 passed", f"+    return {RIGHT}", "Merged as"))
    assert RIGHT in subprocess.check_output(["git", "show", "main:src/dates.py"], cwd=repo, text=True)


def test_it_works_on_the_newer_service(failing_test, repo, server, agent):
    """The clone comes after the boot, an ask parks, steps report no cost, and the model adds a line to its answer."""

    def script(prompt):
        source = prompt.workspace / "src/dates.py"
        yield Spend(input=100, cost=0.25)
        yield Tool("bash", {"command": "pytest -q"}, output="1 failed", ask=True)
        yield Spend(input=100, cost=0.25)
        if (yield Tool("edit", {"path": "src/dates.py"}, output="Edited.", ask=True)):
            source.write_text(source.read_text().replace(WRONG, RIGHT))
        yield CLAIM
        yield FollowThrough()
        yield Say("I will look at CI in 10 minutes.")

    agent.script, server.values.newer_server, server.values.repo_path = script, True, "/workspace"
    server.values.park_delay = 0
    done = run_on(server)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("2100 is no leap year")
    assert all(text in done.stdout for text in ("cost 0.50", "1 passed", f"+    return {RIGHT}", "Merged as"))
    assert RIGHT in git(repo, "show", "main:src/dates.py")


def test_the_manual_shows_the_example_as_it_is():
    source = EXAMPLE.read_text("utf-8")
    page = (ROOT / "docs/coding.md").read_text("utf-8")
    assert source[source.index("@dataclass") : source.index("\n\nif __name__")] in page
