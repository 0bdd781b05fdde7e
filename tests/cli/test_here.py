"""`--here` goes from a dirty checkout to the fix."""

import json
import re
import shlex

import pytest

from beeuni.testing import Fail, LocalServer, Say
from support.repositories import LINES, files_in, shell

READY = "\x1b[?2004h"


@pytest.fixture(autouse=True)
def checkout(settings, tmp_path, monkeypatch):
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@localhost")
    shell(tmp_path, "git init -q checkout; cd checkout; touch a.txt; git add .; git commit -qm First")
    (tmp_path / "checkout/a.txt").write_text(LINES)
    monkeypatch.chdir(tmp_path / "checkout")
    return tmp_path / "checkout"


@pytest.fixture(autouse=True)
def prompts_are_scripts(agent, checkout):
    """The agent runs each prompt in its workspace. `$mine` is the user's checkout."""

    def script(prompt):
        shell(prompt.workspace, f"mine={shlex.quote(str(checkout))}; {prompt.text}")
        return [Fail(status=400) if "# fail" in prompt.text else Say("Done.")]

    agent.script = script


@pytest.fixture
def local(agent, monkeypatch, tmp_path):
    """Has `--local` start that agent."""

    def start(chosen, **options):
        return LocalServer(agent, **options, workspaces=tmp_path / "local")

    monkeypatch.setattr("beeuni.testing.LocalServer", start)


def test_it_boots_once_and_merges_the_fix(beeuni, server, checkout, status_of):
    report = json.loads(beeuni("run", "--here", "--json", "echo last >> a.txt; sed -i.x 1d $mine/a.txt").out)
    assert (report["text"], report["applied"]) == ("Done.", ["a.txt"])
    assert (checkout / "a.txt").read_text() == LINES.removeprefix("line 0\n") + "last\n"
    assert (len(server.received("stop_session")), status_of(report["session_id"])) == (1, "stopped")
    assert server.received("commit_session") == []


@pytest.mark.parametrize(("then", "status"), [("echo mine >> $mine/a.txt", 1), ("# fail", 7)])
def test_work_that_is_not_applied_comes_by_the_command_that_is_printed(beeuni, checkout, then, status):
    said = beeuni("run", "--here", f"echo last >> a.txt; {then}", status=status).err
    assert "last" not in (checkout / "a.txt").read_text()
    (checkout / "a.txt").write_text(LINES)
    beeuni(*re.search(r"`beeuni (apply \S+ --since \w+)`", said)[1].split())
    assert (checkout / "a.txt").read_text() == LINES + "last\n"


def test_uncommitted_work_that_the_agent_discards_comes_back_by_the_command_that_is_printed(beeuni, checkout):
    (checkout / "new.bin").write_bytes(b"\0only here")
    before = files_in(checkout)
    said = beeuni("run", "--here", "git stash -qu; echo fix > b.txt").err
    assert not (checkout / "new.bin").exists()
    shell(checkout, re.search(r"to undo: `(.*)`", said)[1])
    assert files_in(checkout) == before


def test_what_is_left_out_needs_partial(beeuni, checkout):
    said = beeuni("run", "--here", "echo last >> a.txt; git init -q web", status=1).err
    assert "--partial" in said
    arguments = re.search(r"`beeuni (apply \S+ --since \w+)`", said)[1].split()
    assert list(json.loads(beeuni(*arguments, "--partial", "--json").out)["left_out"]) == ["web"]
    assert (checkout / "a.txt").read_text() == LINES + "last\n"


def test_a_local_server_starts_from_the_checkout(beeuni, local, checkout, caplog):
    before = files_in(checkout / ".git", with_git=True)
    done = beeuni("run", "--here", "--local", "echo last >> a.txt")
    assert (done.out, (checkout / "a.txt").read_text()) == ("Done.", LINES + "last\n")
    assert files_in(checkout / ".git", with_git=True) == before
    assert "without changes to" not in caplog.text


def test_a_local_refusal_saves_the_changes(beeuni, local, checkout, monkeypatch):
    (checkout / "sub").mkdir()
    monkeypatch.chdir("sub")
    said = beeuni("run", "--here", "--local", "echo theirs >> a.txt; echo mine >> $mine/a.txt", status=1).err
    assert "beeuni apply" not in said
    (checkout / "a.txt").write_text(LINES)
    shell(checkout / "sub", re.search(r"`(git .*)`", said)[1])
    assert (checkout / "a.txt").read_text() == LINES + "theirs\n"


def test_outside_a_checkout_nothing_boots(beeuni, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "git checkout" in beeuni("run", "--here", "Fix it", status=2).err
    assert server.received() == []


def test_a_chat_applies_each_turn_and_sees_the_edits_between_them(terminal, checkout):
    tty = terminal("chat", "--here")
    for prompt, mine in ("echo one > new.txt", "edited\n"), ("cat new.txt new.txt > twice.txt", None):
        tty.next(READY)
        tty.press(f"{prompt}\r")
        tty.next("[here] changed")
        if mine:
            assert (checkout / "new.txt").read_text() == "one\n"
            (checkout / "new.txt").write_text(mine)
    tty.next(READY)
    tty.press("\x04")
    assert tty.finish() == 0
    assert (checkout / "twice.txt").read_text() == "edited\nedited\n"
    assert b"not applied" not in tty.screen


def test_a_chat_keeps_what_changed_in_the_session_between_turns(terminal, server, checkout):
    tty = terminal("chat", "--here")
    tty.next(READY)
    tty.press("echo one > new.txt\r")
    tty.next("[here] changed")
    session_id = re.search(rb"\[session\] ([\w-]+)", tty.screen)[1].decode()
    (server.workspace(session_id) / "report.txt").write_text("from a background job\n")
    tty.next(READY)
    tty.press("echo two >> new.txt\r")
    tty.next("[here] changed new.txt")
    assert (checkout / "report.txt").read_text() == "from a background job\n"
    assert (checkout / "new.txt").read_text() == "one\ntwo\n"
