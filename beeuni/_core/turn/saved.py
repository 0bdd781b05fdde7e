"""Reading a finished turn from the transcript that the server saves, while the sandbox is off."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from beeuni_client import api, models

from ...errors import ApiError
from ...types import Runtime
from .. import boot, older, retry
from ..calls import then
from ..steps import Pause, Steps, send
from .attribution import TurnMessages, find_turn
from .diagnosis import logged_failure
from .ending import ABORTED, ANSWERED, EMPTY, Ending
from .messages import is_typed
from .state import TurnState
from .transcript import FIRST_PAGE, LARGEST_PAGE

SAVED_AHEAD = timedelta(seconds=5)
"""How long before a turn's end is recorded its last copy may have been saved."""
READS_AGAIN = 2


def stand_in(session: models.SessionInfo) -> Runtime:
    """Return a runtime with no address. Its conversation's id is enough to read saved messages by."""
    return Runtime(session.runtime_session_id or session.opencode_session_id or "", "", "", None)


def newest_id(project_id: str, session_id: str) -> Steps[str | None]:
    window = yield from _read_window((project_id, session_id), 1, None)
    return window.messages[-1].info.id if window and window.messages else None


def read_ending(state: TurnState, *, is_waiting: bool) -> Steps[Ending | None]:
    """Return the ending if the saved copy proves it, and leave the turn in `state`. The prompt has left the inbox.

    A caller that `is_waiting` may pause for a late copy. It may also ask for a replaced id, which would wake the
    sandbox if the prompt had been deleted.
    """
    prompt, known = state.prompt, state.turn
    for reads_left in range(READS_AGAIN if is_waiting else 0, -1, -1):
        log = yield from send(api.get_turns(*state.ids))
        messages, saved_at = yield from _read_turn(state)
        typed = {message.info.id for message in messages if is_typed(message)}
        if is_waiting and typed.isdisjoint(prompt.own) and (ending := (yield from prompt.identify(typed))):
            return ending
        state.turn = find_turn(messages, prompt.own, prompt.other_prompts, state.harness)
        if ending := _proven_ending(state, log, _is_current(messages, saved_at, log)):
            state.events.on_transcript(state.turn)
            return ending
        last = log.last_ended
        may_come = last and last.end_reason == "completed" and last.message_id in state.message_ids
        is_missing = not state.turn.messages or state.shown_ending() is None
        state.turn = known
        if not (reads_left and may_come and is_missing):
            break
        yield Pause(boot.POLL_PAUSE)
    return None


def _proven_ending(state: TurnState, log: models.TurnLog, is_current: bool) -> Ending | None:
    """The copy may be from the middle of the turn, where a failure or a step that pi retries looks like its end."""
    shown = state.shown_ending()
    if shown is None or state.transcript_lags or (shown in (ANSWERED, EMPTY) and state.background_subagents):
        return None
    if _may_have_switched_harness(state.turn, shown):
        return None
    is_answer = shown == ANSWERED and state.harness.sends_finish
    is_listed = any(running.message_id in state.message_ids for running in log.turns)
    if not (is_answer or state.turn.overtaken or (is_current and not is_listed)):
        return None
    is_timeout = shown == ABORTED and state.harness.timeout_looks_like_abort
    return state.own_ending(shown) or (logged_failure(log, state.message_ids) if is_timeout else None) or shown


def _may_have_switched_harness(turn: TurnMessages, shown: Ending) -> bool:
    """A conversation keeps its id when it moves to pi, whose answers read as unmarked aborts to OpenCode's rules."""
    return shown.code == "ABORTED" and shown != ABORTED and not turn.messages[-1].info.error


def _is_current(messages: list[models.Message], saved_at: datetime | None, log: models.TurnLog) -> bool:
    """Whether the copy was saved at the end of the session's last turn, or later."""
    last = log.last_ended
    if last is None or last.end_reason not in ("completed", "failed"):
        return False
    is_early = saved_at and last.ended_at and saved_at < last.ended_at - SAVED_AHEAD
    return not is_early and any(message.info.id == last.message_id for message in messages)


def _read_turn(state: TurnState) -> Steps[tuple[list[models.Message], datetime | None]]:
    """Return the newest messages, back to where the prompt's must be, and when they were saved."""
    after_id = state.recent.after_id
    messages, saved_at = yield from read_back(
        state.ids, lambda message: message.info.id in (after_id, *state.prompt.own)
    )
    ids = [message.info.id for message in messages]
    first = ids.index(after_id) + 1 if after_id in ids else 0
    return messages[first:], saved_at


def read_back(
    ids: tuple[str, str], is_far_enough: Callable[[models.Message], bool], child: str | None = None
) -> Steps[tuple[list[models.Message], datetime | None]]:
    """Read windows from the newest back, until one has a message that is far enough. Oldest first."""
    windows: dict[str | None, models.SavedTranscript] = {}
    limit, before = FIRST_PAGE, None
    while before not in windows and (window := (yield from _read_window(ids, limit, before, child))):
        windows[before] = window
        if any(map(is_far_enough, window.messages)):
            break
        limit, before = min(limit * 5, LARGEST_PAGE), window.next_cursor
    messages = [message for window in reversed(windows.values()) for message in window.messages]
    return messages, windows[None].captured_at if windows else None


def _read_window(
    ids: tuple[str, str], limit: int, before: str | None, child: str | None = None
) -> Steps[models.SavedTranscript | None]:
    """Return None if the server has no copy to give, as an older one has not."""
    call = api.get_transcript(*ids, shape="sync", limit=limit, before=before, child=child)
    try:
        window = yield from send(then(call, partial(older.saved_transcript, before=before, child=child)))
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return None
    return window if window.available else None
