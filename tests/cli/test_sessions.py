import json

import pytest

from beeuni import NotFoundError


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
