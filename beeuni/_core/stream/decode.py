"""From the data of a frame to a typed event, and from a batch of events to a shorter one."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from beeuni_client import models
from beeuni_client.models.event_envelope import read_payload

from ...events import Event

BATCH_INTERVAL = 0.016
# `json.loads` wraps this call in checks that cost much of a delta's time.
_decode_json = json.JSONDecoder().raw_decode
_target = attrgetter("session_id", "message_id", "part_id", "field")
DELTA_TAG, TEXT_KEY = '"type":"message.part.delta"', '"delta":'


def are_deltas(frames: Iterable[str]) -> bool:
    """Tell, without decoding them, whether all the frames look like deltas."""
    return all(DELTA_TAG in frame for frame in frames)


def read_event(data: str) -> Event | None:
    """Return the event, or None for data that is none. A known type in a shape that it cannot have is kept too."""
    data = data.strip(" \t\r\n")
    try:
        frame, end = _decode_json(data)
    except (ValueError, RecursionError):
        return None
    if end != len(data):
        return None
    if isinstance(frame, dict):
        frame = frame.get("payload", frame)
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        return None
    try:
        return read_payload(frame)
    except (ValueError, TypeError, AttributeError):
        # Under its own tag it would break code that has narrowed on the tag.
        return models.UnknownEvent(type="stream.unreadable", properties=frame)


def read_events(frames: Iterable[str]) -> Iterator[Event]:
    """Build each event as it is asked for."""
    return filter(None, map(read_event, frames))


def read_joined(frames: Sequence[str]) -> list[Event]:
    """Return the events, with the text of the deltas that repeat a delta added to that delta.

    A turn needs only that text, and finding it takes a fraction of the time that decoding a frame does.
    """
    events, index = [], 0
    while index < len(frames):
        if event := read_event(frames[index]):
            events.append(event)
        if isinstance(event, models.PartDeltaEvent) and (texts := _texts_of_repeats(frames, index, event.properties)):
            event.properties.delta += "".join(texts)
            index += len(texts)
        index += 1
    return events


def _texts_of_repeats(frames: Sequence[str], index: int, delta: models.Delta) -> list[str]:
    """Return the texts of the next frames that, from their tag on, differ from this delta's frame in nothing else."""
    first, texts = frames[index], list[str]()
    with suppress(ValueError):
        tag_at = first.index(DELTA_TAG)
        text_at = first.index(TEXT_KEY + '"', tag_at) + len(TEXT_KEY)
        text, end = _decode_json(first, text_at)
        before, after = first[tag_at : text_at + 1], first[end:]
        if text != delta.delta or not (delta.part_id in before or delta.part_id in after):
            return []
        for position in range(index + 1, len(frames)):
            if not (frame := frames[position]).startswith(before, tag_at):
                break
            text, end = _decode_json(frame, text_at)
            if frame[end:] != after:
                break
            texts.append(text)
    return texts


def coalesce(events: Iterable[Event]) -> list[Event]:
    """Merge adjacent deltas of one part's field."""
    merged: list[Event] = []
    run: list[models.PartDeltaEvent] = []
    for event in events:
        if not isinstance(event, models.PartDeltaEvent):
            merged += (_merge(run), event) if run else (event,)
            run = []
        elif run and _target(event.properties) != _target(run[0].properties):
            merged.append(_merge(run))
            run = [event]
        else:
            run.append(event)
    return [*merged, _merge(run)] if run else merged


def _merge(run: list[models.PartDeltaEvent]) -> models.PartDeltaEvent:
    if len(run) == 1:
        return run[0]
    # Field by field, as `attrs.evolve` takes longer than decoding the deltas did.
    last, delta = run[-1], run[-1].properties
    joined = models.Delta(
        session_id=delta.session_id,
        message_id=delta.message_id,
        part_id=delta.part_id,
        field=delta.field,
        delta="".join([event.properties.delta for event in run]),
        additional_properties=delta.additional_properties,
    )
    return models.PartDeltaEvent(
        id=last.id, properties=joined, coalesced=run, additional_properties=last.additional_properties
    )
