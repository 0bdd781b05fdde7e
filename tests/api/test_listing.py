"""Listing sessions, and their names, labels and metadata."""

import httpx
import pytest

from beeuni import ApiError
from beeuni.testing import Say, Subagent


def names(sessions):
    return [info.name for info in sessions]


def test_list_reads_pages_only_as_they_are_reached(project, server):
    for name in "abcde":
        project.sessions.create(name=name)
    sessions = project.sessions.list(page_size=2)
    assert not server.received("list_sessions")
    assert names([next(sessions), next(sessions)]) == ["e", "d"]
    assert len(server.received("list_sessions")) == 1
    assert names(sessions) == ["c", "b", "a"]
    assert len(server.received("list_sessions")) == 3


def test_list_page_gives_a_cursor_until_the_last_page(project):
    for name in "abc":
        project.sessions.create(name=name)
    first = project.sessions.list_page(limit=2)
    last = project.sessions.list_page(limit=2, cursor=first.next_cursor)
    assert (names(first.items), names(last.items), last.next_cursor) == (["c", "b"], ["a"], None)


def test_filters(project):
    both = project.sessions.create(name="Fix CI", labels=["a&b", "x y"])
    project.sessions.create(name="one", labels=["a&b"])
    project.sessions.create(name="gone").delete()
    find = project.sessions.list
    assert names(find(labels=iter(["a&b"]), page_size=1)) == ["one", "Fix CI"]
    assert names(find(labels=["a&b", "x y"])) == names(find(search="fix")) == ["Fix CI"]
    assert names(find(labels=["A&B"])) == names(find(started_by="others")) == names(find(parent=both.session_id)) == []
    assert names(find(started_by="me", parent="root")) == ["one", "Fix CI"]
    assert names(find(scope="project")) == ["gone", "one", "Fix CI"]


def test_a_session_is_not_listed_because_its_child_matches(client, project, server, agent):
    server.values.harness, agent.script = "pi", [Subagent("old task", [Say("Three.")], separate=True), Say("Done.")]
    parent, find = project.sessions.create(name="keep task"), project.sessions.list
    parent.run("go")
    (child,) = find(parent=parent.session_id)
    client.session(server.project_id, child.session_id).update(labels=["old"])
    assert names(find(search="old")) == [child.name]
    assert names(find(search="old", parent="root")) == names(find(labels=["old"], parent="root")) == []
    assert sorted(names(find(search="task", page_size=1))) == ["keep task", child.name]
    assert names(find(search="keep", parent="root")) == ["keep task"]


def test_a_repeated_cursor_ends_the_listing_and_no_session_comes_twice(connect, server, session):
    def same_cursor(request):
        return httpx.Response(200, json=[session.info.to_dict()], headers={"X-Next-Cursor": "again"})

    errors, seen = [], []
    kind = httpx.AsyncClient if hasattr(session, "target") else httpx.Client
    client = connect(http_client=kind(transport=httpx.MockTransport(same_cursor)), on_error=errors.append)
    with pytest.raises(ApiError) as caught:
        seen.extend(client.project(server.project_id).sessions.list())
    assert (caught.value.code, len(seen), errors) == ("CURSOR_LOOP", 1, [caught.value])


def test_update_replaces_labels_and_merges_metadata(project, server):
    session = project.sessions.create(name="old", labels=["a"], metadata={"app_keep": 1, "app_drop": 2})
    info = session.update(labels=[" b ", "b", "c"], metadata={"app_drop": None, "app_new": {"x": [None]}})
    assert (info.name, info.labels) == ("old", ["b", "c"])
    assert info.metadata == {"app_keep": 1, "app_new": {"x": [None]}}
    assert session.update(name="new").name == "new"
    assert session.update(name=None, labels=[]) == session.get()
    assert server.received("update_session")[-1].json == {"name": None, "labels": []}
    assert (session.get().name, session.get().labels) == (None, [])


def test_the_server_owns_some_metadata_keys(session):
    with pytest.raises(ApiError, match="custom_name") as caught:
        session.update(metadata={"custom_name": "x"})
    assert caught.value.status == 400
