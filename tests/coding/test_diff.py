"""`session.diff` is right if `git apply` turns the base into the workspace."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from beeuni import ApiError, Diff, NotFoundError
from beeuni._core.workspace import diff as rules
from beeuni.testing import LocalServer
from beeuni.testing._git import git
from support.repositories import ADD_SUBMODULE, SET_UP_SUBMODULES, shell, state_of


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


def test_a_checkpoint_outlasts_a_stop_and_pruning_and_moves_nothing(session, server, workspace):
    shell(workspace, "echo early | tee early.txt staged.txt; git add staged.txt")
    before = state_of(workspace), shell(workspace, "git log --all --oneline; git branch")
    start = session.checkpoint()
    assert (state_of(workspace), shell(workspace, "git log --all --oneline; git branch")) == before
    assert (session.checkpoint(), bool(re.fullmatch("cp1_[0-9a-f]{40}", start))) == (start, True)
    session.stop()
    session.exec("echo late >> early.txt; rm b.txt; git add -A; git commit -qm Late; git gc -q --prune=now", check=True)
    requests = len(server.received())
    assert summary(session.diff(since=f" {start}\r\n")) == {"b.txt": ("deleted", 0, 1), "early.txt": ("modified", 1, 0)}
    assert len(server.received()) == requests + 1


def test_a_stored_checkpoint_of_version_1_still_opens(session, workspace):
    make = r"""
    odd=$(printf 'repository\0web\0x\0' | git hash-object -w --stdin)
    tree=$(printf '040000 tree %s\twork\n100644 blob %s\todd\n' $(git rev-parse HEAD:) $odd | git mktree)
    git update-ref refs/beeuni/checkpoints/$tree $tree; rm b.txt; printf cp1_$tree
    """
    diff = session.diff(since=shell(workspace, make))
    assert (list(summary(diff)), list(diff.left_out)) == (["b.txt"], ["web"])


def test_a_file_that_git_stops_seeing_is_not_deleted(session, workspace):
    shell(workspace, "mkdir web; echo 1 | tee notes web/page")
    start = session.checkpoint()
    shell(workspace, "echo notes >> .gitignore; echo 2 >> notes; git init -q web")
    diff = session.diff(since=start)
    assert summary(diff) == {".gitignore": ("modified", 1, 0), "notes": ("modified", 1, 0)}
    assert list(diff.left_out) == ["web"]


def test_paths_choose_files_folders_and_patterns(session, workspace):
    shell(workspace, "mkdir -p src/deep; touch src/deep/x.py y.py ':!odd'; echo x > a.txt; git init -q web")
    for paths, files, left_out in [
        (["src/", Path("/workspace/a.txt")], ["a.txt", "src/deep/x.py"], []),
        ("*.py", ["src/deep/x.py", "y.py"], ["web"]),
        ([":!odd", "web/page"], [":!odd"], ["web"]),
        (["."], [":!odd", "a.txt", "src/deep/x.py", "y.py"], ["web"]),
        (["missing"], [], []),
    ]:
        diff = session.diff(paths=paths)
        assert (list(summary(diff)), list(diff.left_out)) == (files, left_out)


def test_bad_arguments_send_nothing_and_an_unknown_checkpoint_is_named(session, server):
    before, unknown = len(server.received()), "cp1_" + "0" * 40
    for name, values in {"since": ["HEAD", "", 1, "cp2_00"], "paths": [[], ["../x"], [""], b"a", 1]}.items():
        for value in values:
            with pytest.raises((ValueError, TypeError), match=name):
                session.diff(**{name: value})
    with pytest.raises(ValueError, match="one of them"):
        session.diff(since=unknown, uncommitted=True)
    assert len(server.received()) == before
    with pytest.raises(NotFoundError) as raised:
        session.diff(since=unknown)
    assert raised.value.code == "NO_CHECKPOINT"


@pytest.mark.parametrize(
    ("work", "path", "reason"),
    [
        (f"{SET_UP_SUBMODULES}; echo 2 > vendor/util.py", "vendor", "submodule"),
        (f"{SET_UP_SUBMODULES}; git -C vendor commit -q --allow-empty -m Two", "vendor", "submodule"),
        ("echo new > vendor/new.py", "vendor", "submodule"),
        ("git init -q web; touch web/page", "web", "nested repository"),
        ("git worktree add -q tree", "tree", "nested repository"),
        ("rm b.txt; mkfifo b.txt", "b.txt", "cannot store"),
        ("echo 'wide working-tree-encoding=UTF-16' > .git/info/attributes; echo x > wide", "wide", "BOM"),
        ("touch GIT~1", "GIT~1", "cannot store"),
        (r"ln -s $'caf\351' link", "link", "not UTF-8"),
    ],
)
@pytest.mark.parametrize("flavour", ["sync"])
def test_an_odd_path_is_named_and_fails_nothing(project, repo, caplog, work, path, reason):
    shell(repo, ADD_SUBMODULE)
    session = project.sessions.create()
    start = session.checkpoint()
    session.exec(f"set -e; {work}; echo x | tee a.txt z.txt", check=True)
    for diff in session.diff(), session.diff(since=start):
        assert (list(summary(diff)), list(diff.left_out)) == (["a.txt", "z.txt"], [path])
        assert reason in diff.left_out[path]
    assert f"leaves out {path!r}" in caplog.text
    assert session.diff(since=session.checkpoint()) == Diff([])


@pytest.mark.skipif(os.geteuid() == 0 and not shutil.which("setpriv"), reason="root reads everything")
def test_what_cannot_be_read_is_named(session, workspace, tmp_path, monkeypatch):
    if os.geteuid() == 0:
        (bash := tmp_path / "bash").write_text(
            f'#!/bin/sh\nexec setpriv --bounding-set=-dac_override,-dac_read_search {shutil.which("bash")} "$@"\n'
        )
        bash.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    shell(workspace, "mkdir data; touch data/f; echo x | tee a.txt b.txt key; chmod 0 b.txt key data")
    diff = session.diff()
    shell(workspace, "chmod 700 data")
    assert list(summary(diff)) == ["a.txt"]
    assert diff.left_out == dict.fromkeys(["b.txt", "data", "key"], "it cannot be read")


def test_edits_that_git_was_told_to_overlook_count(session, workspace):
    shell(workspace, "git update-index --assume-unchanged a.txt; git update-index --skip-worktree b.txt c.txt")
    shell(workspace, "echo x | tee a.txt b.txt; rm c.txt")
    assert list(summary(session.diff())) == ["a.txt", "b.txt"]


def test_text_in_another_encoding_always_has_a_printable_patch(session, workspace):
    shell(workspace, "ln -s a.txt 'was[link]'; echo '*.c text diff' > .gitattributes; git add .; git commit -qm Link")
    shell(workspace, r"rm 'was[link]'; printf 'caf\351\n' | tee main.c 'was[link]' >/dev/null")
    diff = session.diff(uncommitted=True)
    assert (diff.patch.isascii(), list(summary(diff))) == (True, ["main.c", "was[link]"])


@pytest.mark.parametrize("then", ["", "git add large; git commit -qm Large"])
def test_too_much_is_refused_unless_it_is_left_aside_or_was_there_before(session, workspace, monkeypatch, then):
    monkeypatch.setattr(rules, "MOST_BYTES", 1000)
    shell(workspace, f"head -c 1001 /dev/zero > large; echo x > a.txt; {then}")
    with pytest.raises(ApiError) as raised:
        session.diff()
    assert raised.value.code == "DIFF_TOO_LARGE"
    assert list(summary(session.diff(paths=["a.txt"]))) == ["a.txt"]
    assert session.diff(since=session.checkpoint()).files == []
