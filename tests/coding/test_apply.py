"""`diff.apply` gives what git's own merge gives, or refuses and changes nothing."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from beeuni import ApplyError, Diff
from support.repositories import LINES, files_in, shell

NAMES = ["a", "b c", "d", "d/e", "d/f/é", "g/h"]


@pytest.fixture
def flavour():
    """Applying a diff involves no client."""
    return "sync"


def refusal(diff, checkout, **how):
    before = files_in(checkout, with_git=True)
    with pytest.raises(ApplyError, match="nothing was changed") as raised:
        diff.apply(checkout, **how)
    assert files_in(checkout, with_git=True) == before
    return raised.value


def test_it_merges_with_what_was_edited_meanwhile(session, server, workspace, checkout):
    (checkout / "new.txt").write_text(LINES)
    (checkout / "new.txt").chmod(0o600)
    start = session.upload_checkout(checkout)
    (workspace / "new.txt").write_text(LINES.replace("line 5", "theirs"))
    # So close that no patch would fit, in a file that the repository has never stored.
    (checkout / "new.txt").write_text(LINES.replace("line 7", "mine"))
    diff = Diff.from_dict(json.loads(json.dumps(session.diff(since=start).to_dict())))
    requests, git_folder = len(server.received()), files_in(checkout / ".git", with_git=True)

    assert diff.apply(checkout, check=True) == ["new.txt"]
    assert "theirs" not in (checkout / "new.txt").read_text()
    assert (diff.apply(checkout), diff.apply(checkout)) == (["new.txt"], [])

    assert (checkout / "new.txt").read_text() == LINES.replace("line 5", "theirs").replace("line 7", "mine")
    assert (checkout / "new.txt").stat().st_mode & 0o777 == 0o600
    assert (len(server.received()), files_in(checkout / ".git", with_git=True)) == (requests, git_folder)


def test_a_conflict_says_how_to_get_the_work(session, workspace, checkout):
    start = session.checkpoint()
    shell(workspace, "echo theirs | tee a.txt b.txt")
    shell(checkout, "echo mine > a.txt")
    error = refusal(session.diff(since=start), checkout)
    assert (error.code, error.paths) == ("CONFLICT", ["a.txt"])
    assert f"beeuni apply {session.session_id} --since {start}" in error.message


def test_a_diff_that_leaves_something_out_applies_only_in_part(session, workspace, checkout):
    shell(workspace, "echo theirs > a.txt; git init -q web")
    diff = session.diff()
    error = refusal(diff, checkout)
    assert (error.code, error.paths) == ("LEFT_OUT", ["web"])
    assert diff.apply(checkout, partial=True) == ["a.txt"]


def test_a_file_outside_a_sparse_checkout_is_named(session, workspace, checkout):
    shell(workspace, "echo theirs > b.txt")
    shell(checkout, "git sparse-checkout set --no-cone /a.txt")
    assert "sparse-checkout add" in refusal(session.diff(), checkout).message


@pytest.mark.parametrize("failure", [OSError("the disk is full"), KeyboardInterrupt()])
def test_a_write_that_fails_halfway_is_undone(session, workspace, checkout, monkeypatch, failure):
    shell(workspace, "echo theirs | tee a.txt z.txt; rm b.txt; mkdir -p b.txt/deep; echo new > b.txt/deep/file")
    diff, before, copy = session.diff(), files_in(checkout), shutil.copy

    def copy_but_the_last(source, target, **how):
        copy(source, target, **how)
        if target.name == "z.txt":
            raise failure

    monkeypatch.setattr(shutil, "copy", copy_but_the_last)
    with pytest.raises(type(failure)):
        diff.apply(checkout)
    assert files_in(checkout) == before


def test_line_endings_encodings_and_filters_are_the_checkouts_own(session, workspace, checkout):
    rot13 = "git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'"
    (checkout / ".gitattributes").write_text("wide working-tree-encoding=UTF-16LE -text\nsecret filter=rot -text\n")
    shell(checkout, f"{rot13}; git config core.autocrlf true; echo plain > secret; rm a.txt; git checkout a.txt")
    (checkout / "wide").write_text("é\n", "utf-16-le")
    start = session.upload_checkout(checkout)
    assert [(workspace / name).read_bytes() for name in ("a.txt", "secret")] == [b"one\ntwo\n", b"cynva\n"]
    shell(workspace, "echo three >> a.txt; echo zber >> secret")
    (workspace / "wide").write_text("é\n界\n", "utf-16-le")
    session.diff(since=start).apply(checkout)
    expected = [b"one\r\ntwo\r\nthree\r\n", b"plain\nmore\n", "é\n界\n".encode("utf-16-le")]
    assert [(checkout / name).read_bytes() for name in ("a.txt", "secret", "wide")] == expected

    # The sandbox's own filter is not run, so its file travels as it is on disk.
    shell(workspace, rot13)
    start = session.upload_checkout(checkout, overwrite=True)
    shell(workspace, "echo other > secret")
    session.diff(since=start).apply(checkout)
    assert (checkout / "secret").read_text() == "other\n"


@pytest.mark.parametrize("install", ["", "--skip-smudge"])
def test_an_lfs_file_comes_home_whole(lfs, project, repo, tmp_path, install):
    shell(repo, "git lfs track '*.png'; echo old | tee logo.png same.png; git add .; git commit -qm Logo")
    shell(tmp_path, f"git lfs install --skip-repo --force {install}; git clone -q repo mine")
    session = project.sessions.create()
    session.exec("echo changed > logo.png; git commit -qam Logo; echo new > icon.png", check=True)
    diff = session.diff()
    mine = tmp_path / "mine"
    assert diff.apply(mine) == ["icon.png", "logo.png"]
    assert [(mine / name).read_text() for name in ("logo.png", "icon.png")] == ["changed\n", "new\n"]
    shell(mine, "echo mine > logo.png")
    with pytest.raises(ApplyError, match=r"'logo\.png' conflict"):
        diff.apply(mine)


@pytest.mark.parametrize("name", ["diff_unversioned.json", "diff_version_1.json"])
def test_a_stored_diff_still_opens_and_applies(checkout, name):
    data = json.loads(Path(__file__).with_name(name).read_text("utf-8"))
    diff = Diff.from_dict(data)
    assert diff.apply(checkout, partial=True) == ["a.txt", "b.txt", "logo.png"]
    assert [(checkout / name).read_bytes() for name in ("a.txt", "logo.png")] == [b"one\ntwo\nthree\n", b"\0new"]
    assert all(new.items() >= old.items() for new, old in zip(diff.to_dict()["files"], data["files"], strict=True))
    with pytest.raises(ValueError, match="upgrade beeuni"):
        Diff.from_dict({**data, "version": 2})


def edit(rng, root, times):
    """Make some random changes to the files in a folder."""
    for _ in range(times):
        path = root / rng.choice(NAMES)
        if path.is_file() and path.resolve() == path and rng.random() < 0.8:
            lines = path.read_bytes().splitlines(keepends=True)
            at = rng.randrange(len(lines) + 1)
            lines[at : at + rng.randrange(2)] = [rng.choice([b"x\n", b"y\r\n", b"caf\xe9\n", b"", b"no end"])]
            path.write_bytes(b"".join(lines))
            if rng.random() < 0.15:
                path.chmod(path.stat().st_mode ^ 0o111)
            continue
        for taken in (*reversed(path.parents[: len(path.relative_to(root).parts) - 1]), path):
            if taken.is_symlink() or taken.is_file():
                taken.unlink()
        shutil.rmtree(path, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        kind = rng.choices(["text", "binary", "link", "gone"], [6, 1, 1, 2])[0]
        if kind == "link":
            path.symlink_to(rng.choice(["nowhere", "elsewhere"]))
        elif kind != "gone":
            path.write_bytes(LINES.encode() if kind == "text" else b"\0" + rng.randbytes(4))


def merged_by_git(folder, base, ours, theirs):
    """Return the files of git's own merge, or None if it conflicts."""
    shell(folder.parent, f"git init -q {folder.name}")
    for files, step in (base, "checkout -qb base"), (theirs, "checkout -qb theirs"), (ours, "checkout -qb ours base"):
        shell(folder, f"git {step}; git rm -qrf --ignore-unmatch .")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                (folder / name).symlink_to(content)
            else:
                (folder / name).write_bytes(content[0])
                (folder / name).chmod(0o755 if content[1] else 0o644)
        shell(folder, "git add -A; git commit -q --allow-empty -m Side")
    # A diff shows a move as a deletion and an addition, and `resolve` is the strategy that does too.
    done = subprocess.run(["git", "merge", "-s", "resolve", "--no-edit", "theirs"], cwd=folder, capture_output=True)
    return None if done.returncode else files_in(folder)


def test_the_round_trip_gives_gits_own_merge_or_changes_nothing(session, workspace, checkout, tmp_path):
    outcomes = []
    for seed in range(int(os.environ.get("BEEUNI_TEST_ROUND_TRIPS", "15"))):
        rng = random.Random(seed)
        for step in "git add -A; git commit -q --allow-empty -m Unpushed", "git add -A", "":
            edit(rng, checkout, 3)
            shell(checkout, step)
        base = files_in(checkout)
        start = session.upload_checkout(checkout, overwrite=True)
        assert files_in(workspace) == base, seed
        edit(rng, workspace, rng.randrange(1, 5))
        edit(rng, checkout, rng.randrange(4))
        ours = files_in(checkout)
        expected = merged_by_git(tmp_path / f"merge-{seed}", base, ours, files_in(workspace))
        try:
            session.diff(since=start).apply(checkout)
        except ApplyError:
            assert (files_in(checkout), expected) == (ours, None), seed
        else:
            assert files_in(checkout) == expected, seed
        outcomes.append(expected is None)
    assert set(outcomes) == {True, False}
