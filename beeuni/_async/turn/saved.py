"""Reads a finished turn from the transcript that the server saves, while the sandbox is off."""

from __future__ import annotations

from collections.abc import Callable

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.sessions import boot
from ..._core.turn.ending import Ending
from ..._core.turn.messages import is_typed
from ..._core.turn.saved import SavedCopy, may_be_late, proven_ending
from ..._core.turn.state import TurnState
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import AsyncTransport
from . import records
from .attribution import find_turn
from .inbox import identify
from .transcript import FIRST_PAGE, LARGEST_PAGE

READS_AGAIN = 2


def stand_in(session: models.SessionInfo) -> Runtime:
    """Return a runtime with no address. Its conversation's id is enough to read saved messages by."""
    return Runtime(session.runtime_session_id or session.opencode_session_id or "", "", "", None)


async def newest_id(http: AsyncTransport, ids: tuple[str, str]) -> str | None:
    window = await _read_window(http, ids, 1, None)
    return window.messages[-1].info.id if window and window.messages else None


async def read_ending(http: AsyncTransport, state: TurnState) -> Ending | None:
    """Return the ending if the saved copy proves it, and leave the turn in `state`. The prompt has left the inbox."""
    log = await http.send(api.get_turns(*state.ids))
    return await _take_if_proven(http, state, await _read_turn(http, state), log)


async def await_ending(http: AsyncTransport, state: TurnState) -> Ending | None:
    """Like `read_ending`, and wait for a late copy.

    It may also ask for a replaced id, which would wake the sandbox if the prompt had been deleted.
    """
    for reads_left in range(READS_AGAIN, -1, -1):
        log = await http.send(api.get_turns(*state.ids))
        copy = await _read_turn(http, state)
        typed = {message.info.id for message in copy.messages if is_typed(message)}
        if typed.isdisjoint(state.prompt.own) and (ending := await identify(http, state, typed)):
            return ending
        if ending := await _take_if_proven(http, state, copy, log):
            return ending
        if not (reads_left and may_be_late(state, state.find_turn(copy.messages), log)):
            break
        await http.pause(boot.POLL_PAUSE)
    return None


async def read_back(
    http: AsyncTransport,
    ids: tuple[str, str],
    is_far_enough: Callable[[models.Message], bool],
    child: str | None = None,
) -> SavedCopy:
    """Read windows from the newest back, until one has a message that is far enough. Oldest first."""
    windows: dict[str | None, models.SavedTranscript] = {}
    limit, before = FIRST_PAGE, None
    while before not in windows and (window := await _read_window(http, ids, limit, before, child)):
        windows[before] = window
        if any(map(is_far_enough, window.messages)):
            break
        limit, before = min(limit * 5, LARGEST_PAGE), window.next_cursor
    messages = [message for window in reversed(windows.values()) for message in window.messages]
    return SavedCopy(messages, windows[None].captured_at if windows else None)


async def _take_if_proven(
    http: AsyncTransport, state: TurnState, copy: SavedCopy, log: models.TurnLog
) -> Ending | None:
    async def read_subagent(child: str, is_far_enough: Callable[[models.Message], bool]) -> list[models.Message]:
        return (await read_back(http, state.ids, is_far_enough, child)).messages

    if records.come_from_log(http):
        state.on_newer_server()
    turn = await find_turn(http, state, copy.messages, read_subagent)
    if not proven_ending(state, turn, copy, log):
        return None
    state.on_saved(turn)  # which places the held events, and they may show that the last step was cut
    return proven_ending(state, turn, copy, log)


async def _read_turn(http: AsyncTransport, state: TurnState) -> SavedCopy:
    """Return the newest messages, back to where the prompt's must be."""
    after_id = state.receipt.after_message_id
    copy = await read_back(http, state.ids, lambda message: message.info.id in (after_id, *state.prompt.own))
    if len(copy.messages) >= FIRST_PAGE and copy.messages[0].info.id in state.prompt.own:
        # Only the message before a prompt shows whether it joined a turn under way.
        known = {message.info.id for message in copy.messages}
        copy = await read_back(http, state.ids, lambda message: message.info.id not in known)
    ids = [message.info.id for message in copy.messages]
    first = ids.index(after_id) + 1 if after_id in ids else 0
    return SavedCopy(copy.messages[first:], copy.saved_at)


async def _read_window(
    http: AsyncTransport, ids: tuple[str, str], limit: int, before: str | None, child: str | None = None
) -> models.SavedTranscript | None:
    """Return None if the server has no copy to give, as an older one has not."""
    try:
        window = await records.read_saved(http, ids, limit, before, child)
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return None
    return window if window.available else None
