"""An older server ignores what it does not know, and answers with success."""

import uuid
from datetime import timedelta

import pytest

from beeuni import ApiError, NotFoundError
from beeuni.testing import LocalServer, Say, Tool


@pytest.fixture
def server(agent):
    """Not held to the spec, which an older server breaks."""
    with LocalServer(agent) as server:
        yield server


def too_old(call, *arguments, **options):
    with pytest.raises(ApiError, match="the server is too old") as caught:
        call(*arguments, **options)
    assert caught.value.code == "SERVER_TOO_OLD"
    return caught.value.message


def live_links(session):
    return [(share.resource_type, share.port) for share in session.public_shares.list() if not share.revoked_at]


@pytest.mark.parametrize("failures", [0, 2])
def test_a_transcript_link_that_publishes_a_port_is_revoked(server, session, failures):
    server.values.older_server = True
    if failures:
        server.faults.fail("revoke_share", 503, times=failures)
    assert "published port 3000, and that link was revoked" in too_old(session.public_shares.create, transcript=True)
    assert (len(session.public_shares.list()), live_links(session)) == (1, [])


def test_a_link_that_cannot_be_revoked_is_reported(server, session):
    server.values.older_server = True
    server.faults.fail("revoke_share", 403)
    assert "still live" in too_old(session.public_shares.create, transcript=True)


@pytest.mark.parametrize(
    ("options", "wrong"),
    [
        ({"port": 5173}, {"port": 3000}),
        ({"preview_id": "vite"}, {"port": 3000}),
        ({"port": 5173}, {"mode": "interactive"}),
        ({"port": 5173, "expires_at": timedelta(hours=1)}, {"expires_at": None}),
        ({"port": 5173}, {"expires_at": None}),
        ({"transcript": True}, {"expires_at": None}),
        ({"file": "a.txt"}, {"resource_type": "preview", "port": 3000, "file_path": None}),
    ],
)
def test_a_link_that_gives_more_than_was_asked_is_revoked(server, session, options, wrong):
    share = session.public_shares.create(**options)
    server.faults.fail("create_share", 201, body={"share": share.to_dict() | wrong})
    too_old(session.public_shares.create, **options)
    assert live_links(session) == []


def test_a_link_to_another_file_is_revoked(session):
    assert "published '/workspace/tmp/a.txt'" in too_old(session.public_shares.create, file="/tmp/a.txt")
    assert live_links(session) == []


def test_an_unknown_preview_is_not_published(server, session):
    with pytest.raises(NotFoundError, match="no preview 'wbe'; it has 'web', 'vite', 'dev-server', 'api-docs'"):
        session.public_shares.create(preview_id="wbe")
    assert server.received("create_share") == []


def test_a_field_that_is_refused_is_named(server, project):
    server.values.older_server = True
    with pytest.raises(ApiError, match=r"'model'.*the server is too old"):
        project.sessions.create(model="a/b")


def test_no_file_is_replaced_unasked(server, session):
    server.values.older_server, files = True, session.files
    for name in "ab":
        files.upload((name, name.encode()))
    for code, call, *arguments in ("EEXIST", files.rename, "a", "b"), ("FILE_EXISTS", files.create, "b"):
        with pytest.raises(ApiError) as caught:
            call(*arguments)
        assert (caught.value.status, caught.value.code) == (409, code)
    assert {entry.name: files.read_blob(entry.path) for entry in files.list()} == {"a": b"a", "b": b"b"}
    files.rename("a", "new/a")
    assert files.read_blob("new/a") == b"a"


@pytest.mark.parametrize(
    "filters",
    [
        {"labels": ["old"]},
        {"search": "old"},
        {"parent": "root"},
        {"parent": str(uuid.UUID(int=1))},
        *({"started_by": who} for who in ("me", "others", "automated")),
    ],
    ids=str,
)
def test_a_filter_that_is_ignored_lists_nothing(server, project, filters):
    for name in "keep", "old":
        project.sessions.create(name=name, labels=[name])
    project.sessions.list_page(**filters)
    server.values.older_server = True
    too_old(lambda: next(iter(project.sessions.list(**filters))))
    too_old(project.sessions.list_page, **filters)
    assert len(list(project.sessions.list())) == 2


def test_a_filter_is_tried_once_and_only_if_the_records_leave_a_doubt(server, project):
    ids = [project.sessions.create(labels=["old"]).session_id for _ in range(3)]
    assert len(list(project.sessions.list(labels=["old"], page_size=1))) == len(server.received("list_sessions")) == 3
    assert len(list(project.sessions.list(parent="root", page_size=1))) == 3
    assert len(server.received("list_sessions")) == 3 + 4
    assert [info.session_id for info in project.sessions.list(search=ids[0])] == ids[:1]


def test_a_transcript_of_another_kind_is_an_error(server, session, agent):
    agent.script = [Tool("bash", {"command": "ls"}, output="a"), Say("Done.")]
    session.run("go")
    window = session.transcript_sync(limit=1)
    for options in {"child": "ses_other"}, {"before": window.next_cursor}:
        server.faults.fail("get_transcript", 200, body=window.to_dict())
        too_old(session.transcript_sync, **options)
    server.values.older_server = True
    too_old(session.transcript_sync)
    too_old(session.transcript, detail="full")
    assert session.transcript().messages[-1].text == "Done."


def test_the_excluded_warm_session_is_not_handed_out(server, project):
    server.values.older_server = True
    too_old(project.sessions.ensure_warm, exclude_session_id=project.sessions.ensure_warm().session_id)


@pytest.mark.parametrize("change", [{"secrets": []}, {"connector_bindings": {}}], ids=str)
def test_a_scope_that_stays_wide_is_an_error(server, session, change):
    server.faults.fail("set_scope", 200, body=session.scope().to_dict())
    too_old(session.rescope, **change)


@pytest.mark.parametrize("wrong", [{"project_id": None}, {"access_mode": "project"}], ids=str)
def test_a_key_that_too_many_could_use_is_taken_from_them(server, client, wrong):
    secrets, key = client.accounts.secret_resources, {"label": "k", "provider_id": "p", "name": "K", "value": "sk-1"}
    secret = secrets.create(server.account_id, project_id=server.project_id, **key)
    server.faults.fail("create_secret", 201, body=secret.to_dict() | wrong)
    message = too_old(secrets.create, server.account_id, project_id=server.project_id, user_ids=[], **key)
    assert "only you can use" in message
    assert secrets.list(server.account_id, project_id=server.project_id)[0].access_mode == "members"
