"""Reads the messages that the server keeps: from the transcript route, or where that is gone, from the log."""

from __future__ import annotations

from functools import partial
from typing import Literal

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core.http import failures, retry
from ..._core.http.calls import then
from ..._core.sessions import older, transcripts
from ..._core.turn import log
from ..._core.turn.harness import is_missing_route
from ..._core.turn.state import TurnState
from ...errors import ApiError, NotFoundError
from ..http.transport import AsyncTransport
from ..sandbox.routes import send_if_routed
from .transcript import FIRST_PAGE, LARGEST_PAGE


async def read_saved(
    http: AsyncTransport, ids: tuple[str, str], limit: int, before: str | None, child: str | None
) -> models.SavedTranscript:
    call = api.get_transcript(*ids, shape="sync", limit=limit, before=before, child=child)
    if window := await send_if_routed(http, then(call, partial(older.saved_transcript, before=before, child=child))):
        return window
    before_seq = transcripts.seq_of(before)
    page = await _read_page(http, api.get_log(*ids, thread=child, before_seq=before_seq, limit=limit))
    for piece in log.cut_texts(page.messages if page else ()):
        piece.text = await _read_whole_text(http, ids, piece.ref or "")
    return transcripts.saved(page, is_newest=before is None)


async def read_in_brief(
    http: AsyncTransport, ids: tuple[str, str], limit: int, chars: int | None, detail: Literal["compact", "full"]
) -> models.Transcript:
    call = api.get_transcript(*ids, limit=limit, chars=chars, detail=detail)
    if transcript := await send_if_routed(http, then(call, partial(older.transcript, detail=detail))):
        return transcript
    page = await _read_page(http, api.get_log(*ids, limit=limit, live="1"))
    return transcripts.in_brief(transcripts.saved(page, is_newest=True), chars, detail)


def come_from_log(http: AsyncTransport) -> bool:
    """Whether the last saved messages did, which shows a server of the newer generation."""
    return http.missing_routes.holds("get_transcript", http.clock.now())


async def learn_how_steps_ended(http: AsyncTransport, state: TurnState, step_ids: set[str]) -> bool:
    """Look these steps up in the log, and remember which were finished. Returns False if there is no log to read."""
    limit, before_seq = FIRST_PAGE, None
    while page := await _read_live_page(http, state.ids, limit, before_seq):
        for record in page.messages:
            if record.message_id in step_ids:
                state.on_logged(record)
        step_ids = step_ids - {record.message_id for record in page.messages}
        if not log.may_precede(step_ids, page) or page.messages[0].seq == before_seq:
            return True
        limit, before_seq = LARGEST_PAGE, page.messages[0].seq
    return False


async def _read_live_page(
    http: AsyncTransport, ids: tuple[str, str], limit: int, before_seq: int | None
) -> models.LogPage | None:
    try:
        return await send_if_routed(http, api.get_log(*ids, limit=limit, before_seq=before_seq, live="1"))
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return None  # this key may not read it, or the server keeps none of this session


async def _read_page(http: AsyncTransport, call: Call[models.LogPage]) -> models.LogPage | None:
    """Return None if the log holds nothing of the conversation."""
    try:
        return await http.send(call)
    except NotFoundError as error:
        if error.code == "session_log_missing" or "thread" in error.message.lower():
            return None
        if is_missing_route(error):
            raise failures.unsupported("this server keeps no transcript of a session") from error
        raise


async def _read_whole_text(http: AsyncTransport, ids: tuple[str, str], ref: str) -> str:
    call = api.read_session_attachment(*ids, ref.rpartition("/")[2])
    return (await http.exchange(call, long=True)).content.decode(errors="replace")
