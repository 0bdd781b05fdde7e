import json
import os
import subprocess
import sys
import threading

import contract
import pytest

from beeuni import ApplyError, Diff, FileDiff, TurnError
from beeuni.cli._app import execute
from beeuni.testing import Gate, LocalServer
from beeuni.testing._git import git

WORK = r"""
printf 'one\nTWO  \n' > a.txt; rm b.txt; chmod +x c.txt; printf '\0\1\377' > 'src/图 1.bin'
printf 'caf\351\r\n' > latin.txt
mkdir -p new/deep; echo x > 'new/deep/$(touch hit); -n'; ln -s a.txt link; rm -r was-folder; echo now > was-folder
"""


@pytest.fixture
def repo(tmp_path, monkeypatch):
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@localhost")
    git(tmp_path, "init", "--quiet", "--initial-branch=main", "repo")
    files = {"a.txt": "one\ntwo\n", "b.txt": "b\n", "c.txt": "c\n", "src/d.txt": "d\n", "was-folder/e": "e\n"}
    for name, text in {**files, ".gitignore": "*.log\n"}.items():
        (path := tmp_path / "repo" / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
    git(tmp_path / "repo", "add", "--all")
    git(tmp_path / "repo", "commit", "--quiet", "--message=First")
    return tmp_path / "repo"


@pytest.fixture
def server(agent, repo, tmp_path):
    with (
        contract.enforcing() as record,
        LocalServer(agent, repo=repo, workspaces=tmp_path / "workspaces", on_exchange=record) as server,
    ):
        yield server


@pytest.fixture
def checkout(settings, repo, tmp_path, monkeypatch):
    git(tmp_path, "clone", "--quiet", "repo", "checkout")
    monkeypatch.chdir(tmp_path / "checkout" / "src")
    return tmp_path / "checkout"


def contents(folder, *, with_git=False):
    return {
        str(path.relative_to(folder)): (
            os.readlink(path) if path.is_symlink() else path.is_file() and (path.read_bytes(), path.stat().st_mode)
        )
        for path in folder.rglob("*")
        if with_git or ".git" not in path.parts
    }


def test_exec_passes_words_streams_and_status_through(beeuni, session):
    words = ["a b", "$(touch hit); *", "--help", "--json", "-h", "--", '["x"]', "--version", ""]
    assert beeuni("exec", session.session_id, "--", "printf", "%s|", *words).out == "".join(f"{w}|" for w in words)

    script = "bash", "-c", r'printf "$A\033[0m\t"; basename $PWD >&2; exit 42'
    done = beeuni("exec", session.session_id, "--env", "A=b=c", "--cwd", "src", "--", *script, status=42, quiet=True)
    assert (done.out, done.err) == ("b=c\x1b[0m\t", "src\n")
    done = beeuni("exec", session.session_id, "--json", "--", "false", status=1, quiet=True)
    assert json.loads(done.out) == {"exit_code": 1, "stdout": "", "stderr": "", "truncated": False}


def test_exec_passes_piped_input_on_and_all_output_back(beeuni, session):
    command = "exec", session.session_id
    assert beeuni(*command, "--", "bash", stdin=b"echo checked; exit 3", status=3, quiet=True).out == "checked\n"
    assert beeuni(*command, "--no-stdin", "--", "cat", stdin=b"the next line of a loop").out == ""
    assert beeuni(*command, "--", "seq", "400000").out.split() == [str(number) for number in range(1, 400_001)]


@pytest.mark.parametrize(
    ("flags", "early", "status", "out", "said"),
    [
        ([], b"", 0, "", "gets no input"),
        ([], b"half", 2, "", "nothing was run"),
        (["--stdin"], b"half", 0, "half", ""),
    ],
)
def test_exec_waits_for_an_open_pipe_only_if_told_to(session, monkeypatch, capsys, flags, early, status, out, said):
    monkeypatch.setattr("beeuni.cli._coding.QUIET_INPUT_SECONDS", 0.01)
    reading, writing = os.pipe()
    with open(reading) as pipe, open(writing, "wb", buffering=0) as parent:
        monkeypatch.setattr(sys, "stdin", pipe)
        parent.write(early)
        if flags:
            threading.Timer(0.3, parent.close).start()
        assert execute(["exec", session.session_id, *flags, "--", "cat"]) == status
    shown = capsys.readouterr()
    assert shown.out == out
    assert said in shown.err


def test_exec_leaves_a_shell_loop_its_file_and_tells_of_a_pipe(spawn, session, tmp_path):
    (tmp_path / "lines").write_text("one\ntwo\n")
    with open(tmp_path / "lines", "rb", buffering=0) as lines:
        lines.readline()
        assert spawn("exec", session.session_id, "--", "cat", stdin=lines).communicate()[0] == b""
        assert lines.read() == b"two\n"
    out, err = spawn("exec", session.session_id, "--", "cat", stdin=subprocess.PIPE).communicate(b"two\n")
    assert (out, b"--no-stdin" in err) == (b"two\n", True)


def test_exec_shows_output_while_the_command_runs(spawn, session):
    process = spawn("exec", session.session_id, "--", "bash", "-c", "echo early; until [ -e go ]; do sleep 0.1; done")
    assert process.stdout.readline() == b"early\n"
    session.exec("touch go")
    assert process.wait() == 0


def test_exec_says_what_went_wrong(beeuni, session):
    command = "exec", session.session_id
    assert "no command" in beeuni(*command, status=2).err
    assert "put -- before" in beeuni(*command, "ls", "-l", status=2).err
    assert "NAME=value" in beeuni(*command, "--env", "A", "--", "true", status=2).err
    assert "bash -c" in beeuni(*command, "--", "ls -l", status=127, quiet=True).err
    assert "not UTF-8" in beeuni(*command, "--", "printf", r"\377").err
    assert beeuni(*command, "--timeout", "1", "--", "bash", "-c", "echo so far; sleep 60", status=9).out == "so far\n"


def test_a_diff_is_a_patch_for_a_pipe_and_text_for_a_terminal(beeuni, terminal, session):
    assert beeuni("diff", session.session_id).out == ""
    session.exec(r"printf '\033]0;title\007\n' >> a.txt; printf '\0' > blob", check=True)
    assert beeuni("diff", session.session_id).out == session.diff().patch
    listed = beeuni("diff", session.session_id, "--stat").out
    assert listed.split() == ["modified", "+1", "-0", "a.txt", "added", "+0", "-0", "blob"]
    files = json.loads(beeuni("diff", session.session_id, "--json").out)["files"]
    assert "".join(file["patch"] for file in files) == session.diff().patch

    tty = terminal("diff", session.session_id)
    assert tty.finish() == 0
    assert rb"+\x1b]0;title\x07" in tty.screen
    assert b"(binary)" in tty.screen


def test_a_listed_name_cannot_pass_for_another(beeuni, session):
    session.exec(["touch", "a.txt\x1b]hidden\x07"], check=True)
    assert r"a.txt\x1b]hidden\x07" in beeuni("diff", session.session_id, "--stat").out


def test_commit_wakes_a_stopped_sandbox_and_stops_it_again(beeuni, session):
    session.exec("echo new > a.txt", check=True)
    session.stop()
    assert beeuni("commit", session.session_id, "-m", "Say $(new)").out.startswith("Committed; pushed")
    assert session.get().status == "stopped"
    assert session.exec("git log -1 --format=%s").stdout == "Say $(new)\n"
    assert json.loads(beeuni("commit", session.session_id, "--json").out)["committed"] is False
    assert beeuni("diff", session.session_id, "--uncommitted").out == ""


def test_abort_ends_the_turn_and_wakes_nothing(beeuni, session, agent):
    agent.script = [gate := Gate()]
    receipt = session.send("Go")
    gate.wait_until_reached()
    beeuni("abort", session.session_id)
    with pytest.raises(TurnError) as caught:
        session.wait(receipt)
    assert caught.value.code == "ABORTED"
    session.stop()
    beeuni("abort", session.session_id)
    assert session.get().status == "stopped"


def test_apply_brings_every_kind_of_change_and_leaves_the_rest(beeuni, session, server, checkout):
    session.exec(WORK, check=True)
    git(checkout, "config", "apply.whitespace", "fix")
    (checkout / "src/d.txt").write_text("mine\n")
    before, git_before = contents(checkout), contents(checkout / ".git", with_git=True)
    assert "latin.txt" in beeuni("apply", session.session_id, "--check").out
    assert contents(checkout) == before

    assert len(json.loads(beeuni("apply", session.session_id, "--json").out)["files"]) == 9
    assert contents(checkout) == contents(server.workspace(session.session_id)) | {"src/d.txt": before["src/d.txt"]}
    assert contents(checkout / ".git", with_git=True) == git_before


@pytest.mark.parametrize(
    ("work", "local", "cause"),
    [
        ("", "echo three >> a.txt", "local changes in 'a.txt'"),
        ("", "echo mine > b.txt; git add b.txt", "local changes in 'b.txt'"),
        ("", "echo mine > latin.txt", "local changes in 'latin.txt'"),
        ("echo a > x.log; git add -f x.log", "echo mine > x.log", "local changes in 'x.log'"),
        ("", "git update-index --skip-worktree c.txt; echo mine >> c.txt", "local changes in 'c.txt'"),
        ("", "git rm -q --cached c.txt; git commit -qm Mine; echo c.txt >> .gitignore", "local changes in 'c.txt'"),
        ("", "echo other > a.txt; git commit -qam Other", "local changes in 'a.txt' conflict"),
        ("", "mkdir ../outside; ln -s ../outside new", "'new' of yours is in the way"),
        ("git clone -q . nested", "", "nested repository"),
        ("", "echo mine > new", "new"),
        ("", "echo mine > was-folder/mine.log", "was-folder"),
    ],
)
def test_apply_changes_nothing_unless_it_can_change_all(beeuni, session, checkout, work, local, cause):
    session.exec(WORK + work, check=True)
    subprocess.run(local, shell=True, cwd=checkout, check=True)
    before = contents(checkout)
    error = beeuni("apply", session.session_id, status=1).err
    assert cause in error
    assert "nothing was changed" in error
    assert contents(checkout) == before
    assert not any(checkout.parent.glob("outside/*"))


@pytest.mark.parametrize("path", ["../out", ".git/hooks/pre-commit", "src/.GIT/config", "store/hooks/pre-commit"])
def test_a_patch_from_a_sandbox_with_a_false_git_stays_in_the_checkout(checkout, path):
    git(checkout, "init", "--quiet", "--separate-git-dir=store")
    before = contents(checkout.parent, with_git=True)
    patch = f"diff --git a/{path} b/{path}\nnew file mode 100755\n--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+x\n"
    with pytest.raises(ApplyError, match="nothing was changed"):
        Diff([FileDiff(path, "added", 1, 0, patch)]).apply()
    assert contents(checkout.parent, with_git=True) == before


@pytest.mark.parametrize(
    ("source", "listed", "cause"),
    [
        ("a.txt", ["moved", "a.txt"], "local changes in 'a.txt'"),
        ("b.txt", ["moved"], "b.txt: does not exist"),
        ("mine.log", ["moved", "mine.log"], "local changes in 'mine.log'"),
    ],
)
def test_nor_can_it_take_a_file_away_by_a_rename(checkout, source, listed, cause):
    for name in "a.txt", "mine.log":
        (checkout / name).write_text("mine\n")
    before = contents(checkout)
    patch = f"diff --git a/{source} b/moved\nsimilarity index 100%\nrename from {source}\nrename to moved\n"
    with pytest.raises(ApplyError, match=cause):
        Diff([FileDiff(name, "added", 0, 0, patch * (name == "moved")) for name in listed]).apply()
    assert contents(checkout) == before


def test_nor_can_it_write_a_file_that_it_does_not_list(checkout):
    before = contents(checkout)
    patch = "diff --git a/other b/other\nnew file mode 100644\n--- /dev/null\n+++ b/other\n@@ -0,0 +1 @@\n+x\n"
    with pytest.raises(ApplyError, match="does not list: 'other'"):
        Diff([FileDiff("listed", "added", 1, 0, patch)]).apply()
    assert contents(checkout) == before


def test_apply_outside_a_checkout_wakes_nothing(beeuni, server):
    assert "git checkout" in beeuni("apply", "any", status=2).err
    assert server.received() == []
