"""A fork has its source's conversation and limits, and files of its own. The agent's to-do list can be read."""

import pytest

from beeuni import ApiError, InputRequiredError
from beeuni.testing import Say, Tool
from beeuni.testing._server.routes import sessions as routes
from support.turns import on


@on("scripted", "pi", "opencode")
def test_a_fork_goes_on_from_the_conversation_in_a_folder_of_its_own(rig):
    rig.plan("first", [Say("one")])
    rig.plan("second", [Tool("bash", {"command": "echo x > made"}, ask=True), Say("two")])
    rig.session.run("first")
    rig.session.files.create("source")
    rig.session.stop()
    with rig.session.fork(name="Other way") as fork:
        with pytest.raises(InputRequiredError) as asked:
            fork.run("second")
        fork.answer_permission(asked.value.permissions[0].id, "once")
        assert fork.wait(asked.value.receipt).text == "two"
        assert [message.text for message in fork.history() if message.text] == ["first", "one", "second", "two"]
        names = {entry.name for entry in fork.files.list()}
        assert ("source" in names, "made" in names) == (False, rig.is_real)
    assert (fork.get().name, fork.get().status) == ("Other way", "stopped")
    assert [message.text for message in rig.session.history()] == ["first", "one"]


def test_a_fork_may_use_no_more_than_its_source(project, server):
    limits = {"secrets": [], "connector_bindings": {"mail": "c1"}, "inherit_unbound": False}
    source = project.sessions.create(model="a/b", agent="plan", base_ref="main", **limits)
    source.run("hello")
    source.fork()
    first, second = (dict(post.json) for post in server.received("create_session"))
    assert second.pop("fork_from_session_id") == first.pop("session_id") != second.pop("session_id")
    assert first == second


def test_a_deployment_that_cannot_fork_says_so_and_keeps_no_session(project, session, server, monkeypatch):
    with pytest.raises(ApiError, match="no saved conversation"):
        session.fork()
    session.run("hello")
    monkeypatch.setattr(routes, "_fork", lambda *_: None)
    for refuses_the_field in False, True:
        if refuses_the_field:
            monkeypatch.delitem(routes.CREATE_FIELDS, "fork_from_session_id")
        with pytest.raises(ApiError, match="cannot fork") as raised:
            session.fork()
        assert raised.value.code == "feature_not_supported"
    assert [info.session_id for info in project.sessions.list()] == [session.session_id]


@on("scripted", "opencode")
def test_todos(rig):
    todo = {"content": "Fix it", "status": "in_progress", "priority": "high"}
    rig.plan("plan", [Tool("todowrite", {"todos": [todo]}), Say("planned")])
    assert rig.session.todos() == []
    rig.session.run("plan")
    assert [each.to_dict() for each in rig.session.todos()] == [todo]


def test_pi_forks_and_has_no_todos(project, server):
    server.values.harness = "pi"
    session = project.sessions.create(model="a/b")
    session.run("hello")
    fork = session.fork()
    assert fork.run("again").text.endswith("again")
    assert (len(fork.history()), fork.info.metadata["model"]) == (4, "a/b")
    with pytest.raises(ApiError, match="no to-do list") as raised:
        session.todos()
    assert raised.value.code == "feature_not_supported"
