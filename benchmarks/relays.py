"""Loopback relays in front of the local server: one adds latency, and one chunks or paces the deltas."""

import asyncio
import json
import random
import re
import time
from contextlib import closing, suppress
from itertools import islice

from work import DELTA_CHARACTERS, DELTAS_A_SECOND, text_of

# A delta of the real runtime, with its ids, is about this long.
FRAME_BYTES = 320
STREAM_HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
PACED = None
# By a turn's number: the gate that it waits at until its deltas are through, and when each paced one was sent.
held_turns, sent_at = {}, {}
_connections = set()


async def listen(relay, upstream_port, setting):
    """Start a relay, and return its origin."""

    async def connect(reader, writer):
        _connections.add(task := asyncio.current_task())  # the loop holds tasks weakly
        task.add_done_callback(_connections.discard)
        upstream = await asyncio.open_connection("127.0.0.1", upstream_port, limit=2**26)
        with closing(writer), closing(upstream[1]), suppress(ConnectionError, asyncio.IncompleteReadError):
            await relay(reader, writer, *upstream, setting)

    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def delay(reader, writer, upstream_reader, upstream_writer, round_trip):
    async def carry(source, target):
        loop = asyncio.get_running_loop()
        while data := await source.read(2**16):
            loop.call_later(round_trip / 2, target.write, data)
        await asyncio.sleep(round_trip)
        target.close()

    await asyncio.gather(carry(reader, upstream_writer), carry(upstream_reader, writer))


async def rechunk(reader, writer, upstream_reader, upstream_writer, per_chunk):
    """Cut each delta of the agent's into small ones, and serve the same text as Anthropic's API would.

    With `PACED` for `per_chunk`, each has a chunk of its own, and they come at a model's pace.
    """
    while True:
        head, body = await _read_message(reader)
        if head.startswith(b"POST /release "):
            return held_turns.pop(0).open()
        if head.startswith(b"POST /v1/messages "):
            await _stream_message(writer, json.loads(body)["max_tokens"], per_chunk)
            continue
        upstream_writer.write(head + body)
        head, body = await _read_message(upstream_reader)
        writer.write(head + body)
        if b"text/event-stream" in head:
            return await _stream_events(upstream_reader, writer, per_chunk)


async def _read_message(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: (\d+)", head)
    return head, await reader.readexactly(int(length[1]) if length else 0)


async def _stream_events(upstream, writer, per_chunk):
    while size := int(await upstream.readuntil(b"\r\n"), 16):
        for frame in (await upstream.readexactly(size + 2)).split(b"\n\n")[:-1]:
            envelope = json.loads(frame.removeprefix(b"data: "))
            if envelope["payload"]["type"] == "message.part.delta":
                delta = envelope["payload"]["properties"]
                text, delta["delta"] = delta["delta"], "%s"
                await _write_deltas(writer, _frame(envelope), text, per_chunk)
            else:
                writer.write(_chunk(frame + b"\n\n"))
                await writer.drain()


async def _stream_message(writer, deltas, per_chunk):
    def frame(kind, **fields):
        return b"event: %s\n" % kind.encode() + _frame({"type": kind, **fields})

    usage = {"input_tokens": 1, "output_tokens": deltas}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "none", "content": [], "usage": usage}
    writer.write(STREAM_HEAD + _chunk(frame("message_start", message=message)))
    writer.write(_chunk(frame("content_block_start", index=0, content_block={"type": "text", "text": ""})))
    template = frame("content_block_delta", index=0, delta={"type": "text_delta", "text": "%s"})
    await _write_deltas(writer, template, text_of(deltas), per_chunk)
    writer.write(_chunk(frame("content_block_stop", index=0)))
    writer.write(_chunk(frame("message_delta", delta={"stop_reason": "end_turn"}, usage=usage)))
    writer.write(_chunk(frame("message_stop")) + _chunk(b""))


async def _write_deltas(writer, template, text, per_chunk):
    # Spaces are the padding that costs a parser least, and the peer's frames need the most of it.
    padding = FRAME_BYTES - len(template % (b"x" * DELTA_CHARACTERS))
    if padding < 0:
        raise ValueError(f"a delta is over {FRAME_BYTES} bytes")
    template, data = template[:-3] + b" " * padding + template[-3:], text.encode()
    frames = (template % data[at : at + DELTA_CHARACTERS] for at in range(0, len(data), DELTA_CHARACTERS))
    if per_chunk is PACED:
        return await _pace(writer, frames, int(text[:DELTA_CHARACTERS]))
    while block := list(islice(frames, 1024)):
        writer.write(b"".join(_chunk(b"".join(block[at : at + per_chunk])) for at in range(0, len(block), per_chunk)))
        await writer.drain()


async def _pace(writer, frames, turn):
    times, due_at = [], time.monotonic() + random.random() / DELTAS_A_SECOND  # turns are not in step
    for frame in frames:
        await asyncio.sleep(due_at - time.monotonic())
        times.append(time.monotonic())
        writer.write(_chunk(frame))
        due_at += 1 / DELTAS_A_SECOND
    sent_at[turn] = times
    if turn in held_turns:
        held_turns.pop(turn).open()


def _frame(value):
    return b"data: %s\n\n" % json.dumps(value, separators=(",", ":")).encode()


def _chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)
