"""Finds the prompts that a runtime which steers has put into one turn. Nothing marks them but their place."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from beeuni_client import models

from . import timing
from .messages import is_complete, is_open, is_recovery, is_step, is_typed, repair_of, tool_calls


def merged_with(transcript: Sequence[models.Message], own: set[str], failed: set[str | None]) -> set[str]:
    """Return the other prompts that the runtime has put into one turn with the prompt that has had the ids `own`.

    `failed` has prompts whose turns have failed. One with no step after it was refused, and took in no other.
    """
    own = own | {each.info.id for each in transcript if (repair := repair_of(each)) and repair.prompt_id in own}
    merged: set[str] = set()
    for previous, message in pairwise(transcript):
        if previous.info.id in failed or not _was_fed_in(message, previous):
            continue
        host = previous.info.parent_id or previous.info.id
        if host not in merged:
            if merged & own:
                break
            merged = {host}
        merged.add(message.info.id)
    return merged - own if merged & own else set()


def _was_fed_in(prompt: models.Message, previous: models.Message) -> bool:
    """Whether the prompt came just where the model was about to be called, and not after a finished answer."""
    if not is_typed(prompt) or is_recovery(prompt):
        return False
    info, calls = previous.info, tool_calls(previous)
    is_between_steps = is_step(info) and is_complete(info) and not info.error and calls and not any(map(is_open, calls))
    if not (is_between_steps or is_typed(previous)):
        return False
    # A turn whose runtime died there looks the same, but for the time that a restart takes.
    moments = [info.time.created, info.time.completed, *(call.state.time and call.state.time.end for call in calls)]
    return (prompt.info.time.created or 0) <= max(moment or 0 for moment in moments) + timing.LONGEST_STEER_GAP * 1000
