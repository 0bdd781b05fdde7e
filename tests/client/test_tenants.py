"""Many keys on one client."""

import asyncio
import contextvars

import pytest

from beeuni import ApiError
from beeuni.testing import Gate, Say, Tool

KEY = contextvars.ContextVar("key")


def test_with_options_gives_a_tenant_its_key_and_headers_on_the_same_connections(connect, server):
    client = connect(api_key="nobody")
    tenant = client.with_options(api_key=f" {server.api_key}\n", headers={"X-Tenant": "a", "X-Trace": "1"})
    tenant.with_options(headers={"x-trace": "2"}).project(server.project_id).sessions.create().run(
        "hi", files=[("a", b"a")]
    )
    sent = {
        (each.operation == "put_storage_object", each.headers.get("x-tenant"), each.headers.get("x-trace"))
        for each in server.received()
    }
    assert sent == {(False, "a", "2"), (True, None, None)}
    with pytest.raises(ApiError, match="key is missing or wrong"):
        client.projects.list()
    assert "x-tenant" not in server.received()[-1].headers


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"api_key": " "}, "no API key"),
        ({"api_key": None}, "no API key"),
        ({"headers": {"Authorization": "secret"}}, "api_key"),
        ({"headers": {"X-Tenant": "secret\r\nX-Other: 1"}}, "line break"),
        ({"headers": {"X Tenant": "secret"}}, "malformed name"),
    ],
)
def test_a_bad_option_is_named_and_never_falls_back_on_the_clients_key(client, monkeypatch, options, message):
    monkeypatch.setenv("BEEUNI_API_KEY", "the operator's")
    with pytest.raises(ValueError, match=message) as caught:
        client.with_options(**options)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("other", [{"api_key": "revoked"}, {"headers": {"X-Tenant": "b"}}], ids=["key", "headers"])
def test_no_start_or_stream_is_shared_between_credentials(client, server, session, background, other):
    def status(work):
        try:
            work()
        except ApiError as error:
            return error.status
        return 200

    theirs, gate = client.with_options(**other).session(session.project_id, session.session_id), Gate()
    expected = 401 if "api_key" in other else 200
    server.faults.delay("start_session", gate)
    booting = background(session.ensure_ready)
    gate.wait_until_reached()
    assert (status(theirs.ensure_ready), len(server.received("start_session"))) == (expected, 2)
    gate.open()
    booting.result()
    with session.stream():
        assert status(theirs.stream().__enter__) == expected
    assert len(server.received("stream_events")) == (2 if expected == 200 else 1)


def test_a_stream_that_moves_on_to_a_new_token_leaves_those_with_the_old_one_behind(connect, server, session):
    client = connect(api_key=lambda: server.api_key)
    renewing = client.session(session.project_id, session.session_id)
    fixed = client.with_options(api_key=server.api_key).session(session.project_id, session.session_id)
    with renewing.stream() as kept, fixed.stream() as revoked:
        assert len(server.received("stream_events")) == 1
        server.faults.rotate_key()
        client.notify_host_signal("online")
        assert next(event for event in kept if event.type == "stream.gap")
        with pytest.raises(ApiError) as caught:
            list(revoked)
    assert caught.value.status == 401


@pytest.mark.parametrize("owner", ["ours", "the user's"])
def test_a_cookie_that_one_key_was_given_goes_with_no_other(connect, server, users_client, owner):
    client = connect(http_client=None if owner == "ours" else users_client(cookies={"own": "1"}))
    server.faults.fail("list_projects", 200, body=[], headers={"Set-Cookie": "tenant=a; Path=/"})
    client.projects.list()
    with pytest.raises(ApiError):
        client.with_options(api_key="another").projects.list()
    assert server.received()[-1].headers.get("cookie") == (None if owner == "ours" else "own=1")


def test_context_variables_reach_every_call_of_the_key_function_and_of_a_handler(connect, server, agent, flavour):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    client, seen = connect(api_key=lambda: note("key")), {}

    def note(what, result=None):
        seen.setdefault(what, set()).add(KEY.get(None))
        return result or KEY.get()

    async def job(project):
        async def done(value):
            return await value if asyncio.iscoroutine(value) else value

        KEY.set(server.api_key)
        session, uploads = await done(project.sessions.create()), project.attachments.create_controller()
        uploads.subscribe(lambda snapshot: note("listener"))
        parts = await done(uploads.when_ready(await done(uploads.add_many([(name, b"a") for name in "abc"]))))
        running = session.run(
            "go",
            files=[*parts, ("d", b"d")],
            on_upload_progress=lambda *_: note("progress"),
            on_permission=lambda ask: note("ask", "once"),
        )
        return (await done(running)).text

    project = client.project(server.project_id)
    assert (asyncio.run(job(project)) if flavour == "sync" else client.wrap(job)(project.target)) == "Done."
    assert seen == {what: {server.api_key} for what in ("key", "listener", "progress", "ask")}
    assert [exchange.status for exchange in server.received("stream_events")] == [200]


@pytest.mark.parametrize("first_has", ["left", "a function that fails", "a key that is revoked"])
def test_a_shared_stream_does_not_depend_on_its_first_subscribers_key(connect, server, session, first_has):
    keys, ids = [server.api_key], (session.project_id, session.session_id)
    client = connect(api_key=lambda: server.api_key)
    first = client.with_options(api_key=lambda: keys[0]).session(*ids).stream().__enter__()
    with client.session(*ids).stream() as second:
        server.faults.rotate_key() if first_has == "a key that is revoked" else keys.clear()
        if first_has == "left":
            first.close()
        client.notify_host_signal("online")
        assert next(event for event in second if event.type == "stream.gap")
