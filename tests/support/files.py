"""Contents and names as users bring them."""

import codecs
import random
import time

MIB = 2**20
CHUNK = 300_000
TABLE = "id;name\n1;Zoë\n"
CONTENTS = {
    "crlf": b"a,b\r\n1,2\r\n",
    "bare cr, no last newline": b"a\rb",
    "utf-8 with a mark": codecs.BOM_UTF8 + TABLE.encode(),
    "utf-16": TABLE.encode("utf-16"),
    "cp1252": TABLE.encode("cp1252"),
    "shift-jis": "表示".encode("shift_jis"),
    "every byte": bytes(range(256)),
    "a form's own syntax": b'\r\n--+++\r\nContent-Disposition: form-data; name="file"\r\n\r\n--+++--\r\n',
    "a web page": b"<!doctype html><title>502</title>",
}
NAMES = [
    "Q3 report (final) #2 & 100%.csv",
    "données 数据 🐝.txt",
    "e\u0301.txt",
    'say "hi"; it\'s.txt',
    "back\\slash.txt",
    "two\nlines\r.txt",
    " padded ",
    "-rf",
    "%2e%2e?x=1+2",
    ".hidden",
    "page.html",
    "n" * 251 + ".txt",
]


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


def operations(server):
    return [exchange.operation for exchange in server.received()]


def eventually(condition):
    """For background work that nothing announces."""
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def connections(server, *, to_storage=False):
    """The server's ends of its open connections."""
    app = server._host._app
    ends = list(app.connections.values())
    server._host.call(lambda: [end.resume_reading() for end in ends])  # or a held request misses its client's leaving
    return [end for end in ends if not to_storage or end.get_extra_info("sockname")[1] == app.storage_port]


def cut_connections(server):
    server._host.call(lambda: [end.abort() for end in connections(server)])
