import json
import signal
import subprocess
from urllib.parse import urlsplit

import pytest


def test_it_serves_clones_with_the_settings_that_it_prints(spawn, beeuni, monkeypatch, tmp_path):
    subprocess.run(["git", "init", "--quiet", "repo"], check=True)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    process = spawn("serve", "--repo", "repo")
    for _ in range(3):
        monkeypatch.setenv(*process.stdout.readline().decode().removeprefix("export ").strip().split("="))
    session_id = json.loads(beeuni("run", "Hello", "--json").out)["session_id"]
    [clone] = tmp_path.glob(f"scratch/*/{session_id}")
    assert (clone / ".git").is_dir()
    (clone / "work.txt").write_text("unpushed")

    process.send_signal(signal.SIGINT)
    assert f"kept {clone}" in process.communicate()[1].decode()
    assert process.returncode == 0
    assert (clone / "work.txt").exists()


def test_it_plays_the_newer_service(spawn, beeuni, monkeypatch):
    subprocess.run(["git", "init", "--quiet", "repo"], check=True)
    process = spawn("serve", "--newer", "--repo", "repo", "--repo-path", "/workspace/app")
    for _ in range(3):
        monkeypatch.setenv(*process.stdout.readline().decode().removeprefix("export ").strip().split("="))
    assert "cloned into /workspace/app" in beeuni("doctor", "--boot").out
    assert "You said: Hello" in beeuni("run", "Hello").out
    process.send_signal(signal.SIGINT)
    process.communicate()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--newer --agent opencode", "does not run OpenCode"),
        ("--repo . --repo-path /workspace", "add --newer"),
        ("--newer --repo . --repo-path /workspace/../etc", "must be /workspace"),
    ],
)
def test_settings_that_do_not_fit_the_newer_service(beeuni, arguments, cause):
    assert cause in beeuni("serve", *arguments.split(), status=2).err


def test_a_port_in_use(beeuni, server):
    assert "--port" in beeuni("serve", "--port", urlsplit(server.base_url).port, status=2).err


def test_a_missing_opencode(beeuni, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "npm install" in beeuni("serve", "--agent", "opencode", status=2).err
