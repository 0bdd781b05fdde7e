"""A prompt's parts, from what the inbox takes to what the runtime is given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .wire import Json, Refusal

if TYPE_CHECKING:
    from .platform import Session

MOST_PARTS = 64


def accept(session: Session, prompt_id: str, parts: list[Json]) -> list[Json]:
    """Check the parts of a new prompt, and return them as they are stored."""
    if not 1 <= len(parts) <= MOST_PARTS:
        raise Refusal(400, f"a prompt has 1 to {MOST_PARTS} parts")
    if any(part.get("type") not in ("text", "agent") for part in parts):
        raise Refusal(400, "the local server takes text and agent parts")
    if all(part["type"] == "text" and not part["text"].strip() for part in parts):
        raise Refusal(400, "the prompt is empty")
    return parts


async def for_runtime(session: Session, prompt_id: str, parts: list[Json]) -> list[Json]:
    return parts
