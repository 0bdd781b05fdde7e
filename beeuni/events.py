"""The events of `session.stream()`. Narrow them by `event.type`, or by class with `match`."""

from typing import TypeAlias

from beeuni_client.models.event_envelope import EventEnvelopePayload

Event: TypeAlias = EventEnvelopePayload
"""Any event. Its classes are in `beeuni.models`; a type that this version lacks is an `UnknownEvent`."""
