"""The requests that follow a stored prompt through the inbox."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._core.turn.ending import HELD, Ending
from ..._core.turn.memory import SessionMemory
from ..._core.turn.state import TurnState
from ...errors import ApiError, NotFoundError
from ...turns import Receipt
from ..http.transport import AsyncTransport

T = TypeVar("T")


async def read_inbox(http: AsyncTransport, state: TurnState) -> Ending | None:
    return state.prompt.on_inbox(await http.send(api.list_prompts(*state.ids)))


async def identify(http: AsyncTransport, state: TurnState, message_ids: Iterable[str | None]) -> Ending | None:
    """Learn whether one of these is the prompt under a new id. The inbox must be freshly read."""
    candidates = state.prompt.candidates(message_ids)
    if not candidates:
        return None
    if state.prompt.is_inbox_held:
        return HELD  # a new row would lift the hold
    reply = await http.send(api.create_prompt(*state.ids, body=state.prompt.repeat()))
    return state.prompt.on_repeat(reply, candidates)


async def server_time(http: AsyncTransport, ids: tuple[str, str]) -> float:
    """Return the server's clock in epoch ms, to compare the runtime's times with. This machine's may be off."""
    inbox = await if_served(http, api.list_prompts(*ids))
    return (inbox.observed_at.timestamp() if inbox and inbox.observed_at else time.time()) * 1000


async def delete_row(http: AsyncTransport, ids: tuple[str, str], prompt_id: str) -> bool:
    """Return False if the row has gone to the runtime."""
    try:
        await http.send(api.delete_prompt(*ids, prompt_id))
    except ApiError as error:
        if error.status not in (404, 409):
            raise
        return False
    return True


async def waiting_rows(http: AsyncTransport, ids: tuple[str, str]) -> list[models.QueuedPrompt]:
    inbox = await if_served(http, api.list_prompts(*ids))
    return inbox.prompts if inbox else []


async def if_served(http: AsyncTransport, call: Call[T]) -> T | None:
    """An older server has no inbox and no log of turns."""
    try:
        return await http.send(call)
    except NotFoundError:
        return None


async def note_waiting_prompts(http: AsyncTransport, ids: tuple[str, str], memory: SessionMemory) -> None:
    """Before a stop, which holds the inbox: tell the prompts that it will hold from those that someone holds now."""
    memory.on_stop({row.prompt_id for row in await waiting_rows(http, ids) if row.reason != "held"})


async def release_own_hold(http: AsyncTransport, receipt: Receipt, memory: SessionMemory) -> None:
    """Let a prompt run that this client's stop has held. That is for a caller who has come back for its answer."""
    if receipt.prompt_id not in memory.held_by_stop:
        return
    ids = receipt.project_id, receipt.session_id
    if any(row.prompt_id == receipt.prompt_id and row.reason == "held" for row in await waiting_rows(http, ids)):
        await http.send(api.hold_prompts(*ids, body=models.Hold(held=False)))
    memory.on_hold_changed()


async def release_latecomer(http: AsyncTransport, ids: tuple[str, str]) -> bool:
    """After the stop of an idle session: if it has held a prompt that came just before it, let that run after all."""
    if not any(row.reason == "held" for row in await waiting_rows(http, ids)):
        return False
    await http.send(api.hold_prompts(*ids, body=models.Hold(held=False)))
    await http.send(api.start_session(*ids, body={}))
    return True
