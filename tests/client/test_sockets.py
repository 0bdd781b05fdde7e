"""The reads that skip httpx's parser give what it would have given."""

from itertools import accumulate, pairwise
from types import SimpleNamespace

import h11
import httpx
from hypothesis import example, given, settings
from hypothesis import strategies as st

from beeuni._sync.http.sockets import watch_reads

# Some of these look like chunks themselves.
PIECES = st.sampled_from([b"data: 1", b"\n\n", b"\r\n", b"\r", b"\n", b"1", b"2\r\n\n\n\r\n", b"3\r\na\n\n\r\n"])
SIZE_LINES = st.sampled_from([b"%x\r\n"] * 5 + [b"%X\r\n", b"0%x\r\n", b"%x \r\n", b"%x;a=2\r\n", b"%x;3\r\n", b"%x\n"])
ENDS = st.sampled_from([b"\r\n"] * 15 + [b"\n", b""])


@st.composite
def reads(draw):
    """A chunked body, which may be malformed, cut at and between the ends of its pieces."""
    wire = []
    for pieces in draw(st.lists(st.lists(PIECES, min_size=1, max_size=3), max_size=8)):
        wire += [draw(SIZE_LINES) % len(b"".join(pieces)), *pieces, draw(ENDS)]
        wire.append(b"")  # which marks where a chunk ends
    whole, ends = b"".join(wire) + b"0\r\n\r\n", list(accumulate(map(len, wire), initial=0))
    between_chunks = {end for end, piece in zip(ends, wire, strict=False) if not piece and draw(st.integers(0, 3))}
    cuts = draw(st.sets(st.sampled_from(ends) | st.integers(0, len(whole)), max_size=4))
    return [whole[start:end] for start, end in pairwise(sorted({0, *between_chunks, *cuts, len(whole)}))]


def read_body(reads, *, skips):
    """Return the body, how it ended, and how many reads h11 was given."""
    waiting, body, chunks, parsed = iter(reads), bytearray(), [], 0
    stream = SimpleNamespace(read=lambda *_: next(waiting, b""), get_extra_info={"socket": "one"}.get)
    response = httpx.Response(200, headers={"transfer-encoding": "chunked"}, extensions={"network_stream": stream})

    def take(size=0):
        body.extend(b"".join(chunks))
        chunks.clear()

    assert not skips or watch_reads(response, chunks, take)
    parser = h11.Connection(h11.CLIENT)
    parser.send(h11.Request(method="GET", target="/", headers=[("host", "h")]))
    parser.receive_data(b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n")
    try:
        while not isinstance(event := parser.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                parser.receive_data(stream.read(2**16))
                parsed += 1
            elif isinstance(event, h11.Data):
                chunks.append(bytes(event.data))
    except h11.RemoteProtocolError:
        pass
    take()
    return bytes(body), parser.their_state, parsed


@settings(max_examples=400)
@given(reads())
@example([b"1\r\na\r\n", b"8\r\n", b"3\r\na\n\n\r\n", b"\r\n0\r\n\r\n"])  # a body that looks like a chunk
@example([b"1\r\na\r\n", b"3;x=", b"2\r\n\n\n\r\n", b"0\r\n\r\n"])  # the end of an extension that looks like a size
@example([b"1\r\na\r\n", b"1", b"2\r\n\n\n\r\n", b"14 bytes more.\r\n0\r\n\r\n"])  # half of a size
def test_the_body_and_its_end_are_those_of_h11(reads):
    assert read_body(reads, skips=True)[:2] == read_body(reads, skips=False)[:2]


def test_h11_is_given_only_the_first_of_many_whole_chunks_and_the_end():
    reads = [b"3\r\na\n\n\r\n"] * 50 + [b"0\r\n\r\n"]
    assert read_body(reads, skips=True) == (b"a\n\n" * 50, h11.DONE, 2)
