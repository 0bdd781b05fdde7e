"""`session.diff` is right if `git apply` turns the base into the workspace."""

import random

import pytest

from beeuni import ApiError
from beeuni.testing import LocalServer
from beeuni.testing._git import git


def summary(diff):
    return {file.path: (file.status, file.additions, file.deletions) for file in diff.files}


def tree_of(folder):
    git(folder, "add", "--all")
    return git(folder, "write-tree")


def test_the_patch_rebuilds_every_kind_of_change(session, workspace, repo, tmp_path):
    session.exec("echo three >> a.txt; git commit -qam Second; rm b.txt c.txt; ln -s a.txt c.txt", check=True)
    odd = 'new/a "b"\té\n.txt'
    files = {
        odd: b"x\ndiff --git a/x b/x\nno newline",
        "binary": random.Random(1).randbytes(2_200_000),
        "crlf": b"a\r\nb\r\n",
        "empty": b"",
        "latin1": "café\n".encode("latin-1"),
        "late_nul": b"a" * 9000 + b"\n\0\n",
        "ignored.log": b"x",
    }
    (workspace / "new").mkdir()
    for name, content in files.items():
        (workspace / name).write_bytes(content)
    (workspace / "crlf").chmod(0o755)
    before = {path: path.read_bytes() for path in workspace.rglob("*") if path.is_file()}

    diff = session.diff()

    assert {path: path.read_bytes() for path in workspace.rglob("*") if path.is_file()} == before
    added = {odd: 3, "binary": 0, "crlf": 2, "empty": 0, "latin1": 1, "late_nul": 2}
    changed = {"a.txt": ("modified", 1, 0), "b.txt": ("deleted", 0, 1), "c.txt": ("modified", 1, 1)}
    assert summary(diff) == changed | {name: ("added", lines, 0) for name, lines in added.items()}
    assert diff.files[0].patch.endswith(" two\n+three\n")
    (tmp_path / "patch").write_bytes(diff.patch.encode())
    git(repo, "apply", str(tmp_path / "patch"))
    assert tree_of(repo) == tree_of(workspace)


def test_uncommitted_leaves_out_the_commits(session, client):
    assert (session.diff().files, session.diff().patch) == ([], "")
    session.exec("echo x > committed")
    session.commit()
    session.exec("echo x > staged; git add staged")
    assert list(summary(session.diff(uncommitted=True))) == ["staged"]
    assert list(summary(client.session(session.project_id, session.session_id).diff())) == ["committed", "staged"]


@pytest.mark.parametrize("base", ["release", "v1", None])
def test_it_compares_with_the_sessions_own_base(project, repo, base):
    git(repo, "switch", "--quiet", "--create", "release")
    git(repo, "rm", "--quiet", "b.txt")
    git(repo, "commit", "--quiet", "--message=Release")
    git(repo, "tag", "v1")
    # A checkout in CI is on no branch.
    git(repo, "switch", "--quiet", *(["main"] if base else ["--detach"]))
    if not base:
        git(repo, "commit", "--quiet", "--allow-empty", "--message=Detached")
    session = project.sessions.create(base_ref=base)
    session.exec("echo x > new; git add new; git commit -qm New", check=True)
    assert summary(session.diff()) == {"new": ("added", 1, 0)}


def test_no_command_in_the_repositorys_settings_runs(session, workspace, tmp_path):
    trap = f"touch {tmp_path}/ran"
    for key in "core.fsmonitor", "filter.x=y.clean", "diff.external", "diff.x.textconv":
        git(workspace, "config", key, trap)
    git(workspace, "config", "diff.noprefix", "true")
    (hook := workspace / ".git/hooks/post-index-change").write_text(f"#!/bin/sh\n{trap}\n")
    hook.chmod(0o755)
    (workspace / ".gitattributes").write_text("* filter=x=y diff=x\n")
    assert session.diff().patch.startswith("diff --git a/.gitattributes b/.gitattributes\n")
    assert not (tmp_path / "ran").exists()


def test_no_merge_base_is_an_error(session):
    session.exec("git checkout -q --orphan other && git commit -qm Unrelated", check=True)
    with pytest.raises(ApiError) as raised:
        session.diff()
    assert raised.value.code == "NO_MERGE_BASE"


def test_a_folder_inside_another_repository_has_no_diff(make_client, repo):
    with LocalServer(workspaces=repo / "inner") as server:
        session = (
            make_client(api_key=server.api_key, base_url=server.base_url).project(server.project_id).sessions.create()
        )
        with pytest.raises(ApiError) as raised:
            session.diff()
        assert (raised.value.code, session.files.list()) == ("NO_REPOSITORY", [])
        session.exec("git init -q; echo x > first")
        assert list(summary(session.diff(uncommitted=True))) == ["first"]
