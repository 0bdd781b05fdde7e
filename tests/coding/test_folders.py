"""Whole folders go to a sandbox and back, and nothing lands outside the target."""

import io
import os
import random
import shutil
import tarfile

import pytest

from beeuni import ApiError, NotFoundError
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


def test_the_same_files_are_ignored_as_by_git(tmp_path):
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
        tmp_path, {f"{folder}{name}": "" for folder in ("", "a/", "a/b/", "b/", "b/a/") for name in ("x.py", "y")}
    )
    git(root, "init", "--quiet")
    for _ in range(150):
        rules = {
            f"{folder}.gitignore": "\n".join(
                rng.choice(["", "!"]) + each for each in rng.sample(patterns, rng.randrange(4))
            )
            for folder in ("", "a/", "b/a/")
        }
        make(root, rules)
        found = {path.relative_to(root).as_posix() for path in ignore.walk(root, gitignore=True) if path.is_file()}
        assert found == set(git(root, "ls-files", "--others", "--exclude-per-directory=.gitignore").split()), rules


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
    (workspace / "link").symlink_to("../..")
    with pytest.raises(ApiError, match="link"):
        session.files.download_dir(".", tmp_path / "to")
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
    link = archive.tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, "a/.."
    if archive.tarfile.data_filter(link, tmp_path).linkname == ".":  # a newer tarfile rewrites such a link
        archive.unpack(tmp_path / "archive", tmp_path / "to", overwrite=True)
        assert (tmp_path / "to/first").resolve() == tmp_path.resolve() / "to"
    else:
        with pytest.raises(ApiError, match="cannot be unpacked"):
            archive.unpack(tmp_path / "archive", tmp_path / "to", overwrite=True)
        assert os.listdir(tmp_path) == ["archive"]


@pytest.mark.parametrize(
    "members",
    [
        [("../out", tarfile.REGTYPE, "")],
        [("link", tarfile.SYMTYPE, "/")],
        [("hard", tarfile.LNKTYPE, "../../archive")],
        [("twice", tarfile.REGTYPE, ""), ("twice", tarfile.REGTYPE, "")],
        [("pipe", tarfile.FIFOTYPE, "")],
    ],
)
def test_an_unsound_archive_leaves_nothing(tmp_path, members):
    write_archive(tmp_path / "archive", members)
    with pytest.raises(ApiError, match="cannot be unpacked"):
        archive.unpack(tmp_path / "archive", tmp_path / "to", overwrite=True)
    assert os.listdir(tmp_path) == ["archive"]
