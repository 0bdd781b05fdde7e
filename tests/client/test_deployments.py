"""Where services really run: other event loops, the user's own httpx client, TLS and proxies."""

import asyncio
import gc
import socket
import warnings
import weakref

import anyio
import httpx
import httpx2
import pytest
import sseclient
import uvloop

from beeuni import ApiError, AsyncBeeuni, NetworkError
from beeuni.testing import FastClock, Gate, LocalServer, Say, Tool
from support.files import connections, eventually
from support.fronts import TlsFront

ASKS_FIRST = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]


@pytest.fixture
def front(server, tmp_path):
    with TlsFront(server, tmp_path).serving() as front:
        yield front


@pytest.fixture
def settings(server):
    return {"api_key": server.api_key, "base_url": server.base_url, "clock": FastClock(10)}


def test_a_whole_job_runs_on_uvloop(server, agent, settings):
    agent.script = ASKS_FIRST

    async def main():
        async with (
            AsyncBeeuni(**settings) as client,
            client.project(server.project_id).sessions.create() as session,
            session.stream() as events,
        ):
            client.notify_host_signal("online")
            while (await anext(events)).type != "stream.gap":
                pass
            return await session.run("go", files=[("a.txt", b"a")], on_permission="once")

    assert uvloop.run(main()).text == "Done."


@pytest.mark.parametrize("use_uvloop", [False, True])
@pytest.mark.parametrize("moment", ["put_storage_object", "stream_events", "create_prompt", "get_statuses"])
def test_clean_up_survives_an_anyio_cancel_scope(server, agent, settings, moment, use_uvloop):
    gate, agent.script = Gate(), [Gate()]
    server.faults.delay(moment, gate)

    async def job():
        async with AsyncBeeuni(**settings) as client, client.project(server.project_id).sessions.create() as session:
            await session.run("go", files=[("a.txt", b"a")])

    async def main():
        async with anyio.create_task_group() as group:
            group.start_soon(job)
            await anyio.to_thread.run_sync(gate.wait_until_reached)
            group.cancel_scope.cancel()
        return len(asyncio.all_tasks())

    assert anyio.run(main, backend_options={"use_uvloop": use_uvloop}) == 1
    assert [exchange.status for exchange in server.received("stop_session")] == [200]
    assert server.uploads.ids(unused=True) == []
    eventually(lambda: connections(server) == [])


def test_a_cancellation_at_any_await_costs_the_users_pool_no_connection(server, front):
    async def main():
        pool = httpx.AsyncClient(limits=httpx.Limits(max_connections=1, max_keepalive_connections=0), verify=trusting)
        async with pool, AsyncBeeuni(api_key=server.api_key, base_url=front.url, http_client=pool, timeout=5) as client:
            for turns in range(60):
                task = asyncio.create_task(client.projects.list())
                for _ in range(turns):
                    await asyncio.sleep(0)
                task.cancel()
                await asyncio.wait([task])
            return await client.projects.list()

    trusting = front.trusting_context()
    assert len(asyncio.run(main())) == 1


def test_a_loop_that_is_closed_by_hand_leaves_no_pool_behind(server, settings):
    client, loops = AsyncBeeuni(**settings), weakref.WeakSet()
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):  # nothing can close its sockets in time
        for _ in range(3):
            loops.add(loop := asyncio.new_event_loop())
            loop.run_until_complete(client.projects.list())
            loop.close()
        del loop
        asyncio.run(client.projects.list())
        gc.collect()
    assert len(loops) == 0
    eventually(lambda: connections(server) == [])


@pytest.mark.parametrize("case", ["offered", "already open", "required"])
def test_turns_run_on_a_users_http2_client(connect, server, agent, front, users_client, flavour, case):
    agent.script = ASKS_FIRST
    http = users_client(http2=True, http1=case != "required", verify=front.trusting_context())
    client = connect(base_url=front.url, http_client=http, timeout=5)
    if case == "already open":
        (http.get if flavour == "sync" else client.wrap(http.get))(front.url)
    session = client.project(server.project_id).sessions.create()
    assert [session.run("go", on_permission="once", timeout=30).text for _ in range(2)] == ["Done."] * 2
    assert set(front.versions) == ({"1.1"} if case == "offered" else {"2"})


@pytest.mark.parametrize("size", [1, 4])
def test_streams_give_way_in_a_users_full_pool(connect, server, agent, users_client, background, size):
    gate = Gate()
    agent.script = [gate, *ASKS_FIRST]
    project = connect(http_client=users_client(limits=httpx.Limits(max_connections=size))).project(server.project_id)
    sessions = [project.sessions.create() for _ in range(4)]
    with sessions[0].stream():
        turns = [background(session.run, "go", on_permission="once") for session in sessions]
        eventually(lambda: len(server.received("create_prompt")) == 4)
        gate.open()
        assert [turn.result().text for turn in turns] == ["Done."] * 4


def test_a_hook_of_the_users_client_may_read_each_reply(connect, server, users_client, flavour):
    def read(response):
        return (response.read if flavour == "sync" else response.aread)()

    project = connect(http_client=users_client(event_hooks={"response": [read]}), timeout=5).project(server.project_id)
    assert project.sessions.create().get().project_id == server.project_id


def test_a_server_that_wants_a_client_certificate_gives_our_error(connect, server, tmp_path, monkeypatch):
    front = TlsFront(server, tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(front.authority_file))
    with front.serving(wants_certificate=True), pytest.raises(NetworkError):
        connect(base_url=front.url).projects.list()


def fails_at_once_and_for_good(client, server, cause):
    seen = []
    for call in (client.project(server.project_id).sessions.create, lambda: client.session("p", "s").run("go")):
        with pytest.raises(NetworkError, match=cause) as caught:
            call()
        seen.append(caught.value)
    assert {(error.code, error.retryable, error.receipt) for error in seen} == {("INVALID_SETUP", False, None)}
    assert not any("may have been created" in note for note in getattr(seen[0], "__notes__", []))
    return seen[0]


class NoPauses(FastClock):
    def real_seconds(self, seconds):
        raise AssertionError("it waited to try again")


def test_an_untrusted_certificate_fails_at_once_and_can_be_trusted(connect, server, front, monkeypatch, tmp_path):
    fails_at_once_and_for_good(connect(base_url=front.url, clock=NoPauses()), server, "CERTIFICATE_VERIFY_FAILED")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    fails_at_once_and_for_good(connect(base_url=front.url, clock=NoPauses()), server, "SSL_CERT_FILE")
    monkeypatch.setenv("SSL_CERT_FILE", str(front.authority_file))
    with connect(base_url=front.url) as client:
        assert client.project(server.project_id).sessions.create().run("hi").text.endswith("hi")


def test_https_to_a_plain_port_fails_at_once(connect, server):
    client = connect(base_url=server.base_url.replace("http:", "https:"), clock=NoPauses())
    fails_at_once_and_for_good(client, server, "plain http://")


@pytest.mark.parametrize("port", [0, 65_536])
def test_an_impossible_port_is_refused(connect, port):
    with pytest.raises(ValueError, match=f"port {port}"):
        connect(base_url=f"http://127.0.0.1:{port}")


def test_a_refused_connection_does_not_claim_that_a_session_may_exist(connect, server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        client = connect(base_url=f"http://127.0.0.1:{unused.getsockname()[1]}", clock=FastClock(1000))
        with pytest.raises(NetworkError) as caught:
            client.project(server.project_id).sessions.create()
    assert (caught.value.retryable, getattr(caught.value, "__notes__", [])) == (True, [])


@pytest.fixture
def proxy(monkeypatch):
    """A local server in the place of a proxy. It refuses all, and records what it was sent."""
    with LocalServer() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.base_url.removesuffix("/v1"))
        yield proxy


@pytest.mark.parametrize("value", ["ftp://me:secret@127.0.0.1", "http://me:secret@127.0.0.1:99999", "http://[::1"])
def test_a_proxy_setting_that_cannot_work_is_named(connect, server, proxy, monkeypatch, value):
    monkeypatch.setenv("HTTPS_PROXY", value)
    client = connect(base_url="http://beeuni.invalid", clock=NoPauses())
    assert "secret" not in str(fails_at_once_and_for_good(client, server, "HTTPS_PROXY"))


def test_a_proxy_setting_that_cannot_work_does_not_matter_on_loopback(project, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "ftp://127.0.0.1")
    assert project.sessions.create().run("hi").text.endswith("hi")


def test_proxy_settings_apply_to_calls_and_long_polls(connect, proxy):
    proxied = connect(base_url="http://beeuni.invalid").session("p", "s")
    for call in (proxied.get, proxied.start):
        with pytest.raises(ApiError, match="Host header"):
            call()
    assert [exchange.path.startswith("http://beeuni.invalid/v1") for exchange in proxy.received()] == [True, True]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_proxy_variable_never_captures_a_loopback_url(connect, server, proxy, users_client, host):
    url = server.base_url.replace("127.0.0.1", host)
    assert connect(base_url=url).project(server.project_id).sessions.create().run("hi", files=[("a", b"a")]).text
    fails_at_once_and_for_good(connect(base_url=url, http_client=users_client()), server, "NO_PROXY")
    assert proxy.received() == []


def test_sseclient_still_takes_its_frames_from_the_method_that_we_override():
    class Overriding(sseclient.SSEClient):
        def _read(self):
            return [b"data: ours"]

    assert [event.data for event in Overriding([b"data: its own\n\n"]).events()] == ["ours"]


@pytest.mark.parametrize("error", [httpx.ConnectError, httpx.ConnectTimeout])
def test_a_write_that_another_transport_reports_as_a_failure_to_connect_may_be_sent(connect, users_client, error):
    def drop(request):
        raise error("Server disconnected")

    client = connect(http_client=users_client(transport=httpx.MockTransport(drop)))
    with pytest.raises(ApiError) as caught:
        client.session("p", "s").restart()
    assert (caught.value.was_sent, caught.value.retryable) == (True, False)


def test_a_write_that_httpx_itself_could_not_connect_for_is_unsent(connect, users_client):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        client = connect(http_client=users_client(), base_url=f"http://127.0.0.1:{unheard.getsockname()[1]}")
        with pytest.raises(NetworkError) as caught:
            client.session("p", "s").restart()
    assert (caught.value.was_sent, caught.value.retryable) == (False, True)


def test_a_mocked_stream_has_no_socket_and_still_serves(session, monkeypatch):
    frames = b'data: {"type": "server.connected", "properties": {}}\n\ndata: {"type": "test.mark"}\n\n'
    mock = httpx.MockTransport(lambda request: httpx.Response(200, content=frames))
    session.ensure_ready()
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", mock.handle_request)
    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", mock.handle_async_request)
    with session.stream() as events:
        assert [next(events).type for _ in range(2)] == ["server.connected", "test.mark"]


def test_a_client_of_httpx2_is_refused_with_the_way_to_use_one(connect):
    with httpx2.Client() as own, pytest.raises(TypeError, match=r"not httpx2\.Client.*alias_httpx"):
        connect(http_client=own)


def test_connections_that_a_burst_left_idle_are_closed(client, server, background, monkeypatch, flavour):
    gate = Gate()
    server.faults.delay("list_projects", gate, times=5)
    burst = [background(client.projects.list) for _ in range(5)]
    eventually(lambda: len(connections(server)) == 5)
    gate.open()
    assert all(each.result() for each in burst)
    monkeypatch.setattr(f"beeuni._{flavour}.http.pool.IDLE_SECONDS", 0)
    client.projects.list()
    eventually(lambda: len(connections(server)) == 1)
