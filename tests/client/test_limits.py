"""Limits of time and size, and replies that are damaged."""

import asyncio
import gzip
import json
import threading

import httpx
import pytest

from beeuni import ApiError, AsyncBeeuni, ClientClosedError, Clock, RequestTimeoutError
from beeuni._concurrency.task_io import Interruptible
from beeuni.testing import FastClock, Gate, Say, Tool
from support.files import MIB, eventually
from support.fronts import OK, endless, replying, whole

NEVER_ENDING = {
    "a body that trickles": (OK + b"\r\n", b" "),
    "headers that trickle": (OK + b"X-Slow: ", b"a"),
    "102 after 102": (b"", b"HTTP/1.1 102 Processing\r\n\r\n"),
    "a chunk's size that trickles": (OK + b"Transfer-Encoding: chunked\r\n\r\n1;", b"a"),
    "an error page that trickles": (b"HTTP/1.1 400 Bad\r\n\r\n", b" "),
}


@pytest.mark.parametrize("owner", ["ours", "the user's"])
@pytest.mark.parametrize("kind", NEVER_ENDING)
def test_a_reply_that_never_ends_times_out(make_client, users_client, kind, owner):
    with replying(whole(b"[]"), endless(*NEVER_ENDING[kind]), endless(*NEVER_ENDING[kind])) as url:
        client = make_client(api_key="k", base_url=url, http_client=None if owner == "ours" else users_client())
        assert client.projects.list() == []
        for _ in ("a reused connection", "a new one"):
            with pytest.raises(RequestTimeoutError) as caught:
                client.with_options(timeout=0.1).projects.list()
            assert (caught.value.timeout, caught.value.retryable) == (0.1, True)


def test_a_large_reply_may_take_longer_than_the_timeout(make_client):
    def slowly():
        yield OK + b"Content-Length: %d\r\n\r\n[" % (12 * MIB + 2)
        for _ in range(12):
            threading.Event().wait(0.1)
            yield b" " * MIB
        yield b"]"

    with replying(slowly()) as url:
        assert make_client(api_key="k", base_url=url, timeout=1).projects.list() == []


def test_a_slow_callback_does_not_count_against_the_server(connect, session, flavour, tmp_path):
    files = connect(timeout=1).session(session.project_id, session.session_id).files
    pauses = [1.1, 1.1]

    def on_progress(done, total):
        if done == total:
            threading.Event().wait(pauses.pop())

    written = files.upload(("a", b"abc"), on_progress=on_progress)
    assert (files.download(written.path, tmp_path, on_progress=on_progress).read_bytes(), pauses) == (b"abc", [])


@pytest.mark.parametrize(
    "encode", [lambda body: (body,), lambda body: (gzip.compress(body), b"Content-Encoding: gzip")]
)
def test_a_reply_over_the_limit_is_refused_compressed_or_not(make_client, encode):
    def padded(size):
        return whole(*encode(b"[]".ljust(size)))

    with replying(padded(MIB), padded(MIB + 1)) as url:
        client = make_client(api_key="k", base_url=url, max_response_bytes=MIB)
        assert client.projects.list() == []
        with pytest.raises(ApiError, match="max_response_bytes") as caught:
            client.projects.list()
    assert (caught.value.code, caught.value.retryable) == ("RESPONSE_TOO_LARGE", False)


def test_an_encoding_that_could_swell_without_bound_is_not_decoded(make_client):
    twice = whole(gzip.compress(gzip.compress(b"[]")), b"Content-Encoding: gzip, gzip")
    with replying(twice) as url, pytest.raises(ApiError, match="gzip, gzip"):
        make_client(api_key="k", base_url=url).projects.list()


def test_files_are_read_at_any_size(connect, session, tmp_path):
    session = connect(max_response_bytes=5000).session(session.project_id, session.session_id)
    text = "x" * 50_000
    path, stored = session.files.upload(("a.txt", text.encode())).path, session.attachments.upload(("a", text.encode()))
    assert session.files.read(path).content == text
    assert session.files.read_blob(path) == session.attachments.read(stored.attachment_id) == text.encode()
    assert session.files.download(path, tmp_path).read_text() == text


@pytest.mark.parametrize("charset", ["utf-16", "utf-32", "hex", "idna", "no-such-charset"])
def test_an_error_page_in_any_charset_is_an_api_error(make_client, charset):
    page = f"HTTP/1.1 500 Oops\r\nContent-Type: text/html; charset={charset}\r\nContent-Length: 5\r\n\r\n".encode()
    with replying(page + b"<\0\xff\xd8>") as url, pytest.raises(ApiError) as caught:
        make_client(api_key="k", base_url=url).projects.list()
    assert (caught.value.status, caught.value.body[0]) == (500, "<")


@pytest.mark.parametrize("body", ['{"messages": [{"in', "<html>Sign in</html>", ""], ids=["cut", "html", "empty"])
def test_a_turn_rides_out_a_damaged_reply_to_each_of_its_requests(session, server, agent, body):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    operations = ["start_session", "list_messages", "create_prompt", "get_statuses", "answer_permission"]
    for operation in operations:
        server.faults.fail(operation, 200, body=body, after=True)
    server.faults.fail("list_messages", 200, body=body, skip=1)
    assert session.run("go", on_permission="once").text == "Done."
    assert [message.text for message in session.history() if message.info.role == "user"] == ["go"]


@pytest.mark.parametrize("operation", ["start_session", "list_messages", "get_statuses"])
def test_a_web_page_in_place_of_every_reply_soon_ends_the_turn(session, server, operation):
    server.faults.fail(operation, 200, body="<html>Sign in</html>", times=None)
    with pytest.raises(ApiError) as caught:
        session.run("go")
    assert caught.value.code == "INVALID_RESPONSE"
    assert len(server.received(operation)) <= 25


def test_stuck_sandboxes_starve_no_other_call_and_the_wait_for_a_slot_times_out(connect, server, background):
    client = connect(timeout=3600)
    project = client.project(server.project_id)
    stuck = [project.sessions.create() for _ in range(3)]
    for session in stuck:
        session.ensure_ready()
    server.faults.stall("list_messages", times=None)
    calls = [background(session.messages) for session in stuck for _ in range(20)]
    eventually(lambda: len(server.received("list_messages")) == 3 * 16)
    assert project.sessions.create().pending().permissions == []
    with pytest.raises(RequestTimeoutError) as caught:
        client.with_options(timeout=0.1).session(server.project_id, stuck[0].session_id).abort()
    assert (caught.value.was_sent, caught.value.retryable, server.received("abort_conversation")) == (False, True, [])
    client.close()
    assert {type(call.exception()) for call in calls} == {ClientClosedError}


@pytest.mark.parametrize("moment", ["start_session", "create_prompt", "get_statuses", "between two reads"])
def test_closing_the_client_ends_a_turn_with_the_way_back_in(connect, server, session, agent, background, moment):
    gate, reached = Gate(), Gate()
    agent.script = [gate, Say("Done.")]
    if moment != "between two reads":
        server.faults.delay(moment, reached, after=True)
    client = connect(clock=Clock(), timeout=3600)
    running = background(client.session(session.project_id, session.session_id).run, "go")
    (gate if moment == "between two reads" else reached).wait_until_reached()
    client.close()
    error = running.exception()
    assert (type(error), error.retryable, bool(error.receipt)) == (ClientClosedError, False, moment != "start_session")
    gate.open()
    assert error.receipt is None or session.wait(error.receipt).text == "Done."


def test_a_400_names_the_fields_that_the_server_refused(project, server):
    issues = [
        {"code": "too_big", "path": ["labels", 3], "message": "Too long"},
        {"path": [], "message": "Unknown key"},
        7,
    ]
    server.faults.fail("create_session", 400, body={"error": True, "message": "Invalid input", "issues": issues})
    with pytest.raises(ApiError) as caught:
        project.sessions.create()
    assert str(caught.value) == "Invalid input (labels.3: Too long; the request: Unknown key)"
    assert json.dumps(caught.value.body["issues"]) == json.dumps(issues)


def test_an_httpx_error_of_a_callback_is_not_taken_for_ours(session, tmp_path):
    def on_progress(done, total):
        raise httpx.ConnectError("the user's own request")

    with pytest.raises(httpx.ConnectError):
        session.files.download(session.files.upload(("a", b"abc")).path, tmp_path, on_progress=on_progress)


def test_a_timeout_that_lands_in_a_callback_is_ours(server, session, tmp_path, monkeypatch):
    path, requests = session.files.upload(("a", b"abc")).path, []
    check_time = Interruptible._check_time
    monkeypatch.setattr(Interruptible, "_check_time", lambda self: (requests.append(self), check_time(self)))

    async def on_progress(done, total):
        if len(server.received("read_file_bytes")) == 1:
            requests[-1].interrupt()  # as its timer does, if it runs out just before the reader pauses it
            await asyncio.sleep(10)

    async def download():
        async with AsyncBeeuni(api_key=server.api_key, base_url=server.base_url, clock=FastClock(10)) as client:
            files = client.session(session.project_id, session.session_id).files
            return await files.download(path, tmp_path, on_progress=on_progress)

    assert asyncio.run(download()).read_bytes() == b"abc"
    assert len(server.received("read_file_bytes")) == 2


def test_slow_calls_that_name_no_sandbox_starve_no_other(connect, server, background):
    client = connect(timeout=3600)
    server.faults.stall("get_project", times=None)
    for _ in range(40):
        background(client.project(server.project_id).get)
    eventually(lambda: len(server.received("get_project")) == 40)
    assert len(client.projects.list()) == 1
