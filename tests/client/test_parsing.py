"""Properties of the framer and the coalescer, and the recordings of the real runtime."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beeuni import models
from beeuni._core.stream.decode import coalesce, read_event, read_events, read_joined
from beeuni._core.stream.sse import Framer, whole_chunks

RECORDINGS = Path(__file__).parents[1] / "recordings"
UNMODELLED = {"sync", "file.watcher.updated"}


def frames(data, cuts):
    framer, bounds = Framer(2**20), [0, *sorted(cuts), len(data)]
    return [frame for start, end in pairwise(bounds) for frame in framer.feed(data[start:end])]


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("path", sorted(RECORDINGS.glob("*.sse")), ids=lambda path: path.name)
def test_a_recording_gives_the_same_typed_events_however_it_is_split(path):
    data, seeded = path.read_bytes(), random.Random(path.name)
    sent = [json.loads(line[6:]) for line in data.split(b"\n") if line]
    expected = [without_nulls(frame.get("payload", frame)) for frame in sent]
    splits = [[], range(len(data)), *(seeded.sample(range(len(data)), 60) for _ in range(5))]
    for cuts in splits:
        events = [read_event(frame.data) for frame in frames(data, cuts)]
        assert [without_nulls(event.to_dict()) for event in events] == expected
    assert {event.type for event in events if isinstance(event, models.UnknownEvent)} <= UNMODELLED


@pytest.mark.parametrize("path", sorted(RECORDINGS.glob("*.json")), ids=lambda path: path.name)
def test_a_recorded_transcript_is_typed_and_loses_nothing(path):
    sent = json.loads(path.read_bytes())
    messages = [models.Message.from_dict(message) for message in sent]
    assert [message.to_dict() for message in messages] == sent
    assert not any(isinstance(part, models.UnknownPart) for message in messages for part in message.parts)


LINES = st.text(st.characters(codec="utf-8", exclude_characters="\r\n") | st.sampled_from("\u2028\x85\ufeff :"))


@given(st.lists(st.lists(LINES, min_size=1, max_size=3), max_size=5), st.sampled_from(["\n", "\r\n", "\r"]), st.data())
def test_the_framer_gives_every_whole_frame_and_no_torn_one(messages, newline, data):
    start = data.draw(st.sampled_from(["", "\ufeff", f": a comment{newline}{newline}"]))
    body = "".join("".join(f"data: {line}{newline}" for line in lines) + newline for lines in messages)
    stream = (start + body + data.draw(st.sampled_from(["", "data: torn", f"data: torn{newline}"]))).encode()
    cuts = data.draw(st.lists(st.integers(0, len(stream)), max_size=12))
    assert [frame.data for frame in frames(stream, cuts)] == ["\n".join(lines) for lines in messages]


def test_whole_chunks_are_found_in_either_case_of_their_sizes():
    assert whole_chunks(b"a\r\ndata: 12\n\n\r\nA\r\ndata: 34\n\n\r\n") == [b"data: 12\n\n", b"data: 34\n\n"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["message.part.updated", "session.idle", "text"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "payload", "properties", "part"]), inner)
    ),
)


@given(JSON)
def test_any_json_is_an_event_or_is_skipped(value):
    event = read_event(json.dumps(value))
    assert event is None or isinstance(event.type, str)


@given(st.lists(st.tuples(st.sampled_from([None, "a", "b"]), st.sampled_from(["text", "other"]), st.text(max_size=3))))
def test_coalescing_merges_all_adjacent_deltas_and_loses_nothing(rows):
    def event(number, part, field, text):
        delta = models.Delta(session_id="s", message_id="m", part_id=part, field=field, delta=text)
        return (
            models.PartDeltaEvent(id=str(number), properties=delta) if part else models.UnknownEvent(type=str(number))
        )

    events = [event(number, *row) for number, row in enumerate(rows)]
    merged = coalesce(events)
    assert [original for event in merged for original in getattr(event, "coalesced", None) or [event]] == events
    for event in merged:
        if originals := getattr(event, "coalesced", None):
            assert len({(each.properties.part_id, each.properties.field) for each in originals}) == 1
            assert event.properties.delta == "".join(each.properties.delta for each in originals)
            assert event.id == originals[-1].id
    targets = [(e.properties.part_id, e.properties.field) if e.properties else e.type for e in merged]
    assert all(first != second for first, second in pairwise(targets))


@given(
    st.lists(st.tuples(st.sampled_from("aaab"), st.text('ab"\\}\n🐝', max_size=4), st.sampled_from([0, 0, 0, 1, 4]))),
    st.permutations(["id", "type", "properties"]),
    st.permutations(["sessionID", "messageID", "partID", "field", "delta", "extra"]),
    st.sampled_from([None, {"delta": "decoy"}]),
    st.booleans(),
)
def test_a_turn_reads_the_same_text_as_from_each_delta_decoded(rows, outer, inner, extra, escapes):
    def frame(number, part, text, lost):
        values = {"sessionID": "s", "messageID": "m", "partID": f"prt_{part}", "field": "text", "delta": text}
        properties = {name: values.get(name, extra) for name in inner}
        event = {"id": f"evt_{number}", "type": "message.part.delta", "properties": properties}
        whole = json.dumps({name: event[name] for name in outer}, separators=(",", ":"), ensure_ascii=escapes)
        return whole[: len(whole) - lost]

    sent = [frame(number, *row) for number, row in enumerate(rows)]
    joined, decoded = coalesce(read_joined(sent)), coalesce(read_events(sent))
    assert [event.properties for event in joined] == [event.properties for event in decoded]


def test_the_real_runtimes_deltas_are_joined_without_decoding_each():
    recorded = [frame.data for path in RECORDINGS.glob("*.sse") for frame in frames(path.read_bytes(), [])]
    delta = next(frame for frame in recorded if "message.part.delta" in frame)
    assert [event.properties.delta for event in read_joined([delta] * 3)] == [read_event(delta).properties.delta * 3]
