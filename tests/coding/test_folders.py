"""Whole folders go to a sandbox and back, and nothing lands outside the target."""

import io
import os
import random
import shutil
import socket
import tarfile

import pytest

from beeuni import ApiError, ExecError, NotFoundError
from beeuni._core.workspace import folders, scratch
from beeuni._disk import archive, ignore
from beeuni.testing._git import git


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


def contents(root):
    def content(path):
        if path.is_symlink():
            return os.readlink(path)
        return path.is_dir() or (path.read_bytes(), os.access(path, os.X_OK))

    return {path.relative_to(root).as_posix(): content(path) for path in root.rglob("*")}


@pytest.mark.parametrize("most_compressed", [0, 2**25])
def test_a_tree_goes_there_and_back_in_few_requests(session, server, workspace, tmp_path, monkeypatch, most_compressed):
    monkeypatch.setattr(folders, "MOST_COMPRESSED_BYTES", most_compressed)
    names = [*(f"many/{number}" for number in range(200)), "-rf", "a b/$(é)\n'*", ".hidden", "long/" + "n" * 200, "run"]
    local = make(tmp_path / "local", {name: name for name in names})
    (local / "empty").mkdir()
    (local / "run").chmod(0o755)
    (local / "many/link").symlink_to("../run")
    os.link(local / "run", local / "hard")
    before, up, down = len(server.received()), [], []

    sent = session.files.upload_dir(local, "-to/a $b", on_progress=lambda *now: up.append(now))
    back = session.files.download_dir("-to/a $b", tmp_path / "new/back", on_progress=lambda *now: down.append(now))

    assert sorted(sent) == sorted(f"/workspace/-to/a $b/{name}" for name in [*names, "many/link", "hard"])
    assert contents(local) == contents(workspace / "-to/a $b") == contents(back)
    assert len(server.received()) - before < 10
    assert (up[-1][0], down[-1][0]) == (up[-1][1], down[-1][1])
    assert not [*workspace.rglob(".beeuni*"), *tmp_path.glob(".beeuni*")]


def test_lost_replies_change_nothing(session, server, workspace, tmp_path, monkeypatch):
    for limit in "MOST_INLINE_INPUT", "MOST_INLINE_OUTPUT":
        monkeypatch.setattr(scratch, limit, 0)
    for operation in "make_folder", "upload_file", "read_file_bytes", "remove_file":
        server.faults.drop(operation, after=True)
    server.faults.drop("exec_command", after=True, skip=1)
    local = make(tmp_path / "local", {"d/a": "1"})
    session.files.upload_dir(local, "to")
    assert contents(session.files.download_dir("to", tmp_path / "back")) == contents(local)
    assert not list(workspace.rglob(".beeuni*"))


def test_git_and_what_it_ignores_stay_behind(session, repo, tmp_path):
    make(repo, {".gitignore": "\ufeff.env\r\ndist/\r\n", "dist/app": "", "dist/.env": "secret", "only/.env": ""})
    assert session.files.upload_dir(repo / "dist", "dist") == ["/workspace/dist/app"]
    assert len(session.files.upload_dir(repo, "copy")) == 4
    with pytest.raises(ValueError, match="gitignore=False"):
        session.files.upload_dir(repo / "only")
    assert session.files.upload_dir(repo / "only", gitignore=False) == ["/workspace/.env"]
    back = session.files.download_dir(".", tmp_path / "back")
    assert set(os.listdir(back)) == {".env", ".gitignore", "a.txt", "b.txt", "c.txt", "copy", "dist"}


@pytest.mark.parametrize("users_list", ["git/ignore", "named"])
def test_gits_other_lists_count_and_what_it_tracks_is_never_ignored(repo, tmp_path, monkeypatch, users_list):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(make(tmp_path, {users_list: ".env\n"})))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    if users_list == "named":
        git(repo, "config", "--global", "core.excludesFile", str(tmp_path / "named"))
    git(repo, "worktree", "add", "../tree")
    make(repo, {".git/info/exclude": "notes\nbuilt/\n"})
    tracked = ["sub/a.log", "sub/built/kept"]
    tree = make(tmp_path / "tree", dict.fromkeys([*tracked, "sub/b.log", "sub/built/new", "sub/.env", "sub/notes"], ""))
    git(tree, "add", "--force", *tracked)
    for root in tmp_path, tree, tree / "sub":
        found = [path for path in ignore.walk(root, gitignore=True) if path.is_relative_to(tree / "sub")]
        assert [path for path in found if path.is_file()] == [tree / name for name in tracked]


@pytest.mark.parametrize("in_repository", [False, True])
def test_the_same_files_are_ignored_as_by_git(tmp_path, monkeypatch, in_repository):
    rng = random.Random(1)
    patterns = [
        "*",
        "*.py",
        "a",
        "a/",
        "/a",
        "b/",
        "b/**",
        "**/x.py",
        "a/*",
        "a/b",
        "*/",
        "x.p?",
        "[ab]",
        "b/a/",
        "#a",
        "a\\",
        "[z-a]",
        "**/b/**",
        "a/**/x.py",
    ]
    root = make(
        tmp_path / "root",
        {f"{folder}{name}": "" for folder in ("", "a/", "a/b/", "b/", "b/a/") for name in ("x.py", "y")},
    )
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    home = root if in_repository else tmp_path / "elsewhere"
    git(tmp_path, "init", "--quiet", str(home))
    listing = [f"--git-dir={home}/.git", "--work-tree=.", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
    for _ in range(30 if in_repository else 150):
        rules = {
            f"{folder}.gitignore": "\n".join(
                rng.choice(["", "!"]) + each for each in rng.sample(patterns, rng.randrange(4))
            )
            for folder in ("", "a/", "b/a/")
        }
        make(root, rules)
        found = {path.relative_to(root).as_posix() for path in ignore.walk(root, gitignore=True) if path.is_file()}
        assert found == set(git(root, *listing).split()), rules


@pytest.fixture(params=["upload", "download"])
def transfer(request, session, workspace, tmp_path):
    """The source folder, the target folder, the call that copies one into the other, and its error for a taken name."""
    here, there = tmp_path / "here", workspace / "there"
    if request.param == "upload":
        return here, there, lambda **how: session.files.upload_dir(here, "there", **how), ApiError
    return there, here, lambda **how: session.files.download_dir("there", here, **how), FileExistsError


def test_a_taken_name_changes_nothing_unless_it_may_be_replaced(transfer, tmp_path):
    source, target, copy, taken = transfer
    outside = make(tmp_path / "outside", {"file": "safe"})
    make(source, {"a": "new", "d/taken": "new", "linked": "new"})
    make(target, {"d/taken": "old", "d/kept": "old"})
    (target / "linked").symlink_to(outside / "file")
    before = contents(target)
    with pytest.raises(taken, match="overwrite=True"):
        copy()
    assert contents(target) == before
    copy(overwrite=True)
    assert contents(target) == contents(source) | {"d/kept": (b"old", False)}

    shutil.rmtree(target / "d")
    (target / "d").symlink_to(outside)
    with pytest.raises(taken, match="a folder on one side"):
        copy(overwrite=True)
    assert contents(outside) == {"file": (b"safe", False)}


def test_a_private_file_that_is_replaced_stays_private(session, tmp_path):
    (private := make(tmp_path / "to", {"a.txt": "old"}) / "a.txt").chmod(0o600)
    session.files.download_dir(".", private.parent, overwrite=True)
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("one\ntwo\n", 0o600)


def test_bad_input_sends_nothing(session, server, tmp_path):
    local, before = make(tmp_path / "local", {"file": ""}), len(server.received())
    with pytest.raises(FileNotFoundError):
        session.files.upload_dir(tmp_path / "missing")
    with pytest.raises(NotADirectoryError):
        session.files.upload_dir(local / "file")
    with pytest.raises(NotADirectoryError):
        session.files.download_dir(".", local / "file/below")
    (local / "link").symlink_to("../repo")
    with pytest.raises(ValueError, match=r"link.*leads out of the folder"):
        session.files.upload_dir(local)
    (local / ".gitignore").write_text("link\n", "utf-16")
    with pytest.raises(ValueError, match="save it as UTF-8"):
        session.files.upload_dir(local)
    assert len(server.received()) == before


def test_what_the_sandbox_cannot_give_or_take(session, workspace, tmp_path):
    with pytest.raises(NotFoundError, match="no folder"):
        session.files.download_dir("a.txt", tmp_path / "to")
    local = make(tmp_path / "local", {"a": ""})
    (workspace / "out").symlink_to(local)
    for move, source in (session.files.upload_dir, local), *((session.files.download_dir, f) for f in (local, "out")):
        with pytest.raises(ApiError) as raised:
            move(source, tmp_path / "to")
        assert (raised.value.status, (tmp_path / "to").exists()) == (403, False)


def write_archive(path, members):
    with tarfile.open(path, "w:gz") as tar:
        for name, kind, target in members:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            tar.addfile(member, io.BytesIO())


def test_a_later_link_cannot_lead_an_earlier_one_out(tmp_path):
    write_archive(tmp_path / "archive", [("first", tarfile.SYMTYPE, "second/.."), ("second", tarfile.SYMTYPE, ".")])
    skipped = archive.unpack(tmp_path / "archive", tmp_path / "to", True, folders.Packing())
    # A newer tarfile rewrites such a link, and an older one leaves it to be skipped.
    assert ("first" in skipped) != (tmp_path / "to/first").is_symlink()
    assert all(path.resolve() == tmp_path.resolve() / "to" for path in (tmp_path / "to").iterdir())


@pytest.mark.parametrize(
    "members",
    [
        [("../out", tarfile.REGTYPE, "")],
        [("hard", tarfile.LNKTYPE, "../../archive")],
        [("twice", tarfile.REGTYPE, ""), ("twice", tarfile.REGTYPE, "")],
    ],
)
def test_an_unsound_archive_leaves_nothing(tmp_path, members):
    write_archive(tmp_path / "archive", members)
    with pytest.raises(ApiError, match="cannot be unpacked"):
        archive.unpack(tmp_path / "archive", tmp_path / "to", True, folders.Packing())
    assert os.listdir(tmp_path) == ["archive"]


def test_exclude_takes_patterns_as_git_does(transfer):
    source, target, copy, _ = transfer
    kept = ["keep.tmp", "src/build", "src/top", "nested/a\\n é", "-n"]
    make(source, dict.fromkeys([*kept, "a.tmp", "build/keep.tmp", "top", "nested/build/x", "nested/b.tmp"], ""))
    git(source / "nested", "init", "--quiet")
    git(source / "nested", "add", "b.tmp")
    (source / "empty").mkdir()
    (source / "build/python").symlink_to("/usr/bin/python3")
    copy(exclude=["*.tmp", "!keep.tmp", "build/", "./top"])
    assert set(contents(target)) == {*kept, "src", "nested", "empty"}
    copy(exclude="build/", overwrite=True)
    assert {"top", "build"} & set(contents(target)) == {"top"}


def test_a_bad_exclude_sends_nothing(transfer, server):
    source, _, copy, _ = transfer
    make(source, {"a": ""})
    before = len(server.received())
    for exclude in None, b"a", [1], [""], "a\nb", "a\\":
        with pytest.raises((TypeError, ValueError), match="exclude"):
            copy(exclude=exclude)
    assert len(server.received()) == before


def test_a_download_names_what_it_skips_and_brings_the_rest(session, workspace, tmp_path, monkeypatch, caplog):
    lookalikes = [".git./config", "GIT~1/config", "d/.Git /config", ".g\u200cit/config", ".git::$INDEX_ALLOCATION"]
    used = make(workspace / "used", dict.fromkeys(["report", "d/.github", *lookalikes], "x"))
    links = {"python": "/usr/bin/python3", "up": "../a.txt", "around": "../tree/report", "d/latest": used / "report"}
    for name, target in links.items():
        (used / name).symlink_to(target)
    os.mkfifo(used / "pipe")
    monkeypatch.chdir(used)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("é: socket")
    back = session.files.download_dir("used", tmp_path / "back")
    assert contents(back) == {"report": (b"x", False), "d": True, "d/.github": (b"x", False), "d/latest": "../report"}
    for name in "python", "up", "around", "pipe", "é: socket", *lookalikes:
        assert repr(name) in caplog.text


@pytest.mark.parametrize("change", ["echo more >>log", ": >log", "rm -f log later"])
@pytest.mark.parametrize("exclude", [(), "nothing"])
@pytest.mark.parametrize("flavour", ["sync"])
def test_a_download_copes_with_a_file_that_changes(session, workspace, tmp_path, monkeypatch, caplog, change, exclude):
    if "GNU" not in session.exec("tar --version").stdout:
        pytest.skip("only GNU tar can run a command in the middle of a file")
    make(workspace / "used", {"log": "line\n" * 100_000, "later": "", "report": "done"})
    hook = make(tmp_path, {"hook": f"#!/bin/sh\ncd '{workspace}/used'; {change}"}) / "hook"
    hook.chmod(0o755)
    monkeypatch.setenv("TAR_OPTIONS", f"--checkpoint=20 --checkpoint-action=exec={hook}")
    back = session.files.download_dir("used", tmp_path / "back", exclude=exclude)
    assert (back / "report").read_text() == "done"
    if change == ": >log":
        assert not (back / "log").exists()
        assert "'log' (it shrank" in caplog.text
    else:
        assert (back / "log").read_text() == "line\n" * 100_000
        assert "'log' (it changed" in caplog.text


def test_any_other_failure_of_tar_fails_the_download(session, workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("TAR_OPTIONS", "--no-such-option")
    with pytest.raises(ExecError, match="no-such-option"):
        session.files.download_dir(".", tmp_path / "back")
    assert not (tmp_path / "back").exists()


def listed(root):
    return {path.relative_to(root).as_posix() for path in ignore.walk(root, gitignore=True) if path.is_file()}


def test_git_decides_about_case_and_its_refusal_is_an_error(repo, monkeypatch):
    root = make(repo / "sub", {"DEBUG.LOG": "", "Kept": ""})
    assert listed(root) == {"DEBUG.LOG", "Kept"}
    git(repo, "config", "core.ignoreCase", "true")
    assert listed(root) == {"Kept"}
    (repo / ".git/index").write_text("damaged")
    with pytest.raises(ValueError, match=r"git cannot say.*index"):
        listed(root)


def test_outer_rules_hold_for_the_untracked_files_of_an_inner_repository(repo):
    make(repo, {".gitignore": "*.log\nout/\n"})
    inner = make(repo / "inner", dict.fromkeys(["a", "new.log", "tracked.log", "out/tracked", "out/new"], ""))
    git(inner, "init", "--quiet")
    git(inner, "add", "tracked.log", "out/tracked")
    assert {name for name in listed(repo) if "/" in name} == {"inner/a", "inner/tracked.log", "inner/out/tracked"}


def test_the_rules_hold_without_git_or_without_the_repository(repo, tmp_path, monkeypatch, caplog):
    copy = make(tmp_path / "copy", {".git": "gitdir: ../gone", ".gitignore": "*.log", "a.log": "", "a": ""})
    assert listed(copy) == {".gitignore", "a"}
    root = make(repo / "sub", {"a.log": "", "notes": "", "a": "", "../.git/info/exclude": "notes"})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert listed(root) == {"a"}
    assert "git is not installed" in caplog.text


def test_text_in_place_of_bytes_says_what_to_do(session):
    for call in lambda file: session.files.upload(file), lambda file: session.run("go", files=[file]):
        with pytest.raises(TypeError, match=r"'a.txt' must be bytes.*encode\(\)"):
            call(("a.txt", "text"))
