"""Where the SDK makes spans. This tracer makes none, so that without a provider OpenTelemetry is never loaded."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...turn_events import TurnEvent
    from ...turns import TurnResult

NO_SPAN = nullcontext()


class TurnTrace:
    def active(self) -> AbstractContextManager[object]:
        """Make the turn's span the parent of what the block does, and note the error that leaves it.

        The user's code between two such blocks may run in any task or thread, so the span is not current there.
        """
        return NO_SPAN

    def note(self, events: list[TurnEvent]) -> None:
        """Take the turn's new events."""

    def note_open_asks(self, ask_ids: Collection[str]) -> None:
        """End the spans of the asks that are no longer open."""

    def end(self, result: Callable[[], TurnResult] | None, *, is_over: bool) -> None:
        """The caller has left the turn. There is no result if it did not start."""


class Tracer:
    def span(self, name: str, attributes: Mapping[str, Any]) -> AbstractContextManager[object]:
        """Make a span around a block."""
        return NO_SPAN

    def turn(self, ids: tuple[str, str]) -> TurnTrace:
        """Begin the span of a turn in this project and session."""
        return TurnTrace()


def tracer_for(provider: Any, base_url: str) -> Tracer:
    if provider is None:
        return Tracer()
    if not callable(getattr(provider, "get_tracer", None)):
        raise TypeError(f"tracer_provider must be an OpenTelemetry TracerProvider, not {type(provider).__name__}")
    from .spans import OpenTelemetryTracer

    return OpenTelemetryTracer(provider, base_url)
