"""`upload_checkout` makes the workspace equal to a checkout, and loses nobody's work."""

import random
import shutil

import pytest

from beeuni import ApiError
from beeuni._core.workspace import diff
from support.repositories import ADD_SUBMODULE, SET_UP_SUBMODULES, files_in, shell, state_of

DIRTY = r"""
echo unpushed > d.txt; git add d.txt; git commit -qm Unpushed
echo staged >> a.txt; git add a.txt; echo unstaged >> a.txt; rm b.txt; chmod +x c.txt
mkdir new; printf '\0\377' > 'new/é "x"'; ln -s a.txt link; echo forced > kept.log; git add -f kept.log
echo secret > ignored.log
"""


def without(files, *names):
    assert files.keys() >= set(names)
    return {name: content for name, content in files.items() if name not in names}


@pytest.mark.parametrize("sandbox", ["", "rm -rf .git .gitignore ./*"])
def test_the_workspace_becomes_the_checkout(session, server, workspace, checkout, repo, sandbox):
    shell(workspace, sandbox)
    shell(checkout, DIRTY)
    before, requests = (files_in(checkout, with_git=True), files_in(repo, with_git=True)), len(server.received())

    start = session.upload_checkout(checkout / "new")

    assert len(server.received()) - requests == 2
    assert (files_in(checkout, with_git=True), files_in(repo, with_git=True)) == before
    assert files_in(workspace) == without(files_in(checkout), "ignored.log")
    assert state_of(workspace) == state_of(checkout)
    assert shell(workspace, "git branch --show-current; git fsck --no-dangling") == f"{session.session_id}\n"
    assert session.diff(since=start).files == []


def test_the_same_checkout_again_changes_nothing(session, workspace, checkout):
    shell(checkout, DIRTY)
    start = session.upload_checkout(checkout)
    shell(workspace, "echo work > work.txt")
    assert session.upload_checkout(checkout) == start
    assert [file.path for file in session.diff(since=start).files] == ["work.txt"]

    session.diff(since=start).apply(checkout)
    shell(checkout, "rm -r new; echo more > c.txt")
    assert session.upload_checkout(checkout) != start
    assert files_in(workspace) == without(files_in(checkout), "ignored.log")


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        ("echo work >> b.txt", "changes to 'b.txt'"),
        ("echo work > new.txt", "changes to 'new.txt'"),
        ("git commit -q --allow-empty -m Work", "commits"),
        ("rm -rf .git; echo work > new.txt", "'new.txt'"),
        ("git init -q web; echo work > web/page", "'web'"),
    ],
)
@pytest.mark.parametrize("flavour", ["sync"])
def test_it_does_not_overwrite_the_sessions_work(session, workspace, checkout, work, cause):
    shell(workspace, work)
    shell(checkout, "echo mine >> a.txt; mkdir web; echo mine > web/page")
    before = files_in(workspace), (workspace / ".git").exists()
    with pytest.raises(ApiError, match=cause) as raised:
        session.upload_checkout(checkout)
    assert raised.value.code == "WORKSPACE_CHANGED"
    assert (files_in(workspace), (workspace / ".git").exists()) == before
    session.upload_checkout(checkout, overwrite=True)
    assert files_in(workspace) == files_in(checkout)


def test_only_what_the_sandbox_lacks_is_sent(project, server, repo, checkout):
    rng = random.Random(1)
    (repo / "large").write_bytes(rng.randbytes(300_000))
    shell(repo, "git add .; git commit -qm Large")
    shell(checkout, "git pull -q")
    shell(repo, "git commit -q --allow-empty -m Ahead")
    session = project.sessions.create()
    (checkout / "untracked").write_bytes(rng.randbytes(300_000))
    session.upload_checkout(checkout)
    assert len(server.received("upload_file")) == 1
    shell(checkout, "echo more >> large")
    session.upload_checkout(checkout)
    assert len(server.received("upload_file")) == 1
    assert files_in(server.workspace(session.session_id)) == files_in(checkout)


@pytest.mark.parametrize(("mine", "commits"), [("main", 2), ("main~", 2), ("side", 4)])
@pytest.mark.parametrize("flavour", ["sync"])
def test_a_shallow_sandbox_gets_no_more_history_than_it_needs(session, workspace, repo, checkout, mine, commits):
    shell(repo, "git branch side; for n in 1 2; do echo $n > a.txt; git commit -qam $n; done")
    shell(repo, "git checkout -q side; git merge -q --no-ff --no-edit main; git checkout -q main")
    shell(workspace, f"rm -rf .git .gitignore ./*; git clone -q --depth 1 file://{repo} .")
    shell(checkout, f"git fetch -q; git reset -q --hard origin/{mine}; git commit -q --allow-empty -m Mine")
    session.upload_checkout(checkout)
    assert files_in(workspace) == files_in(checkout)
    assert int(shell(workspace, "git fsck --no-dangling; git rev-list --count HEAD")) == commits


@pytest.mark.parametrize(
    "make",
    [
        "git clone -q --depth 1 file://$PWD/repo mine",
        "git clone -q --bare repo store; git -C store worktree add -q ../mine main",
        "git init -q mine",
        "git init -q --object-format=sha256 mine; git -C mine commit -q --allow-empty -m First",
        "git clone -q repo mine; cd mine; git reset --hard @~; echo x > b.txt; git commit -qam x; ! git merge origin",
    ],
)
@pytest.mark.parametrize("flavour", ["sync"])
def test_any_kind_of_checkout_goes_there_and_back(session, workspace, repo, tmp_path, make):
    shell(workspace, "rm -rf .git .gitignore ./*")
    shell(repo, "echo second > b.txt; git commit -qam Second")
    shell(tmp_path, make)
    shell(mine := tmp_path / "mine", "echo mine > new.txt")
    start = session.upload_checkout(mine)
    assert files_in(workspace) == files_in(mine)
    shell(workspace, "git fsck --no-dangling; echo fixed | tee b.txt >> new.txt")
    assert session.diff(since=start).apply(mine) == ["b.txt", "new.txt"]
    assert files_in(workspace) == files_in(mine)


def test_sparse_checkouts_lose_no_file(project, server, repo, checkout):
    shell(repo, "mkdir one two; echo 1 | tee one/f two/f two/g; git add .; git commit -qm Folders")
    shell(checkout, "git pull -q; git sparse-checkout set --sparse-index two; echo mine >> two/f")
    session = project.sessions.create()
    session.exec("git sparse-checkout set --sparse-index one", check=True)
    start = session.upload_checkout(checkout)
    assert (server.workspace(session.session_id) / "two/f").read_text() == "1\nmine\n"
    session.exec("echo theirs >> two/f", check=True)
    assert [(file.path, file.status) for file in session.diff().files] == [("two/f", "modified")]
    session.diff(since=start).apply(checkout)
    assert (checkout / "two/f").read_text() == "1\nmine\ntheirs\n"


def test_submodules_go_too_and_a_nested_repository_is_named(project, server, repo, checkout, caplog):
    shell(repo, ADD_SUBMODULE)
    shell(checkout, f"git pull -q; {SET_UP_SUBMODULES}; echo mine >> vendor/util.py; git init -q web; touch web/page")
    session = project.sessions.create()
    start = session.upload_checkout(checkout)
    assert files_in(server.workspace(session.session_id)) == without(files_in(checkout), "web/page")
    assert "leaves out nested repositories: 'web/'" in caplog.text
    assert (session.upload_checkout(checkout), session.diff(since=start).left_out) == (start, {})
    session.exec("echo theirs >> vendor/util.py", check=True)
    assert list(session.diff(since=start).left_out) == ["vendor"]


def test_an_lfs_file_that_was_never_pushed_arrives_whole(lfs, session, workspace, checkout):
    shell(checkout, "git lfs track '*.png'; echo one > a.png; git add .; git commit -qm One; echo two > b.png")
    session.upload_checkout(checkout)
    assert files_in(workspace) == files_in(checkout)
    assert state_of(workspace) == state_of(checkout)


def test_lost_replies_change_nothing(session, server, workspace, checkout):
    shell(checkout, DIRTY)
    server.faults.drop("exec_command", after=True, skip=1)
    session.upload_checkout(checkout)
    assert state_of(workspace) == state_of(checkout)


def test_bad_input_sends_nothing(session, server, checkout, tmp_path, monkeypatch):
    before = len(server.received())
    with pytest.raises(FileNotFoundError):
        session.upload_checkout(tmp_path / "missing")
    with pytest.raises(TypeError, match="overwrite"):
        session.upload_checkout(checkout, overwrite="no")
    monkeypatch.setattr(diff, "MOST_BYTES", 10)
    (checkout / "dump").write_bytes(bytes(11))
    with pytest.raises(ValueError, match="largest is 'dump'"):
        session.upload_checkout(checkout)
    shutil.rmtree(checkout / ".git")
    with pytest.raises(ValueError, match="no git checkout"):
        session.upload_checkout(checkout)
    assert len(server.received()) == before
