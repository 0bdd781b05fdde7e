"""Makes a receipt for the turn that is running, whoever sent its prompt."""

from __future__ import annotations

from beeuni_client import api

from ..._core.turn.draft import receipt_of_message
from ..._core.turn.messages import is_typed
from ...turns import Receipt
from ..http.transport import AsyncTransport
from ..sandbox.address import locate
from .inbox import waiting_rows
from .transcript import read_back


async def current_receipt(http: AsyncTransport, ids: tuple[str, str]) -> Receipt | None:
    turns = (await http.send(api.get_turns(*ids))).turns
    if not turns:
        return None
    turn = next((turn for turn in turns if turn.state == "active"), turns[0])
    message_id = turn.message_id or await _newest_prompt(http, ids)
    if message_id is None:
        return None
    # Until it is delivered its id may change, and its row has the key by which to follow that.
    rows = [] if turn.state == "active" else await waiting_rows(http, ids)
    return receipt_of_message(ids, message_id, next((row for row in rows if row.message_id == message_id), None))


async def _newest_prompt(http: AsyncTransport, ids: tuple[str, str]) -> str | None:
    """The server names no message for a prompt that did not go through the inbox."""
    runtime = (await locate(http, ids)).runtime
    messages = await read_back(http, runtime, is_typed) if runtime else []
    return next((message.info.id for message in reversed(messages) if is_typed(message)), None)
