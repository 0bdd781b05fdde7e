"""From a session's branch to a merge, on a real repository."""

import json

import pytest

from beeuni.testing import LocalServer
from beeuni.testing._server.routes import change_requests as routes
from support.repositories import shell


@pytest.fixture
def repo(tmp_path, monkeypatch):
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@localhost")
    shell(tmp_path, "git init -q -b main repo; cd repo; echo old > a.txt; git add .; git commit -qm First")
    return tmp_path / "repo"


@pytest.fixture
def server(agent, repo, tmp_path):
    with LocalServer(agent, repo=repo, workspaces=tmp_path / "workspaces") as server:
        yield server


@pytest.fixture
def pushed(session):
    session.exec("echo new > a.txt", check=True)
    session.commit()
    return session.session_id


def test_one_is_opened_read_and_merged_by_its_number(beeuni, server, pushed, repo, monkeypatch):
    assert beeuni("change-requests", "open", pushed[:8], "--title", "Renew").out == "1\n"
    assert beeuni("change-requests", "open", pushed, "--title", "Again", "--exist-ok").out == "1\n"
    second = json.loads(beeuni("change-requests", "open", pushed, "--title", "Second", "--json").out)
    assert beeuni("change-requests", "close", second["cr_id"]).out == "Closed #2.\n"
    _, row = beeuni("change-requests", "list", "--session", pushed[:8]).out.splitlines()
    assert row.split() == ["1", "open", pushed, "main", "Renew"]
    assert "-old\n+new\n" in beeuni("change-requests", "diff", "#1").out
    monkeypatch.setattr(routes, "MOST_PATCH_BYTES", 10)
    assert "too large" in beeuni("change-requests", "diff", "1", status=1).err
    assert beeuni("change-requests", "diff", "1", "--stat").out.split() == ["modified", "+1", "-1", "a.txt"]

    assert "--yes" in beeuni("change-requests", "merge", "1", stdin=b"y\n", status=2).err
    assert "#3" in beeuni("change-requests", "merge", "3", "--yes", status=4).err
    assert server.received("merge_change_request") == []
    assert json.loads(beeuni("change-requests", "merge", "1", "--yes", "--json").out)["status"] == "merged"
    assert (repo / "a.txt").read_text() == "new\n"
    listed = json.loads(beeuni("change-requests", "list", "--status", "all", "--json").out)
    assert [each["status"] for each in listed] == ["closed", "merged"]


def test_merging_asks_first(terminal, session, pushed, repo):
    session.create_change_request("Renew\x1b]0;title\x07")
    for reply, status, content in ("", 1, "old\n"), ("y", 0, "new\n"):
        tty = terminal("change-requests", "merge", "1")
        tty.reply("Merge #1 (Renew) into main? [y/N]", reply)
        assert (tty.finish(), (repo / "a.txt").read_text()) == (status, content)


def test_what_goes_wrong_names_the_command_or_the_file(beeuni, session, repo):
    session.exec("echo new > a.txt", check=True)
    opening = "change-requests", "open", session.session_id, "--title", "Renew"
    assert "`beeuni commit`" in beeuni(*opening, status=1).err
    beeuni("commit", session.session_id)
    beeuni(*opening)
    shell(repo, "echo other > a.txt; git commit -qam Other")
    assert "a.txt" in beeuni("change-requests", "merge", "1", "--yes", status=1).err
