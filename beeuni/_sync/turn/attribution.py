# Generated from beeuni/_async/turn/attribution.py by `make generate`. Do not edit.
"""Picks a turn from the conversation, after reading what the conversation's own messages do not show of it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from beeuni_client import api, models

from ..._concurrency.threads import Work
from ..._core.turn.attribution import TurnMessages
from ..._core.turn.messages import subagent_of
from ..._core.turn.state import TurnState
from ..http.transport import Transport
from . import records

ReadBack: TypeAlias = Callable[[str, Callable[[models.Message], bool]], Work[list[models.Message]]]
"""Reads a subagent's conversation from its end, until a message is far enough."""


def find_turn(
    http: Transport, state: TurnState, transcript: list[models.Message], read_subagent: ReadBack
) -> TurnMessages:
    """It makes no request for a turn that has no subagent, no other prompt, and no step that may have been cut."""
    turn = state.find_turn(transcript)
    if state.has_unchecked_merge(turn):
        state.on_merge_checked(turn, http.send(api.get_turns(*state.ids)))
        turn = state.find_turn(transcript)
    while calls := state.unread_delegations(turn):  # a late answer to a subagent's ask can bring more of the turn
        for call in calls:
            is_earlier = partial(_is_before, call)
            messages = read_subagent(subagent_of(call) or "", is_earlier)
            state.on_delegation(call, [message for message in messages if not is_earlier(message)])
        turn = state.find_turn(transcript)
    if steps := state.unexplained_steps(turn):
        records.learn_how_steps_ended(http, state, steps)
        turn = state.find_turn(transcript)
    return turn


def _is_before(call: models.ToolPart, message: models.Message) -> bool:
    """An earlier call may have given the same subagent other work."""
    began = (call.state.time and call.state.time.start) or 0
    return (message.info.time.created or began) < began
