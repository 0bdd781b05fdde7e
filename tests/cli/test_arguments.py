"""What `run` makes of its words and options."""

import json

import pytest

from beeuni.cli._app import app
from beeuni.cli._strays import TAKE_NO_VALUE


@pytest.fixture(autouse=True)
def logs(tmp_path):
    for name in "a.log", "b.log", "c d.log":
        (tmp_path / name).write_text("FAILED\n")


@pytest.mark.parametrize(
    ("words", "files"),
    [
        (["Fix it", "--file", "a.log", "b.log"], 2),
        (["Fix", "it", "--file=a.log", "b.log", "--keep"], 2),
        (["--file", "a.log", "b.log", "Fix it"], 2),
        (["--file", "a.log", "b.log"], 2),
        (["--file", "a.log", "b.log", "--", "Fix", "it"], 2),
        (["--file", "a.log", "Fix", "it"], 1),
        (["--allow", "bash", "Fix it"], 0),
        (["--file", "a.log", "b.log", "c d.log"], 3),
        (["--file", "a.log", "b.log", "c d.log", "--", "Fix it"], 3),
        (["--file", "a.log", "b.log", "--allow", "bash", "Fix it"], 2),
        (["--keep", "Fix", "it", "--file", "a.log", "c d.log"], 2),
    ],
)
def test_each_file_after_the_flag_is_attached(beeuni, words, files):
    report = json.loads(beeuni("run", "--json", *words, stdin=b"Fix it").out)
    text, *attached = report["receipt"]["request"]["parts"]
    assert (text["text"], len(attached)) == ("Fix it", files)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["run", "Go", "--file", "a.log", "missing.log"], "missing.log"),
        (["run", "--file", "a.log", "b.log", "is", "wrong"], "'b.log' belongs to --file"),
        (["run", "Go", "--allow", "bash", "edit"], "'edit' belongs to --allow"),
        (["run", "--allow", "bash", "edit", "Go"], "'edit' belongs to --allow"),
        (["run", "--allow-edit", "a.log", "b.log", "Go"], "'b.log' belongs to --allow-edit"),
        (["run", "--allow-command", "make", "test", "Fix it"], "'test' belongs to --allow-command"),
        (["run", "Go", "--name", "My", "fix"], "'fix' belongs to --name"),
        (["run", "--keep", "Go", "--file", "a.log", "missing.log"], "missing.log"),
        (["run", "--here", "Go", "--allow-command", "make", "test"], "'test' belongs to --allow-command"),
        (["run", "--timeout", "9", "Go", "--name", "My", "fix"], "'fix' belongs to --name"),
        (["run", "--name", "My", "fix", "--allow", "bash", "Fix it"], "'fix' belongs to --name"),
        (["run", "--name", "My", "fix", "--", "Go"], "'fix' belongs to --name"),
        (["files", "put", "some-id", "--exclude", "a.log", "b.log", "."], "'b.log' belongs to --exclude"),
        (["files", "get", "--json", "some-id", "src", "--exclude", "a.log", "b.log"], "'b.log' belongs to --exclude"),
        (["files", "put", "some-id", ".", "--exclude", "a.log", "b.log"], "'b.log' belongs to --exclude"),
        (["run", "Go", "--session", "some-id", "--base", "main"], "--base is for a new session"),
        (["run", "Go", "--variant", ""], "variant"),
    ],
)
def test_what_could_be_meant_in_two_ways_sends_nothing(beeuni, server, words, named):
    assert named in beeuni(*words, status=2).err
    assert server.received() == []


def test_every_flag_is_known_to_take_no_value():
    commands = app["run"], app["files"]["get"], app["files"]["put"]
    arguments = [argument for command in commands for argument in command.assemble_argument_collection()]
    assert {argument.name for argument in arguments if argument.hint is bool} == TAKE_NO_VALUE - {"-", "--"}


def test_a_session_is_named_from_its_first_prompt_unless_a_name_is_given(beeuni, project):
    beeuni("run", f"\n Fix\tthe {'very ' * 20}long bug\nThe log follows.")
    [info] = project.sessions.list()
    assert info.name == f"Fix the {'very ' * 9}very..."
    beeuni("run", "More", "--session", info.session_id[:6])
    assert [each.name for each in project.sessions.list()] == [info.name]
    beeuni("run", "More", "--session", info.session_id, "--name", "Renamed")
    beeuni("run", "Go", "--name", "Named")
    assert {each.name for each in project.sessions.list()} == {"Renamed", "Named"}


def test_the_base_and_the_variant_reach_the_server(beeuni, server):
    beeuni("run", "Go", "--base", "release", "--variant", "high")
    assert server.received("create_session")[0].json["base_ref"] == "release"
    assert server.received("create_prompt")[0].json["overrides"]["variant"] == "high"


def test_a_local_opencode_says_that_it_is_no_sandbox(beeuni, agent, monkeypatch):
    monkeypatch.setattr("beeuni.testing.OpenCodeAgent", lambda ask_edits: agent)
    assert "no sandbox" in beeuni("run", "--local", "--agent", "opencode", "Go").err
    assert "no sandbox" not in beeuni("run", "--local", "Go").err
