import subprocess
import sys

import pytest

from beeuni.cli import main


@pytest.mark.parametrize("name", ["BEEUNI_API_URL", "BEEUNI_API_KEY", "BEEUNI_PROJECT_ID"])
def test_a_missing_setting_is_named(beeuni, monkeypatch, name):
    monkeypatch.delenv(name)
    assert name in beeuni("run", "Go", status=2).err


@pytest.mark.parametrize(
    ("reply", "status", "fix"),
    [
        (400, 1, "400"),
        (401, 3, "BEEUNI_API_KEY"),
        (402, 6, "billing"),
        (404, 4, "check the id"),
        (429, 6, "later"),
        (500, 5, "later"),
    ],
)
def test_each_kind_of_failure_has_a_status_and_a_fix(beeuni, server, reply, status, fix):
    server.faults.fail("get_project", reply, times=None)
    [line] = beeuni("doctor", status=status).err.splitlines()
    assert fix in line
    assert server.api_key not in line


def test_a_server_that_does_not_answer(beeuni, server):
    server.faults.drop("get_project", times=None)
    assert "BEEUNI_API_URL" in beeuni("doctor", status=5).err


@pytest.mark.parametrize(("module", "extra"), [("cyclopts", "cli"), ("uvicorn", "testing")])
def test_a_missing_extra_says_what_to_install(monkeypatch, capsys, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(sys, "argv", ["beeuni", "serve"])
    monkeypatch.setattr("beeuni.cli._app.prepare_process", lambda: None)
    with pytest.raises(SystemExit, match="2"):
        main()
    assert f"pip install '.[{extra}]'" in capsys.readouterr().err


def test_closed_streams_are_no_error():
    assert subprocess.run(["sh", "-c", '"$0" -m beeuni run Go <&- >&- 2>&-', sys.executable]).returncode == 0


def test_a_base_that_does_not_exist_is_not_worth_trying_again(beeuni):
    subprocess.check_call(["git", "init"])
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    subprocess.check_call(["git", *author, "commit", "--allow-empty", "-m", "First"])
    line = beeuni("run", "Go", "--local", "--repo", ".", "--base", "mian", status=5).err.splitlines()[-1]
    assert ("mian" in line, "try again" in line) == (True, False)
