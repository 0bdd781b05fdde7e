"""What users pass, as they really paste it."""

import uuid

import pytest

from beeuni import AuthError, BeeuniError, Receipt, Reject


@pytest.mark.parametrize("form", ["{origin}", "{origin}/", "{origin}/v1", "{origin}/v1/", "  {origin}/v1\n"])
def test_a_base_url_works_as_pasted(connect, server, form):
    client = connect(base_url=form.format(origin=server.base_url.removesuffix("/v1")))
    assert client.base_url == server.base_url
    assert client.project(server.project_id).get().project_id == server.project_id


@pytest.mark.parametrize("form", ["{}\n", "{}\r\n", " {} "])
def test_a_key_works_as_pasted(connect, server, form):
    key = form.format(server.api_key)
    assert [len(connect(api_key=given).projects.list()) for given in (key, lambda: key)] == [1, 1]


@pytest.mark.parametrize("name", ["BEEUNI_API_KEY", "BEEUNI_TOKEN"])
def test_settings_come_from_the_environment(make_client, server, monkeypatch, name):
    monkeypatch.setenv(name, server.api_key)
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    assert make_client().projects.list()[0].project_id == server.project_id


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base_url": None}, "BEEUNI_API_URL"),
        ({"base_url": "example.invalid/v1"}, "https://host/v1"),
        ({"base_url": "http://me:secret@127.0.0.1/v1"}, "no login"),
        ({"api_key": None}, "BEEUNI_API_KEY"),
        ({"api_key": " \n"}, "BEEUNI_API_KEY"),
        ({"api_key": "secret\nX-Other: 1"}, "line break"),
        ({"timeout": -1}, "timeout"),
    ],
)
def test_a_missing_or_malformed_setting_is_named(connect, options, message):
    with pytest.raises(ValueError, match=message) as caught:
        connect(**options)
    assert "secret" not in str(caught.value)


def test_a_token_function_without_a_token_sends_nothing(connect, server):
    with pytest.raises(AuthError) as caught:
        connect(api_key=lambda: None).projects.list()
    assert (caught.value.code, server.received()) == ("NO_SESSION", [])


@pytest.mark.parametrize("bad", ["", " ", ".", ".."])
def test_an_id_that_would_address_something_else_is_refused(client, server, bad):
    session = client.session("p", "s")
    for name, call in [
        ("project_id", lambda: client.project(bad)),
        ("session_id", lambda: client.session("p", bad)),
        ("ask_id", lambda: session.answer_permission(bad, "once")),
        ("ask_id", lambda: session.answer_question(bad, None)),
        ("child", lambda: session.messages(child=bad)),
    ]:
        with pytest.raises(ValueError, match=name):
            call()
    assert server.received() == []


def test_ids_may_be_uuids(client, session):
    assert (
        client.session(uuid.UUID(session.project_id), uuid.UUID(session.session_id)).get().session_id
        == session.session_id
    )


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda session: session.run(""), ValueError, "prompt must not be empty"),
        (lambda session: session.send(" \n"), ValueError, "prompt must not be empty"),
        (lambda session: session.run_stream(b"hi"), TypeError, "prompt must be a string"),
        (lambda session: session.run("a\ud800"), ValueError, "prompt is not valid Unicode"),
        (lambda session: session.run("x" * 13 * 2**20), ValueError, "the limit is"),
        (lambda session: session.run("hi", model="opus"), ValueError, "provider/model"),
        (lambda session: session.run("hi", on_permission="yes"), ValueError, "on_permission"),
        (lambda session: session.run("hi", on_question="once"), ValueError, "on_question"),
        (lambda session: session.run("hi", timeout="60"), TypeError, "timeout"),
        (lambda session: session.run("hi", idempotency_key=""), ValueError, "idempotency_key"),
        (lambda session: session.wait({"version": 1}), TypeError, "Receipt.from_dict"),
        (lambda session: session.answer_permission("per_1", True), TypeError, "a permission is answered"),
        (lambda session: session.answer_permission("per_1", Reject("")), ValueError, "reason"),
        (lambda session: session.answer_question("que_1", "Yes"), TypeError, "answers must be a list"),
        (lambda session: session.messages(limit=201), ValueError, "limit"),
    ],
)
def test_a_bad_argument_is_named_before_any_request(client, server, call, kind, message):
    with pytest.raises(kind, match=message):
        call(client.session(server.project_id, uuid.uuid4()))
    assert server.received() == []


def test_a_receipt_belongs_to_its_session(project, session):
    with pytest.raises(ValueError, match="receipt is for session"):
        project.sessions.create().wait(session.send("hi"))


VERSION_1 = {
    "version": 1,
    "project_id": "p",
    "session_id": "s",
    "prompt_id": "row",
    "message_id": "msg_8bbf25e40000AAAAAAAAAAAAAA",
    "state": "queued",
    "after_message_id": None,
    "request": {
        "client_message_id": "key",
        "message_id": "msg_8bbf25e40000AAAAAAAAAAAAAA",
        "parts": [{"type": "text", "text": "你好"}],
    },
}


def test_a_stored_receipt_of_format_1_opens_whole():
    assert Receipt.from_dict(VERSION_1).to_dict() == VERSION_1
    with pytest.raises(ValueError, match="upgrade beeuni"):
        Receipt.from_dict({**VERSION_1, "version": 2})
    with pytest.raises(ValueError, match="lacks version, project_id"):
        Receipt.from_dict({})


def test_a_closed_client_says_so(client):
    client.close()
    with pytest.raises(BeeuniError, match="closed"):
        client.projects.list()
