"""Offsets of text, and a watcher that joins while a text is being written."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beeuni import Beeuni, Clock, TextCursor, TurnDiscard, TurnText
from beeuni.testing import Gate, Retry, Say, Think


def read_until(turn, end, parts):
    """Apply events by their offsets, as a relay's client does, until the text ends with `end`."""
    for event in turn:
        if event.type == "discard":
            del parts[event.part_id]
        elif event.type in ("text", "reasoning"):
            assert event.offset == len(parts.setdefault(event.part_id, ""))
            parts[event.part_id] += event.text
            if parts[event.part_id].endswith(end):
                return
    raise AssertionError(f"the turn ended with {parts}")


def test_offsets_count_characters_and_start_over_with_each_part(session, agent, server):
    agent.script = [Think("Hm", "m."), Say("Wrong ", "start"), Retry(), Say("Naïve 🐝", " ", "and ", "done.")]
    server.faults.cut_stream("message.part.delta", skip=5)
    with session.run_stream("go") as turn:
        read_until(turn, "done.", parts := {})
    assert list(parts.values())[-1] == "Naïve 🐝 and done."


@pytest.mark.parametrize("harness", ["opencode", "pi"])
@pytest.mark.parametrize("first_leaves", [False, True])
def test_a_second_watcher_gets_the_text_so_far_and_then_follows(connect, server, agent, harness, first_leaves):
    server.values.harness, gates = harness, [Gate(), Gate()]
    agent.script = [Say("One ", "two ", gates[0], "three ", gates[1], "four")]
    session = connect(clock=Clock()).project(server.project_id).sessions.create()
    with session.run_stream("go", idempotency_key="key", timeout=30) as first:
        read_until(first, "two ", {})
        if first_leaves:
            first.__exit__(None, None, None)
        with (
            session.turn(first.receipt, timeout=30) as by_receipt,
            session.run_stream("go", idempotency_key="key", timeout=30) as by_key,
        ):
            watchers = [(by_receipt, {}), (by_key, {})]
            for end, gate in [("two ", gates[0]), ("three ", gates[1]), ("four", Gate())]:
                for turn, parts in watchers:
                    read_until(turn, end, parts)
                gate.open()
            for turn, parts in watchers:
                assert [*parts.values()] == [turn.result().text] == ["One two three four"]
    assert len(server.received("stream_events")) == 1


@settings(max_examples=60)
@given(st.lists(st.tuples(st.text("a 🐝", min_size=1), st.booleans()), min_size=1, max_size=5), st.data())
def test_a_cursor_gives_each_character_once_however_the_connections_cut_it(texts, data):
    texts, shown, cursor = [*texts, ("The end.", False)], {}, TextCursor()

    def watch(begun):
        """What a new watcher is shown: parts in other pieces, and none that was dropped before it came."""
        for number, (text, is_dropped) in enumerate(texts):
            if not (is_dropped and number < begun):
                cut = data.draw(st.integers(0, len(text)))
                yield from (TurnText(text[a:b], str(number), offset=a) for a, b in ((0, cut), (cut, None)) if text[a:b])
                yield from [TurnDiscard(str(number))] * is_dropped

    begun = 0
    for most in (*data.draw(st.lists(st.integers(0, 6), max_size=4)), None):
        cursor = TextCursor.from_dict(cursor.to_dict())
        begun = data.draw(st.integers(max([begun, *map(int, shown)]), len(texts)))
        for event in islice((new for each in watch(begun) for new in cursor.advance(each)), most):
            if event.type == "discard":
                del shown[event.part_id]
            else:
                shown[event.part_id] = shown.get(event.part_id, "") + event.text
    assert list(shown.values()) == [text for text, is_dropped in texts if not is_dropped]


def test_a_second_watcher_gets_the_text_so_far_on_the_real_opencode(real_opencode):
    (server, model), gate = real_opencode, Gate()
    model.plan("Count to three", [Say("One ", "two ", gate, "three")])
    client = Beeuni(api_key=server.api_key, base_url=server.base_url)
    with client, client.project(server.project_id).sessions.create() as session:
        with session.run_stream("Count to three", timeout=100) as first:
            read_until(first, "two ", {})
        with session.turn(first.receipt, timeout=60) as second:
            read_until(second, "two ", parts := {})
            gate.open()
            read_until(second, "three", parts)
    assert list(parts.values()) == ["One two three"]
