"""The example that migrates a dozen packages, on the real OpenCode."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from beeuni import Beeuni
from beeuni.testing import LocalServer, OpenCodeAgent, Say, Tool
from beeuni.testing._git import git
from support import model, opencode

EXAMPLE = Path(__file__).parents[2] / "examples/fan_out.py"
PACKAGES = [f"package_{letter}" for letter in "abcdefghijkl"]


@pytest.fixture
def beeuni_files():
    test = "from pathlib import Path\n\ndef test():\n    assert Path(__file__).with_name('log.py').exists()\n"
    return {".gitignore": "__pycache__\n"} | {f"{package}/test_log.py": test for package in PACKAGES}


@pytest.mark.timeout(150)
def test_each_package_gets_one_change_request_and_a_rerun_pays_nothing(beeuni_repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # which halves the time of each package's tests
    scripted = model.Model()
    for package in PACKAGES:
        scripted.plan(
            package, [Tool("write", {"filePath": f"{package}/log.py", "content": "NEW = 1\n"}), Say("Moved.")]
        )

    def run_example():
        settings = {"API_KEY": server.api_key, "API_URL": server.base_url, "PROJECT_ID": server.project_id}
        env = os.environ | {f"BEEUNI_{name}": value for name, value in settings.items()}
        done = subprocess.run([sys.executable, EXAMPLE, *PACKAGES], env=env, capture_output=True, text=True)
        assert (done.returncode, "100%" in done.stdout) == (0, True), done.stdout + done.stderr
        return done.stdout.splitlines()[-len(PACKAGES) :]

    with model.serving(scripted) as url:
        env = opencode.offline_environment(tmp_path / "home", url)
        agent = OpenCodeAgent(opencode.require_binary(), env=env, ask_edits=True)
        with (
            LocalServer(agent, repo=beeuni_repo, workspaces=tmp_path / "workspaces") as server,
            Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
        ):
            lines, requests = run_example(), len(server.received())
            assert (run_example(), len(server.received())) == (lines, requests + 1)
            project = client.project(server.project_id)
            opened, sessions = list(project.change_requests.list()), list(project.sessions.list())
    assert sorted(f"{each.title.split()[1]}: change request {each.number} (cost 0.24)" for each in opened) == lines
    assert [info.status for info in sessions] == ["stopped"] * len(PACKAGES)
    changed = [git(beeuni_repo, "diff", "--name-only", "main", info.branch_name) for info in sessions]
    assert sorted(changed) == [f"{package}/log.py\n" for package in PACKAGES]
