"""Many keys on one client."""

import asyncio
import contextvars

import pytest

from beeuni import ApiError, ClientClosedError, InputRequiredError, TurnTimeoutError
from beeuni.testing import Gate, Say, Tool
from support.files import eventually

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


def test_a_stream_is_shared_only_by_those_with_its_api_key(connect, server, session):
    client = connect(api_key=lambda: server.api_key)
    renewing = client.session(session.project_id, session.session_id)
    fixed = client.with_options(api_key=server.api_key).session(session.project_id, session.session_id)
    with renewing.stream() as kept, renewing.stream() as also_kept, fixed.stream() as revoked:
        assert len(server.received("stream_events")) == 2
        server.faults.rotate_key()
        client.notify_host_signal("online")
        for events in (kept, also_kept):
            assert next(event for event in events if event.type == "stream.gap")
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


def test_a_function_that_gives_each_tenant_its_key_opens_a_stream_for_each(connect, server, session):
    keys = [server.api_key, server.issue_key()]
    client = connect(api_key=KEY.get)

    async def listen(client, key):
        KEY.set(key)
        stream = client.session(session.project_id, session.session_id).stream()
        return await stream.__aenter__() if hasattr(stream, "__aenter__") else stream.__enter__()

    for key in keys * 2:
        client.wrap(listen)(client.target, key) if hasattr(client, "wrap") else asyncio.run(listen(client, key))
    client.notify_host_signal("online")
    eventually(lambda: len(server.received("stream_events")) == 4)
    sent = [each.headers["authorization"].removeprefix("Bearer ") for each in server.received("stream_events")]
    assert sorted(sent) == sorted(keys * 2)


def left_at_an_ask(session):
    with pytest.raises(InputRequiredError) as caught:
        session.run("A prompt", timeout=20)
    return caught.value.receipt


@pytest.mark.parametrize("given_as", ["string", "function"])
def test_what_is_remembered_of_a_session_reaches_only_its_own_key(connect, server, session, agent, given_as):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    keys = []
    client = connect(api_key=lambda: keys[-1])

    def handle(key):
        keys.append(key)
        tenant = client.with_options(api_key=key) if given_as == "string" else client
        return tenant.session(session.project_id, session.session_id)

    receipt = left_at_an_ask(handle(server.api_key))
    assert left_at_an_ask(handle(server.api_key)) == receipt
    with pytest.raises(TurnTimeoutError) as caught:
        handle(server.issue_key()).run("Another", timeout=0.5)
    assert caught.value.receipt != receipt


def test_a_handle_remembers_after_its_key_is_renewed_and_many_other_sessions_are_used(connect, server, agent):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    client = connect(api_key=lambda: server.api_key)
    session = client.project(server.project_id).sessions.create()
    receipt = left_at_an_ask(session)
    server.faults.rotate_key()
    busy = getattr(client, "target", client).with_options(api_key="another")
    for number in range(2000):
        busy.session(server.project_id, str(number))._sandbox.memory(busy._http)
    assert left_at_an_ask(session) == receipt


def test_closing_a_copy_ends_its_own_work_and_nobody_elses(client, project, server):
    tenant = client.with_options(timeout=5)
    sibling = tenant.with_options(timeout=6)
    own = tenant.project(server.project_id).sessions.create().__enter__()
    with project.sessions.create() as other:
        own.ensure_ready()
        first = tenant.session(other.project_id, other.session_id).stream().__enter__()
        with other.stream() as events:
            tenant.close()
            assert [event.type for event in first if event.type != "server.connected"] == []
            server.faults.emit(other.session_id, {"type": "test.mark"})
            assert next(event for event in events if event.type in ("test.mark", "stream.gap")).type == "test.mark"
        statuses = [sibling.session(each.project_id, each.session_id).get().status for each in (own, other)]
    assert (statuses, len(server.received("stream_events"))) == (["stopped", "running"], 1)
    with pytest.raises(ClientClosedError):
        tenant.projects.list()
    client.close()
    with pytest.raises(ClientClosedError):
        sibling.projects.list()
