"""No read succeeds with less than the whole file, however a proxy frames the part that it has."""

import gzip
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beeuni import NetworkError
from beeuni._core.transfer.completeness import SizeFinder
from beeuni.testing import FastClock
from support.files import noise

DATA = noise(100_000)
OK = b"HTTP/1.1 200 OK\r\nConnection: close\r\n"


def with_length(head, body):
    return b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body)


# Each takes the file, and the share of it to send.
FRAMINGS = {
    "until the close": lambda data, share: OK + b"\r\n" + data[: int(len(data) * share)],
    "chunked": lambda data, share: (
        b"%sTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n"
        % (OK, int(len(data) * share), data[: int(len(data) * share)])
    ),
    "gzip": lambda data, share: with_length(
        OK + b"Content-Encoding: gzip\r\n", (packed := gzip.compress(data))[: int(len(packed) * share)]
    ),
}


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        reply = self.server.upstream.request(self.command, self.path, content=body, headers=dict(self.headers))
        if self.command == "GET" and ("/file/raw" in self.path or "/attachments/" in self.path):
            answer = self.server.frame(reply.content)
        else:
            head = f"HTTP/1.0 {reply.status_code} Relayed\r\nContent-Type: {reply.headers['content-type']}\r\n"
            answer = with_length(head.encode(), reply.content)
        with suppress(ConnectionError):
            self.wfile.write(answer)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def relay(server):
    upstream = httpx.Client(base_url=server.base_url.removesuffix("/v1"), verify=False)
    with upstream, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        relay.upstream = upstream
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def relayed(relay, server, connect, session):
    session.files.upload(("data.bin", DATA))
    client = connect(base_url=f"http://127.0.0.1:{relay.server_port}/v1", clock=FastClock(1000))
    return client.session(server.project_id, session.session_id)


@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_cut_reply_starts_over(relay, relayed, framing, tmp_path):
    stored = relayed.attachments.upload(("stored.bin", DATA))
    for read in (
        lambda: relayed.files.read_blob("data.bin"),
        lambda: relayed.files.download("data.bin", tmp_path).read_bytes(),
        lambda: relayed.attachments.read(stored.attachment_id),
        lambda: relayed.attachments.download(stored, tmp_path).read_bytes(),
    ):
        shares = [0.5]
        relay.frame = lambda data, shares=shares: FRAMINGS[framing](data, shares.pop() if shares else 1)
        assert read() == DATA


@pytest.mark.parametrize("framing", ["chunked", "partial"])
def test_a_reply_that_is_always_cut_is_an_error_and_the_local_file_stays(relay, relayed, framing, tmp_path):
    partial = with_length(b"HTTP/1.1 206 Partial\r\nContent-Range: bytes 0-9/100000\r\n", DATA[:10])
    relay.frame = lambda data: FRAMINGS[framing](data, 0.5) if framing in FRAMINGS else partial
    local = tmp_path / "data.bin"
    local.write_bytes(b"good")
    for read in relayed.files.read_blob, lambda name: relayed.files.download(name, local, overwrite=True):
        with pytest.raises(NetworkError) as caught:
            read("data.bin")
        assert (caught.value.code, caught.value.retryable) == ("INCOMPLETE_READ", True)
    assert (list(tmp_path.iterdir()), local.read_bytes()) == ([local], b"good")


def test_a_file_that_keeps_growing_can_be_read(relay, relayed, server):
    def grow(data):
        (server.workspace(relayed.session_id) / "data.bin").write_bytes(data + b"more")
        return FRAMINGS["chunked"](data, 1)

    relay.frame = grow
    assert relayed.files.read_blob("data.bin") == DATA + b"more"


def test_a_reply_with_a_length_costs_no_other_request(server, session):
    assert session.files.read_blob(session.files.upload(("a", DATA)).path) == DATA
    assert server.received("read_file") == []


@pytest.mark.parametrize(("kind", "content"), [("text", "Zoë"), ("binary", "AAAAAA==")])
def test_content_that_is_shorter_than_its_size_is_an_error(server, session, kind, content):
    server.faults.fail("read_file", 200, body={"type": kind, "content": content, "size": 5})
    with pytest.raises(NetworkError, match="only 4 of the 5 bytes"):
        session.files.read("a")


@given(st.lists(st.sampled_from(['"size":1,', '{"size": 2}', "\\", '"', "size", ":3}"])), st.integers(0), st.data())
def test_the_size_is_found_whatever_the_content_and_the_blocks(pieces, size, data):
    fields = data.draw(st.permutations([("content", "".join(pieces)), ("size", size), ("type", "text")]))
    reply, step, finder = json.dumps(dict(fields)).encode(), data.draw(st.integers(1, 40)), SizeFinder()
    for start in range(0, len(reply), step):
        finder.feed(reply[start : start + step])
    assert finder.size("a") == size
