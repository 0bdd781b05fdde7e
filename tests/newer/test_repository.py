"""Diffs, checkouts and commits find the repository, wherever a newer server has it, and do without one."""

import pytest

from beeuni import ApiError
from beeuni.testing import LocalServer
from support.repositories import files_in, shell


@pytest.fixture
def repo(tmp_path):
    identity = "-c user.name=Test -c user.email=test@localhost"
    shell(tmp_path, f"git init -q repo; cd repo; echo one > a.txt; git add .; git {identity} commit -qm First")
    return tmp_path / "repo"


@pytest.fixture
def server(agent, repo, tmp_path):
    with LocalServer(agent, repo=repo, workspaces=tmp_path / "workspaces") as server:
        server.values.newer_server = True
        yield server


@pytest.mark.parametrize(("declared", "folder"), [(None, "."), ("/workspace", "."), ("/workspace/app", "app")])
def test_a_checkout_goes_there_and_back_in_few_requests(project, server, repo, declared, folder):
    server.values.repo_path = declared
    session = project.sessions.create()
    session.exec("true")
    shell(repo, "echo mine >> a.txt")
    before = len(server.received())
    start = session.upload_checkout(repo)
    shell(server.workspace(session.session_id) / folder, "echo theirs >> a.txt; touch other")
    session.diff(since=start, paths=[f"/workspace/{folder}/a.txt"]).apply(repo)
    assert len(server.received()) - before == (3 if declared else 5)
    assert files_in(repo) == {"a.txt": (b"one\nmine\ntheirs\n", False)}
    assert session.checkpoint() != start


def test_with_no_repository_the_error_says_how_to_get_one_and_a_commit_keeps_attachments_out(session, repo):
    for call in session.diff, session.checkpoint:
        with pytest.raises(ApiError, match=r"workspace\.repos.*upload_checkout") as raised:
            call()
        assert raised.value.code == "NO_REPOSITORY"
    session.run("Why?", files=[("ci.txt", b"PASSWORD=example\n")])
    session.exec("touch work", check=True)
    session.commit()
    assert shell(repo, f"git ls-tree -r --name-only {session.session_id}").split() == ["a.txt", "work"]


def test_a_commit_that_misses_a_clone_below_the_workspace_says_so(project, server):
    server.values.repo_path = "/workspace/app"
    session = project.sessions.create()
    session.exec("touch app/work", check=True)
    with pytest.raises(ApiError, match="lacks the work in 'app'"):
        session.commit()
    assert [file.path for file in session.diff().files] == ["work"]
