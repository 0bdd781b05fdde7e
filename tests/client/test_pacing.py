"""Many busy streams are read on one tick."""

import time
from contextlib import ExitStack

import pytest

from beeuni._core.stream.pacing import LARGE_READ, TICK_SECONDS, Pace, Pacer
from beeuni.testing import Gate, Say
from support.files import eventually
from support.fronts import TlsFront


def next_reads(streams, seconds_between_reads):
    pacer, times = Pacer(), [1000 + step * seconds_between_reads for step in range(1, 30)]
    reads = [(now, pacer.next_read(each, now - seconds_between_reads, now)) for now in times for each in range(streams)]
    return reads[-100:]


def test_many_busy_streams_wait_for_the_same_tick():
    for now, tick in next_reads(40, 0.021):
        assert 0 < tick - now <= TICK_SECONDS < 0.1
        assert tick / TICK_SECONDS == pytest.approx(round(tick / TICK_SECONDS), abs=1e-6)


@pytest.mark.parametrize(("streams", "seconds_between_reads"), [(1, 0.02), (7, 0.02), (1000, 10)])
def test_a_few_streams_and_silent_ones_never_wait(streams, seconds_between_reads):
    assert not any(tick for _, tick in next_reads(streams, seconds_between_reads))


def test_a_short_read_amid_a_backlog_does_not_wait_and_one_after_it_does():
    pacer = Pacer()
    own, *others = [Pace(pacer) for _ in range(10)]

    def next_read(size, now):
        for other in others:
            other.next_read(300, now)
        return own.next_read(size, now)

    assert not any(next_read(LARGE_READ if step % 4 else 300, 1000 + step / 100) for step in range(1, 100))
    assert [next_read(300, 1001 + step / 100) for step in range(20)][-1]


def test_the_deltas_of_many_turns_come_in_batches_over_tls(server, agent, connect, background, tmp_path, monkeypatch):
    gates, words = [Gate() for _ in range(101)], [f"{number} " for number in range(100)]
    agent.script = [Say(*(each for pair in zip(gates, words, strict=False) for each in pair), gates[-1])]
    told = [[] for _ in range(10)]

    def follow(turn, pieces):
        for piece in turn.text_stream:
            pieces.append(piece)

    with TlsFront(server, tmp_path).serving() as front:
        monkeypatch.setenv("SSL_CERT_FILE", str(front.authority_file))
        with connect(base_url=front.url) as client, ExitStack() as stack:
            project = client.project(server.project_id)
            turns = [stack.enter_context(project.sessions.create().run_stream("go")) for _ in told]
            following = [background(follow, turn, pieces) for turn, pieces in zip(turns, told, strict=True)]
            for gate in gates[:-1]:
                gate.open()
                time.sleep(0.01)  # so that each delta has a TLS record of its own
            eventually(lambda: all("".join(pieces) == "".join(words) for pieces in told))
            gates[-1].open()
            assert [each.result() for each in following] == [None] * 10
    assert max(map(len, told)) < 60
