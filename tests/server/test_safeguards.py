"""The local server is no sandbox, so it guards what it can."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from beeuni import AsyncBeeuni, Beeuni, InputRequiredError, RuntimeUnavailableError
from beeuni.testing import LocalServer, OpenCodeAgent, OpenCodeError, Say, Tool
from support import opencode


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(
        ["git", "-C", folder, *identity, *arguments], check=True, capture_output=True, text=True
    ).stdout.strip()


@pytest.fixture
def repo(tmp_path):
    folder = tmp_path / "my repo"
    folder.mkdir()
    (folder / "a.txt").write_text("a")
    for command in (["init"], ["add", "."], ["commit", "-m", "first"]):
        git(folder, *command)
    return folder


def test_every_route_wants_the_key_and_a_loopback_host(server, session):
    urls = [f"{server.base_url}/projects", f"{session.ensure_ready().runtime_url}/global/event"]
    key = {"Authorization": f"Bearer {server.api_key}"}
    assert server.base_url.startswith("http://127.0.0.1:")
    for url in urls:
        assert httpx.get(url).status_code == 401
        assert httpx.get(url, headers={"Authorization": "Bearer other"}).status_code == 401
        assert httpx.get(url, headers={**key, "Host": "rebound.example"}).status_code == 403
    assert httpx.get(urls[0], headers={**key, "Host": "localhost:1"}).status_code == 200


def test_it_works_with_async_with():
    async def main():
        async with (
            LocalServer() as server,
            AsyncBeeuni(api_key=server.api_key, base_url=server.base_url) as client,
            client.project(server.project_id).sessions.create() as session,
        ):
            return (await session.run("hi")).text, server.workspace(session.session_id)

    text, workspace = asyncio.run(main())
    assert (text.endswith("hi"), workspace.parent.exists()) == (True, False)


def test_each_session_has_a_clone_and_unpushed_work_is_kept(make_client, repo, tmp_path):
    with LocalServer(repo=repo, workspaces=tmp_path / "work") as server:
        project = make_client(api_key=server.api_key, base_url=server.base_url).project(server.project_id)
        sessions = {case: project.sessions.create() for case in ("clean", "pushed", "edited", "committed", "stashed")}
        folders = {}
        for case, session in sessions.items():
            session.ensure_ready()
            folder = folders[case] = server.workspace(session.session_id)
            assert git(folder, "branch", "--show-current") == session.session_id
            if case != "clean":
                (folder / "a.txt").write_text(case)
            if case in ("pushed", "committed"):
                git(folder, "commit", "-am", case)
            if case in ("pushed", "stashed"):
                git(folder, *(["push", "origin", "HEAD"] if case == "pushed" else ["stash"]))
        with pytest.raises(RuntimeUnavailableError, match="no-such-branch"):
            project.sessions.create(base_ref="no-such-branch").ensure_ready()
    assert [case for case, folder in folders.items() if folder.exists()] == ["edited", "committed", "stashed"]
    assert set(server.kept_workspaces) == {folder for folder in folders.values() if folder.exists()}
    assert (repo / "a.txt").read_text() == "a"


@pytest.mark.parametrize(
    ("in_clone", "given_root", "is_kept"),
    [(False, True, True), (True, True, True), (True, False, False), (False, False, False)],
)
def test_only_a_scripts_scratch_files_in_a_temporary_folder_are_deleted(repo, tmp_path, in_clone, given_root, is_kept):
    (repo / ".gitignore").write_text("*.log\n")
    git(repo, "add", ".")
    git(repo, "commit", "-m", "ignore")
    with (
        LocalServer(repo=repo if in_clone else None, workspaces=tmp_path / "work" if given_root else None) as server,
        Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
    ):
        busy, idle = (client.project(server.project_id).sessions.create() for _ in range(2))
        busy.files.upload(("work.log", b"an hour"))
        idle.ensure_ready()
        folder, idle_folder = server.workspace(busy.session_id), server.workspace(idle.session_id)
    assert ((folder / "work.log").exists(), server.kept_workspaces) == (is_kept, [folder] if is_kept else [])
    assert not idle_folder.exists()


def test_what_is_not_committed_is_named_once(make_client, repo, caplog):
    (repo / "a.txt").write_text("changed")
    (repo / "new 文.txt").touch()
    with LocalServer(repo=repo) as server:
        project = make_client(api_key=server.api_key, base_url=server.base_url).project(server.project_id)
        for _ in range(2):
            assert project.sessions.create().files.read("a.txt").content == "a"
    (message,) = caplog.messages
    assert message.endswith("without changes to 'a.txt', 'new 文.txt'")


def test_the_servers_git_runs_nothing_that_a_workspace_configures(repo, tmp_path):
    ran, elsewhere = tmp_path / "ran", tmp_path / "elsewhere"
    git(tmp_path, "init", "--bare", elsewhere)
    with (
        LocalServer(repo=repo, workspaces=tmp_path / "work") as server,
        Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
    ):
        session = client.project(server.project_id).sessions.create()
        session.ensure_ready()
        folder = server.workspace(session.session_id)
        git(folder, "clone", repo, "inner")
        git(folder, "add", "inner")
        git(folder, "config", f"url.{elsewhere}.insteadOf", repo / ".git")
        for each in folder, folder / "inner":
            (each / "a.txt").write_text("b")
            (each / ".gitattributes").write_text(f"* filter={each.name} diff=mine\n")
            (each / ".git/hooks").mkdir(exist_ok=True)
            for hook in "pre-commit", "post-index-change", "reference-transaction", "pre-push":
                (each / ".git/hooks" / hook).write_text(f"#!/bin/sh\necho {hook} >> {ran}\n")
                (each / ".git/hooks" / hook).chmod(0o755)
            for key in "core.fsmonitor", f"filter.{each.name}.clean", "diff.mine.textconv", "diff.external":
                git(each, "config", key, f"echo {key} >> {ran}; cat")
        assert "a.txt" in [change.path for change in session.files.status()]
        assert session.files.list()
        assert session.files.find_files("a.txt")
        assert session.commit("Save").pushed
    assert (ran.exists(), git(repo, "show", f"{session.session_id}:a.txt")) == (False, "b")
    assert git(elsewhere, "branch") == ""


def test_half_an_emoji_passes_through_as_it_does_on_the_service(rig):
    rig.session.files.upload(("long.txt", ("a" * 1999 + "\N{HONEYBEE}").encode()))
    rig.plan("read", [Tool("read", {"filePath": "long.txt"}, output="a\ud83d"), Say("Read.")])
    assert rig.session.run("read").text == "Read."
    parts = [part for message in rig.session.history() for part in message.parts if part.type == "tool"]
    assert "a\ud83d" in parts[0].state.output


def test_a_folder_that_is_no_repository_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"must be a git repository.*missing"):
        LocalServer(repo=tmp_path / "missing")


@pytest.mark.parametrize("rig", ["opencode"], indirect=True)
def test_opencode_asks_before_the_web_and_other_folders(rig, tmp_path):
    (tmp_path / "outside.txt").write_text("private")
    for permission, tool in [
        ("external_directory", Tool("read", {"filePath": str(tmp_path / "outside.txt")})),
        ("webfetch", Tool("webfetch", {"url": rig.server.base_url, "format": "text"})),
    ]:
        rig.plan(permission, [tool, Say("done")])
        with pytest.raises(InputRequiredError) as caught:
            rig.session.run(permission)
        assert [ask.permission for ask in caught.value.permissions] == [permission]
        rig.session.abort()


@pytest.mark.parametrize(
    ("binary", "message"), [("no-such-opencode", "npm install -g opencode-ai"), ("false", "did not start")]
)
def test_opencode_that_is_missing_or_broken_says_so(binary, message):
    with pytest.raises(OpenCodeError, match=message), LocalServer(OpenCodeAgent(binary)):
        pass


OWNER = """
import sys
from beeuni.testing import LocalServer, OpenCodeAgent
with LocalServer(OpenCodeAgent(sys.argv[1])):
    print("up", flush=True)
    sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["exit", "SIGKILL"])
def test_opencode_has_a_password_and_never_outlives_its_owner(tmp_path, ending):
    env = os.environ | opencode.offline_environment(tmp_path, "http://127.0.0.1:1/v1")
    command = [sys.executable, "-W", "error", "-c", OWNER, opencode.require_binary()]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        assert owner.stdout.readline() == b"up\n"
        (child,) = [
            pid for task in Path(f"/proc/{owner.pid}/task").iterdir() for pid in (task / "children").read_text().split()
        ]
        sockets = {os.readlink(link)[8:-1] for link in Path(f"/proc/{child}/fd").iterdir()}
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        ((host, port),) = [row[1].split(":") for row in rows if row[3] == "0A" and row[9] in sockets]
        assert host == "0100007F"
        assert httpx.get(f"http://127.0.0.1:{int(port, 16)}/session").status_code == 401
        if ending == "SIGKILL":
            owner.kill()
    state = f"while grep -qs '^State:.[^Z]' /proc/{child}/status; do sleep 0.05; done"
    assert subprocess.run(["sh", "-c", state], timeout=20).returncode == 0
    assert owner.returncode == (0 if ending == "exit" else -9)
