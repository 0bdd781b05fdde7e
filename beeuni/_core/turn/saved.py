"""When the transcript that the server saves proves how a turn ended."""

from __future__ import annotations

from datetime import datetime, timedelta

from attrs import frozen

from beeuni_client import models

from . import timing
from .attribution import TurnMessages
from .diagnosis import logged_failure
from .ending import ABORTED, ABORTED_UNMARKED, ANSWERED, EMPTY, Ending
from .log import is_failed_attempt
from .state import TurnState


@frozen
class SavedCopy:
    messages: list[models.Message]
    saved_at: datetime | None


def proven_ending(state: TurnState, turn: TurnMessages, copy: SavedCopy, log: models.TurnLog) -> Ending | None:
    """The copy may be from the middle of the turn, where a failure or a step that pi retries looks like its end."""
    shown = state.ending_in(turn)
    if shown is None or turn.lacks(state.events.last_step):
        return None
    if shown in (ANSWERED, EMPTY) and turn.background_subagents:
        return None
    # A conversation keeps its id when it moves to pi, whose answers read as unmarked aborts to OpenCode's rules.
    if shown == ABORTED_UNMARKED and not turn.messages[-1].info.error:
        return None
    message_ids = state.prompt.own | turn.ids
    is_answer = shown == ANSWERED and state.harness.sends_finish
    is_listed = any(running.message_id in message_ids for running in log.turns)
    if not (is_answer or turn.overtaken or (_is_current(copy, log) and not is_listed)):
        return None
    shown = ABORTED if _was_aborted_in_pause(turn, shown, log, message_ids) else shown
    may_be_timeout = shown == ABORTED and state.harness.timeout_looks_like_abort
    failure = logged_failure(log, message_ids) if may_be_timeout else None
    return state.memory.own_ending(turn.messages, shown) or failure or shown


def _was_aborted_in_pause(turn: TurnMessages, shown: Ending, log: models.TurnLog, message_ids: set[str]) -> bool:
    """A newer server saves a step that was to be retried as it saves a final failure. But that fails the turn."""
    last, step = log.last_ended, turn.last_step
    has_completed = last is not None and last.message_id in message_ids and last.end_reason == "completed"
    return has_completed and shown.code == "FAILED" and step is not None and is_failed_attempt(step)


def may_be_late(state: TurnState, turn: TurnMessages, log: models.TurnLog) -> bool:
    """Whether the server has completed the turn, and has yet to save its end."""
    last = log.last_ended
    if last is None or last.end_reason != "completed":
        return False
    return last.message_id in state.prompt.own | turn.ids and state.ending_in(turn) is None


def _is_current(copy: SavedCopy, log: models.TurnLog) -> bool:
    """Whether the copy was saved at the end of the session's last turn, or later."""
    last = log.last_ended
    if last is None or last.end_reason not in ("completed", "failed"):
        return False
    is_early = copy.saved_at and last.ended_at and copy.saved_at < last.ended_at - timedelta(seconds=timing.SAVED_AHEAD)
    return not is_early and any(message.info.id == last.message_id for message in copy.messages)
