import os
import shutil
from pathlib import Path

import contract
import pytest

from beeuni.testing import LocalServer
from beeuni.testing._git import git


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """The project's repository, with `main` checked out."""
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@localhost")
    repo = tmp_path / "repo"
    git(tmp_path, "init", "--quiet", "--initial-branch=main", "repo")
    for name, text in {"a.txt": "one\ntwo\n", "b.txt": "b\n", "c.txt": "c\n", ".gitignore": "*.log\n"}.items():
        (repo / name).write_text(text)
    git(repo, "add", "--all")
    git(repo, "commit", "--quiet", "--message=First")
    return repo


@pytest.fixture
def server(agent, repo, tmp_path):
    with (
        contract.enforcing() as record,
        LocalServer(agent, repo=repo, workspaces=tmp_path / "workspaces", on_exchange=record) as server,
    ):
        yield server


@pytest.fixture
def workspace(session, tmp_path):
    """The session's folder on this machine."""
    session.ensure_ready()
    return tmp_path / "workspaces" / session.session_id


@pytest.fixture
def checkout(repo, tmp_path):
    """The user's own clone of the project."""
    git(tmp_path, "clone", "--quiet", "repo", "checkout")
    return tmp_path / "checkout"


@pytest.fixture
def lfs(tmp_path, monkeypatch):
    """Sets up Git LFS for every repository. Name it before `repo`."""
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{Path(__file__).parents[2] / '.tools/lfs/bin'}")
    if not shutil.which("git-lfs"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("git-lfs is missing; `make test` installs it")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    git(tmp_path, "lfs", "install", "--skip-repo")
