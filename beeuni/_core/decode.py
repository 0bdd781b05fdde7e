"""From the data of a frame to a typed event, and from a batch of events to a shorter one."""

import json
from collections.abc import Iterable
from itertools import groupby

from attrs import evolve

from beeuni_client import models
from beeuni_client.models.event_envelope import read_payload

from ..events import Event

BATCH_INTERVAL = 0.016
# `json.loads` wraps this call in checks that cost much of a delta's time.
_decode_json = json.JSONDecoder().raw_decode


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


def coalesce(events: Iterable[Event]) -> list[Event]:
    """Merge adjacent deltas of one part's field."""
    merged: list[Event] = []
    for target, run in groupby(events, _delta_target):
        if target is None:
            merged += run
            continue
        deltas = [event for event in run if isinstance(event, models.PartDeltaEvent)]
        last = deltas[-1]
        if len(deltas) > 1:
            text = "".join(event.properties.delta for event in deltas)
            last = evolve(last, properties=evolve(last.properties, delta=text), coalesced=deltas)
        merged.append(last)
    return merged


def _delta_target(event: Event) -> tuple[str, ...] | None:
    if not isinstance(event, models.PartDeltaEvent):
        return None
    delta = event.properties
    return delta.session_id, delta.message_id, delta.part_id, delta.field
