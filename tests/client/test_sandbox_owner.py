"""What the callers of one session share."""

from contextlib import ExitStack

import httpx
import pytest

from beeuni import Clock, NetworkError
from beeuni.testing import FastClock, Gate, Say
from support.files import connections, eventually


def proxied(server):
    return [exchange for exchange in server.received() if "/p/" in exchange.path]


def test_twenty_waiters_cost_what_one_does(client, server, session, agent, background):
    gate, clock = Gate(), FastClock(10)
    agent.script = [gate, Say("Done.")]
    receipt = session.send("go")
    with ExitStack() as stack:
        handles = [client.session(session.project_id, session.session_id) for _ in range(20)]
        results = [background(stack.enter_context(handle.turn(receipt)).result) for handle in handles]
        began = clock.now()
        eventually(lambda: clock.now() > began + 8)  # each has made its own first read by then
        before, began = len(proxied(server)), clock.now()
        eventually(lambda: clock.now() > began + 16)
        per_minute = (len(proxied(server)) - before) / (clock.now() - began) * 60
        gate.open()
        assert {result.result().text for result in results} == {"Done."}
    assert (len(server.received("stream_events")), per_minute <= 150) == (1, True)


def test_streams_and_turns_share_one_connection_until_the_last_leaves(client, server, session, agent):
    agent.script = [Say("Done.")]
    other = client.session(session.project_id, session.session_id)
    with session.stream() as first:
        with other.stream() as second:
            other.run("go")
            for events in (first, second):
                assert next(events).type == "server.connected"
                assert next(event for event in events if event.type == "session.idle")
        server.faults.emit(session.session_id, {"type": "test.mark"})
        assert next(event for event in first if event.type in ("test.mark", "stream.gap")).type == "test.mark"
        assert (len(server.received("stream_events")), len(server.received("start_session"))) == (1, 1)
        before = len(connections(server))
    eventually(lambda: len(connections(server)) == before - 1)


def test_a_slow_reader_beside_another_gets_a_gap_and_holds_nobody_up(server, session):
    big = {"type": "test.big", "properties": "x" * 2**20}
    with session.stream(coalesce=False) as slow, session.stream(coalesce=False) as fast:
        next(fast)
        for _ in range(12):
            server.faults.emit(session.session_id, big)
            assert next(event for event in fast if event.type != "server.heartbeat").type == "test.big"
        kept = list(iter(lambda: next(slow).type, "stream.gap"))
        assert 0 < kept.count("test.big") < 12
        server.faults.emit(session.session_id, {"type": "test.mark"})
        assert next(event for event in slow if event.type != "server.heartbeat").type == "test.mark"


def test_one_search_finds_a_moved_sandbox_for_every_handle(client, server, session):
    handles = [client.session(session.project_id, session.session_id) for _ in range(3)]
    for _ in range(2):
        for handle in handles:
            handle.messages()
        server.faults.move_runtime(session.session_id)
    assert [exchange.status for exchange in server.received("list_messages")] == [200] * 3 + [404] + [200] * 3
    assert len(server.received("start_session")) == 2


def test_a_ready_sandbox_whose_events_are_not_gets_no_flood_of_requests(connect, server, session):
    server.faults.fail("stream_events", 503, body={"error": "sandbox runtime not ready"}, times=None)
    clock = FastClock(200)
    session, began = connect(clock=clock).session(session.project_id, session.session_id), clock.now()
    with pytest.raises(NetworkError, match="sandbox runtime not ready"), session.stream():
        pass
    assert clock.now() - began > 30


def test_a_search_for_the_runtime_does_not_undo_a_stop_that_overtakes_it(session, server):
    gate = Gate()
    with session.stream() as events:
        server.faults.delay("get_session", gate, after=True)
        server.faults.move_runtime(session.session_id)
        gate.wait_until_reached()
        session.stop()
        gate.open()
        eventually(lambda: len(server.received("get_session")) > 1 or len(server.received("start_session")) > 1)
        events.close()
    assert (session.get().status, len(server.received("start_session"))) == ("stopped", 1)


class StandingClock(Clock):
    """A long wait on it does not end by itself."""

    def real_seconds(self, seconds):
        return seconds if seconds < 5 else 3600


@pytest.mark.parametrize("ending", ["time", "stop", "drop"])
def test_the_stream_lingers_after_a_turn_and_never_reconnects(connect, server, agent, ending):
    agent.script = [Say("Done.")]
    client = connect(clock=FastClock(3) if ending == "time" else StandingClock())
    session_id = client.project(server.project_id).sessions.create().session_id
    for _ in range(2):
        client.session(server.project_id, session_id).run("go")
    session, before = client.session(server.project_id, session_id), len(connections(server))
    if ending == "stop":
        session.stop()
    elif ending == "drop":
        server.faults.cut_stream()
        server.faults.emit(session_id, {"type": "test.mark"})
    eventually(lambda: len(connections(server)) < before)
    assert (len(server.received("stream_events")), len(server.received("start_session"))) == (1, 1)


def test_a_lingering_stream_gives_its_connection_to_a_full_pool(connect, users_client, server, agent):
    agent.script = [Say("Done.")]
    client = connect(http_client=users_client(limits=httpx.Limits(max_connections=2)), clock=StandingClock())
    for _ in range(4):
        assert client.project(server.project_id).sessions.create().run("go").text == "Done."
    assert len(server.received("stream_events")) == 4
