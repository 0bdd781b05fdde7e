import json
from datetime import UTC, datetime, timedelta

import pytest

from beeuni import NotFoundError, models
from beeuni.cli._sessions import running_row
from beeuni.testing import Gate


def test_labels_and_metadata_from_creation_to_stop(beeuni):
    other = beeuni("sessions", "new", "--label", "support").out.strip()
    labels = "--label", "support", "--label", "tier:gold,2"
    meta = "--meta", "app_ticket=007=x", "--meta", "app_priority:=2"
    session_id = beeuni("sessions", "new", "--name", "[b]Ticket\x1b[2J", *labels, *meta).out.strip()

    [info] = json.loads(beeuni("sessions", "list", *labels, "--json").out)
    assert (info["session_id"], info["labels"]) == (session_id, ["support", "tier:gold,2"])
    assert info["metadata"].items() >= {"app_ticket": "007=x", "app_priority": 2}.items()
    header, *rows = beeuni("sessions", "list").out.splitlines()
    assert header.split() == ["ID", "STATUS", "UPDATED", "NAME", "LABELS"]
    assert {row.split()[0] for row in rows} == {session_id, other}
    assert len(json.loads(beeuni("sessions", "list", "--limit", "1", "--json").out)) == 1

    update = "sessions", "update", session_id, "--json"
    info = json.loads(beeuni(*update, "--label", "resolved", "--unset-meta", "app_priority").out)
    assert (info["labels"], info["metadata"]["app_ticket"]) == (["resolved"], "007=x")
    assert "app_priority" not in info["metadata"]
    assert json.loads(beeuni(*update, "--meta", "app_note=").out)["labels"] == ["resolved"]
    assert not json.loads(beeuni(*update, "--clear-labels").out).get("labels")

    beeuni("sessions", "stop", session_id)
    shown = dict(line.split(maxsplit=1) for line in beeuni("sessions", "show", session_id).out.splitlines())
    assert (shown["Name"], shown["Status"]) == ("[b]Ticket", "stopped")


@pytest.mark.parametrize(
    "arguments",
    [
        ["new", "--meta", "novalue"],
        ["new", "--meta", ":=1"],
        ["new", "--meta", "app_x:=text"],
        ["new", "--meta", "app_x:=NaN"],
        ["update", "some-id"],
        ["delete", "some-id"],
        ["delete", "a", "--yes"],
        ["stop"],
        ["stop", "--all"],
        ["stop", "--label", "one", "two"],
    ],
)
def test_what_is_malformed_or_unconfirmed_sends_nothing(beeuni, server, arguments):
    beeuni("sessions", *arguments, stdin=b"y\n", status=2)
    assert server.received() == []


def test_deleting_asks_first(terminal, session):
    for reply, status in ("", 1), ("y", 0):
        assert session.get()
        tty = terminal("sessions", "delete", session.session_id)
        tty.reply("[y/N]", reply)
        assert tty.finish() == status
    with pytest.raises(NotFoundError):
        session.get()


def test_a_script_deletes_with_yes(beeuni, session):
    beeuni("sessions", "delete", session.session_id, "--yes")
    beeuni("sessions", "show", session.session_id, status=4)


def test_a_prefix_costs_one_listing_and_a_whole_id_none(beeuni, server, project, session, status_of):
    other = project.sessions.create()
    beeuni("sessions", "show", session.session_id)
    assert server.received("list_sessions") == []
    beeuni("sessions", "stop", session.session_id[:8].upper(), other.session_id[:13])
    listings = [each for each in server.received("list_sessions") if "parent" not in dict(each.query)]
    assert len(listings) == 1  # a stop also asks for the session's subagents
    assert status_of(session.session_id) == status_of(other.session_id) == "stopped"
    assert "no session's id starts with" in beeuni("transcript", "0000-0", status=4).err


def test_a_prefix_of_two_sessions_is_refused(beeuni, server, project, monkeypatch):
    ids = [f"abcd{digit}000-0000-4000-8000-000000000000" for digit in "12"]
    with monkeypatch.context() as patch:
        patch.setattr("beeuni._core.ids.session_id", lambda project_id, key: key)
        for each in ids:
            project.sessions.create(idempotency_key=each)
    err = beeuni("sessions", "delete", "abcd", "--yes", status=2).err
    assert all(each in err for each in ids)
    assert server.received("delete_session") == []
    assert json.loads(beeuni("sessions", "show", "abcd2", "--json").out)["session_id"] == ids[1]


def test_what_is_billed_is_listed_and_stopped(beeuni, agent, project):
    agent.script = [gate := Gate()]
    idle, busy, off = (project.sessions.create(labels=["nightly"], name=name) for name in ("Idle", "Busy", "Off"))
    other = project.sessions.create()
    off.stop()
    busy.send("Go")
    gate.wait_until_reached()

    def running():
        header, *rows = beeuni("sessions", "list", "--running").out.splitlines()
        assert header.split()[2] == "AGE"
        return {row.split()[0] for row in rows}

    assert running() == {idle.session_id, busy.session_id, other.session_id}
    assert off.session_id in beeuni("sessions", "list", "--search", "off").out
    report = json.loads(beeuni("sessions", "stop", "--label", "nightly", "--unless-busy", "--json").out)
    assert report == {"stopped": [idle.session_id], "busy": [busy.session_id], "failed": {}}
    beeuni("sessions", "stop", "--all", "--yes")
    assert running() == set()


@pytest.mark.parametrize(("minutes", "age"), [(-3, "0m"), (59, "59m"), (61, "1h1m"), (3000, "2d2h")])
def test_an_age_is_in_its_two_largest_units(minutes, age):
    created = datetime.now(UTC) - timedelta(minutes=minutes)
    info = models.SessionInfo(session_id="s", project_id="p", status="running", metadata={}, created_at=created)
    assert running_row(info)[2] == age


def test_one_stop_that_fails_keeps_no_other_from_being_made(beeuni, session, status_of):
    missing = "00000000-0000-4000-8000-000000000000"
    done = beeuni("sessions", "stop", missing, session.session_id, "--json", status=4)
    assert list(json.loads(done.out)["failed"]) == [missing]
    assert status_of(session.session_id) == "stopped"


def test_stopping_all_asks_first_and_stops_only_what_it_showed(terminal, project, session, status_of):
    session.ensure_ready()
    tty = terminal("sessions", "stop", "--all")
    tty.reply("[y/N]", "")
    assert (tty.finish(), status_of(session.session_id)) == (1, "running")
    tty = terminal("sessions", "stop", "--all")
    tty.expect(session.session_id)
    (later := project.sessions.create()).ensure_ready()
    tty.reply("[y/N]", "y")
    assert (tty.finish(), status_of(session.session_id), status_of(later.session_id)) == (0, "stopped", "running")


def test_pipes_get_utf_8_whatever_the_code_page(spawn, project, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    project.sessions.create(name="漢字")
    assert "漢字" in spawn("sessions", "list").communicate()[0].decode()
    assert "漢字" in spawn("run", "Go", "--file", "漢字.log").communicate()[1].decode()


def test_a_whole_id_may_be_in_capitals_or_end_a_windows_line(beeuni, session):
    done = beeuni("sessions", "stop", session.session_id.upper(), f"{session.session_id}\r", "--json")
    assert json.loads(done.out)["stopped"] == [session.session_id]
