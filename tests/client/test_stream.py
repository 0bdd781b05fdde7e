"""The event stream."""

import asyncio
import json
from concurrent.futures import wait
from contextlib import suppress
from itertools import islice

import pytest

from beeuni import ApiError, Clock, NetworkError, models
from beeuni.testing import FastClock, Gate, Say
from support.files import eventually

MARK = {"type": "test.mark", "properties": {"n": 1}}


def until(events, kind):
    seen = []
    for event in events:
        seen.append(event)
        if event.type == kind:
            return seen
    raise AssertionError(f"the stream ended before {kind}")


def types(events):
    return [event.type for event in events if event.type != "server.heartbeat"]


def test_the_documented_recipe_misses_nothing_sent_after_entry(rig):
    rig.plan("hi", [Say("Hello ", "there")])
    root = rig.session.ensure_ready().runtime_session_id
    with rig.session.stream() as events:
        receipt = rig.session.send("hi")
        seen = until(events, "session.idle")
    assert seen[0].type == "server.connected"
    assert next(event for event in seen if event.type == "message.updated").properties.info.id == receipt.message_id
    assert "".join(event.properties.delta for event in seen if event.type == "message.part.delta") == "Hello there"
    assert seen[-1].properties.session_id == root
    assert "stream.unreadable" not in types(seen)


@pytest.mark.parametrize("coalesce", [True, False])
def test_adjacent_deltas_merge_unless_told_not_to(session, agent, coalesce):
    agent.script = [Say("a", "b", "c")]
    with session.stream(coalesce=coalesce) as events:
        session.run("hi")
        deltas = [event for event in until(events, "session.idle") if event.type == "message.part.delta"]
    assert [event.properties.delta for event in deltas] == (["abc"] if coalesce else ["a", "b", "c"])
    if coalesce:
        assert [event.properties.delta for event in deltas[0].coalesced] == ["a", "b", "c"]
        assert deltas[0].id == deltas[0].coalesced[-1].id


def test_new_and_malformed_events_arrive_with_their_payload(session, server):
    new_part = {"type": "message.part.updated", "properties": {"part": {"type": "hologram", "depth": 3}}}
    new_status = {"type": "session.status", "properties": {"sessionID": "s", "status": {"type": "dreaming"}}}
    malformed = {"type": "session.idle", "properties": {}}
    with session.stream() as events:
        server.faults.emit(session.session_id, new_part, new_status, malformed, {"no": "type"}, MARK)
        _, part, status, unreadable, mark = until(events, "test.mark")
    assert (part.properties.part.type, part.properties.part.depth) == ("hologram", 3)
    assert status.properties.status.type == "dreaming"
    assert (unreadable.type, unreadable.properties) == ("stream.unreadable", malformed)
    assert (type(mark), mark.properties) == (models.UnknownEvent, {"n": 1})


@pytest.mark.parametrize("fault", ["cut", "tear", "silence", "move", "restart"])
def test_a_lost_connection_is_renewed_and_marked_by_a_gap(session, server, fault):
    with session.stream(silence_timeout=5 if fault == "silence" else 600) as events:
        until(events, "server.connected")
        if fault in ("move", "restart"):
            getattr(server.faults, f"{fault}_runtime")(session.session_id)
        else:
            server.faults.silence_stream() if fault == "silence" else server.faults.cut_stream(
                mid_frame=fault == "tear"
            )
            server.faults.emit(session.session_id, {"type": "test.lost"})
        assert types(until(events, "server.connected")) == ["stream.gap", "server.connected"]
        server.faults.emit(session.session_id, MARK)
        assert types(until(events, "test.mark")) == ["test.mark"]


class RecordingClock(Clock):
    """Skips the backoff, and leaves the silence timer alone."""

    def __init__(self):
        self.backoffs = []

    def real_seconds(self, seconds):
        if 0.2 < seconds < 60:
            self.backoffs.append(seconds)
            return 0
        return seconds


def test_it_backs_off_and_then_gives_up_with_the_last_error(connect, server, session):
    clock, seen = RecordingClock(), []
    session = connect(clock=clock, on_error=seen.append).session(session.project_id, session.session_id)
    with session.stream() as events:
        server.faults.fail("stream_events", 502, times=None)
        server.faults.cut_stream("test.lost")
        server.faults.emit(session.session_id, MARK, {"type": "test.lost"})
        assert types(islice(events, 2)) == ["server.connected", "test.mark"]
        with pytest.raises(ApiError) as caught:
            list(events)
    assert (caught.value.status, seen, len(server.received("stream_events"))) == (502, [caught.value], 9)
    for waited, nominal in zip(clock.backoffs, [0.25, 1, 2, 4, 8, 16, 30, 30], strict=True):
        assert nominal <= waited < nominal * 1.5


@pytest.mark.parametrize("flavour", ["async"])
def test_a_cancelled_wait_for_the_next_event_or_text_loses_nothing(connect, server, session, agent):
    chunks = [str(number) for number in range(2000)]
    agent.script = [Say(*chunks)]
    client = connect(clock=Clock())

    async def impatiently(source, seen):
        while len("".join(seen)) < len("".join(chunks)):
            with suppress(TimeoutError):
                item = await asyncio.wait_for(anext(source), 0.005)
                seen.append(item if isinstance(item, str) else getattr(item.properties, "delta", ""))
        return "".join(seen)

    async def both(session):
        async with session.stream() as events, session.run_stream("go") as turn:
            return await asyncio.gather(impatiently(events, []), impatiently(turn.text_stream, []))

    handle = client.session(session.project_id, session.session_id).target
    assert client.wrap(both)(handle) == ["".join(chunks)] * 2


def test_a_stream_does_not_wake_a_stopped_sandbox_that_has_moved(connect, server, session):
    reconnecting = Gate()
    with connect(clock=RecordingClock()).session(session.project_id, session.session_id).stream() as events:
        server.faults.delay("stream_events", reconnecting)
        server.faults.move_runtime(session.session_id)
        session.stop()
        reconnecting.open()
        with pytest.raises(NetworkError, match="the session is stopped"):
            list(events)
    assert session.get().status == "stopped"


def test_a_stream_does_not_wake_a_sandbox_that_was_stopped(connect, session):
    watcher = connect(clock=RecordingClock()).session(session.project_id, session.session_id)
    with watcher.stream() as events:
        session.stop()
        with pytest.raises(ApiError, match="sandbox not ready"):
            list(events)
    assert session.get().status == "stopped"
    with watcher.stream():
        assert session.get().status == "running"


def test_a_refusal_is_raised_on_entry(session, server):
    server.faults.fail("stream_events", 403)
    with pytest.raises(ApiError) as caught, session.stream():
        pass
    assert (caught.value.status, len(server.received("stream_events"))) == (403, 1)


def test_a_huge_event_arrives_and_one_over_the_limit_is_an_error(connect, server, session):
    session = connect(max_event_bytes=9 * 2**20).session(session.project_id, session.session_id)
    with session.stream() as events:
        server.faults.emit(session.session_id, *({"type": "big", "properties": "x" * n * 2**20} for n in (8, 10)))
        assert len(until(events, "big")[-1].properties) == 8 * 2**20
        with pytest.raises(ApiError, match="max_event_bytes"):
            list(events)
    assert len(server.received("stream_events")) == 1


def test_closing_twice_from_another_thread_ends_a_quiet_stream(session, server, background):
    with session.stream(silence_timeout=3600) as events:
        until(events, "server.connected")
        reading = background(list, events)
        close = getattr(events, "target", events).close
        close()
        close()
        assert reading.result() == []
    assert len(server.received("stream_events")) == 1


def test_closing_the_client_ends_its_streams(client, session, background):
    with session.stream(silence_timeout=3600) as events:
        reading = background(list, events)
        client.close()
        assert types(reading.result()) in ([], ["server.connected"])


def test_open_streams_and_long_polls_starve_nothing(connect, server, session, background):
    client = connect(clock=Clock())
    session = client.session(session.project_id, session.session_id)
    session.ensure_ready()
    streams = [client.project(session.project_id).sessions.create().stream() for _ in range(150)]
    for opening in [background(stream.__enter__) for stream in streams]:
        opening.result()
    starts = len(server.received("start_session"))
    server.faults.stall("start_session", times=None)
    polls = [background(session.start, wait=30) for _ in range(40)]
    eventually(lambda: len(server.received("start_session")) == starts + 40)
    session.abort()
    assert not any(poll.done() for poll in polls)
    assert len(server.received("stream_events")) == 150


@pytest.mark.parametrize("signal", ["visible", "online", "retry"])
def test_a_host_signal_ends_the_backoff(connect, server, session, signal, background):
    waiting = Gate()

    class StuckClock(Clock):
        def real_seconds(self, seconds):
            if 0.2 < seconds < 60:
                background(asyncio.run, waiting.pass_through())
                return 3600
            return seconds

    client = connect(clock=StuckClock())
    with client.session(session.project_id, session.session_id).stream() as events:
        server.faults.cut_stream()
        server.faults.emit(session.session_id, MARK)
        waiting.wait_until_reached()
        waiting.open()
        client.notify_host_signal(signal)
        assert until(events, "stream.gap")[-1].properties.seconds > 0


def test_online_renews_a_connection_that_looks_open(client, session, server):
    with session.stream(silence_timeout=3600) as events:
        client.notify_host_signal("online")
        until(events, "stream.gap")
    assert len(server.received("stream_events")) == 2


def test_a_users_transport_is_reconnected_with_the_last_event_id(connect, server, session, flavour):
    calls = []

    def transport(*, url, headers, signal):
        calls.append((url, headers))
        if len(calls) == 3:
            raise type("Refused", (Exception,), {"status": 403})
        yield {"data": json.dumps(MARK), "id": f"id-{len(calls)}"}
        raise ConnectionError

    async def async_transport(**arguments):
        for message in transport(**arguments):
            yield message

    client = connect(event_transport=transport if flavour == "sync" else async_transport, clock=FastClock(100))
    with client.session(session.project_id, session.session_id).stream() as events:
        assert types(islice(events, 3)) == ["test.mark", "stream.gap", "test.mark"]
        with pytest.raises(ApiError) as caught:
            list(events)
    assert (caught.value.status, isinstance(caught.value, NetworkError)) == (403, False)
    assert [headers.get("Last-Event-ID") for _, headers in calls] == [None, "id-1", "id-2"]
    assert calls[0][0] == f"{session.ensure_ready().runtime_url}/global/event"
    assert calls[0][1]["Authorization"] == f"Bearer {server.api_key}"
    assert server.received("stream_events") == []


def test_closing_a_stream_ends_every_reader_of_it(session, background):
    with session.stream(coalesce=False) as events:
        next(iter(events))
        readers = [background(list, events) for _ in range(3)]
        assert not wait(readers, timeout=0.2).done
    assert [reader.result(timeout=20) for reader in readers] == [[]] * 3
