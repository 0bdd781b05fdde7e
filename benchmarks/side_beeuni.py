"""Our side, and bare httpx's. Unless it says otherwise, a function returns CPU seconds for one unit of its work."""

import asyncio
import json
import os
import resource
import socket
import sys
import time
import uuid
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import takewhile

import httpx
from work import Stopwatch, at_once, check, done, serve, text_of

from beeuni import AsyncBeeuni, Beeuni
from beeuni_client import api
from beeuni_client.models import PartDeltaEvent

KEY, PROJECT = os.environ["BEEUNI_API_KEY"], os.environ["BEEUNI_PROJECT_ID"]
STARTING_AT_ONCE = 64


@asynccontextmanager
async def connect(mode, url):
    client = (AsyncBeeuni if mode == "async" else Beeuni)(base_url=url)
    yield client
    await done(client.close())


@asynccontextmanager
async def ready(mode, url, session_id):
    async with connect(mode, url) as client:
        session = client.session(PROJECT, session_id)
        await done(session.ensure_ready())
        yield session


def prompt(**directions):
    return json.dumps(directions)


def release(url):
    """Let the agent end its turn, now that every delta has been read."""
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port)) as connection:
        connection.sendall(b"POST /release HTTP/1.1\r\n\r\n")
        connection.recv(1)


async def events(mode, url, session_id, deltas):
    told = []
    async with ready(mode, url, session_id) as session:
        with Stopwatch() as watch:
            if mode == "async":
                async with session.stream(coalesce=False) as stream:
                    await session.send(prompt(deltas=deltas))
                    async for event in stream:
                        if isinstance(event, PartDeltaEvent):
                            told.append(event.properties.delta)
                            if len(told) == deltas:
                                break
            else:
                with session.stream(coalesce=False) as stream:
                    session.send(prompt(deltas=deltas))
                    for event in stream:
                        if isinstance(event, PartDeltaEvent):
                            told.append(event.properties.delta)
                            if len(told) == deltas:
                                break
    release(url)
    check("".join(told) == text_of(deltas), "wrong events")
    return watch.seconds / deltas


async def text(mode, url, session_id, deltas):
    told, expected = [], text_of(deltas)
    left = len(expected)
    async with ready(mode, url, session_id) as session:
        with Stopwatch() as watch:
            if mode == "async":
                async with session.run_stream(prompt(deltas=deltas)) as turn:
                    async for piece in turn.text_stream:
                        told.append(piece)
                        if not (left := left - len(piece)):
                            release(url)
                    result = await turn.result()
            else:
                with session.run_stream(prompt(deltas=deltas)) as turn:
                    for piece in turn.text_stream:
                        told.append(piece)
                        if not (left := left - len(piece)):
                            release(url)
                    result = turn.result()
    check("".join(told) == result.text == expected, "wrong text")
    return watch.seconds / deltas


async def paced(mode, url, session_ids, deltas, shows_text):
    """Also returns, for each turn, when each piece of its text came and how long it was."""
    turns, now = range(len(session_ids)), time.monotonic

    def run(session, turn):
        return session.run(prompt(deltas=deltas, turn=turn))

    def show(session, turn):
        with session.run_stream(prompt(deltas=deltas, turn=turn)) as running:
            pieces[turn] = [(now(), piece) for piece in running.text_stream]
            return running.result()

    async def show_async(session, turn):
        async with session.run_stream(prompt(deltas=deltas, turn=turn)) as running:
            pieces[turn] = [(now(), piece) async for piece in running.text_stream]
            return await running.result()

    pieces, work = [[] for _ in turns], run if not shows_text else show_async if mode == "async" else show
    async with connect(mode, url) as client:
        sessions = [client.session(PROJECT, session_id) for session_id in session_ids]
        for session in sessions:
            await done(session.ensure_ready())
        with Stopwatch() as watch:
            results = await at_once(mode == "async", work, sessions, turns)
    expected = [text_of(deltas, turn) for turn in turns]
    check([result.text for result in results] == expected, "wrong answers")
    check(not shows_text or ["".join(piece for _, piece in each) for each in pieces] == expected, "wrong text")
    return watch.seconds / deltas / len(turns), [[(at, len(piece)) for at, piece in each] for each in pieces]


async def time_calls(call, session_id, calls):
    await call()
    with Stopwatch() as watch:
        found = [await call() for _ in range(calls)]
    check(found == [session_id] * calls, "wrong records")
    return watch.seconds / calls


async def get(mode, url, session_id, calls, streams_of=()):
    async with connect(mode, url) as client, AsyncExitStack() as stack:
        session, others = client.session(PROJECT, session_id), [client.session(PROJECT, each) for each in streams_of]

        async def call():
            return (await done(session.get())).session_id

        opened = await asyncio.gather(*(stack.enter_async_context(other.stream()) for other in others))
        seconds = await time_calls(call, session_id, calls)
        for other, stream in zip(others, opened, strict=True):
            await other.send(prompt(answer="still here"))
            async for event in stream:
                check(event.type != "stream.gap", "a stream was dropped")
                if isinstance(event, PartDeltaEvent):
                    break
    return seconds


async def bare_get(mode, url, session_id, calls):
    client = (httpx.AsyncClient if mode == "async" else httpx.Client)(headers={"Authorization": f"Bearer {KEY}"})

    async def call():
        return (await done(client.get(f"{url}/v1/projects/{PROJECT}/sessions/{session_id}"))).json()["session_id"]

    seconds = await time_calls(call, session_id, calls)
    await (client.aclose() if mode == "async" else done(client.close()))
    return seconds


async def bare_streams(mode, url, session_ids):
    """Read each session's event stream until its turn ends."""
    async with connect(mode, url) as client:
        runtimes = [await done(client.session(PROJECT, each).ensure_ready()) for each in session_ids]
    options = {"headers": {"Authorization": f"Bearer {KEY}"}, "timeout": 60, "limits": httpx.Limits()}
    bare = (httpx.AsyncClient if mode == "async" else httpx.Client)(**options)

    def read(route):
        with bare.stream("GET", route) as reply:
            return list(takewhile(lambda chunk: b"session.idle" not in chunk, reply.iter_bytes()))

    async def read_async(route):
        async with bare.stream("GET", route) as reply:
            chunks, more = [], reply.aiter_bytes()
            while b"session.idle" not in (chunk := await anext(more)):
                chunks.append(chunk)
            return chunks

    routes = [f"{url}/v1{api.stream_events(runtime.sandbox_id).kwargs['url']}" for runtime in runtimes]
    read_chunks = await at_once(mode == "async", read_async if mode == "async" else read, routes)
    check(all(b"".join(chunks).count(b"server.heartbeat") >= 11 for chunks in read_chunks), "heartbeats are missing")


async def crowd(mode, url, session_ids, **directions):
    """Run a turn in every session at once. Returns CPU seconds and the rise in peak memory, in KiB, for each."""
    answers = [uuid.uuid4().hex for _ in session_ids]
    async with connect(mode, url) as client:

        def run(session_id, answer):
            return client.session(PROJECT, session_id).run(prompt(answer=answer, **directions))

        await done(client.session(PROJECT, session_ids[0]).run(prompt(answer="warm")))
        before = peak_kib()
        with Stopwatch() as watch:
            results = await at_once(mode == "async", run, session_ids, answers)
    check([result.text for result in results] == answers, "wrong answers")
    return watch.seconds / len(answers), (peak_kib() - before) / len(answers)


async def hold(url, session_ids):
    """Like `crowd`, for turns that arrive one after another, as a service's do."""
    answers, starting = [uuid.uuid4().hex for _ in session_ids], asyncio.Semaphore(STARTING_AT_ONCE)

    async def run(session_id, answer):
        async with AsyncExitStack() as stack:
            async with starting:
                turn = client.session(PROJECT, session_id).run_stream(prompt(answer=answer, output=100), timeout=3600)
                await stack.enter_async_context(turn)
            return (await turn.result()).text

    async with connect("async", url) as client:
        check(await at_once(True, run, session_ids, answers) == answers, "wrong answers")


def peak_kib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)


async def turns(mode, url, session_id, count):
    answers = [uuid.uuid4().hex for _ in range(count)]
    async with ready(mode, url, session_id) as session:
        with Stopwatch() as watch:
            told = [(await done(session.run(prompt(answer=answer)))).text for answer in answers]
    check(told == answers, "wrong answers")
    return watch.seconds / count


async def first_and_follow_up(mode, url, session_id):
    """Return the wall seconds of a new handle's first turn, and of its second."""
    seconds = []
    async with connect(mode, url) as client:
        session = client.session(PROJECT, session_id)
        for answer in (uuid.uuid4().hex, uuid.uuid4().hex):
            began = time.monotonic()
            check((await done(session.run(prompt(hold=0.2, answer=answer)))).text == answer, "a wrong answer")
            seconds.append(time.monotonic() - began)
    return seconds


async def round_trip(mode, url, session_id):
    """Return the wall seconds of one call on an open connection."""
    async with ready(mode, url, session_id) as session:
        await done(session.get())
        began = time.monotonic()
        await done(session.get())
        return time.monotonic() - began


async def lateness(mode, url, session_id, hold):
    """Return the wall seconds from the turn's end to `run` returning. The answer is the time of that end."""
    async with ready(mode, url, session_id) as session:
        result = await done(session.run(prompt(hold=hold)))
        return time.monotonic() - float(result.text)


if __name__ == "__main__":
    serve(
        events,
        text,
        paced,
        get,
        bare_get,
        bare_streams,
        crowd,
        hold,
        peak_kib,
        turns,
        first_and_follow_up,
        round_trip,
        lateness,
    )
