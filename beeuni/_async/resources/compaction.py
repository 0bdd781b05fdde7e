"""Having a conversation summarised, and waiting until that is done."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from beeuni_client import api, models

from ..._core import checks
from ..._core.http import failures, retry, token_waits
from ..._core.turn.answer import ending_for
from ..._core.turn.draft import stored_model
from ..._core.turn.harness import harness_of
from ..._core.turn.messages import compaction_request, is_complete
from ...errors import ApiError, NotFoundError
from ...types import Runtime, runtime_supports
from ..http.transport import AsyncTransport
from ..turn.transcript import read_back, read_newest

LONGEST_SUMMARY = 600.0
LONGEST_UNBEGUN = 30.0
"""An abort drops a compaction that has not begun, and nothing says so."""
LONGEST_PAUSE = 5.0
ANY_MODEL = "runtime/default"
NOTHING_TO_DO = re.compile("nothing to compact|already compacted", re.IGNORECASE)


async def prepare(
    http: AsyncTransport, ids: tuple[str, str], runtime: Runtime, model: str | None
) -> tuple[models.ModelRef, str | None]:
    """Return the model that is to write the summary, and the id of the newest message."""
    if not runtime_supports(runtime.capabilities, "session.compact"):
        raise failures.unsupported("this session's runtime cannot compact")
    if await _is_busy(http, runtime):
        raise ApiError("a turn is running; compact when it has ended", status=409, code="SESSION_BUSY")
    newest = await read_newest(http, runtime, runtime.runtime_session_id, 1)
    model = model or stored_model(await http.send(api.get_session(*ids)))
    if not model:
        with suppress(NotFoundError):
            model = (await http.send(api.get_runtime_config(runtime.sandbox_id))).model
    model = model or (_model_of(newest[0].info) if newest else None)
    try:
        chosen = checks.model("model", model or ("" if harness_of(runtime).needs_summary_model else ANY_MODEL))
    except ValueError:
        raise ApiError('no model is set; pass model="provider/model"', code="MODEL_REQUIRED") from None
    return chosen, newest[0].info.id if newest else None


async def await_summary(http: AsyncTransport, runtime: Runtime, after_id: str | None) -> str | None:
    """Return the model that wrote the summary, if it says.

    pi answers the request before it begins, and both harnesses answer it with success when the summary fails.
    """
    clock = http.clock
    now = partial(token_waits.now_without, clock)
    began = active_at = now()
    while now() - began < LONGEST_SUMMARY and now() - active_at < LONGEST_UNBEGUN:
        read = partial(_read_compaction, http, runtime, after_id)
        messages = await http.retry(read, retry.Backoff(clock, LONGEST_UNBEGUN))
        summary = next((message.info for message in messages if message.info.summary is True), None)
        if summary and is_complete(summary):
            if summary.error and not NOTHING_TO_DO.search(reason := ending_for(summary.error).reason):
                raise ApiError(f"the summary failed: {reason}", code="COMPACTION_FAILED")
            return _model_of(summary)
        if messages or await _is_busy(http, runtime):  # pi has it wait behind a turn that has begun meanwhile
            active_at = now()
        await http.pause(min(max((now() - began) / 4, 0.1), LONGEST_PAUSE))
    raise ApiError("the runtime took the request to compact, and finished no summary", code="COMPACTION_FAILED")


async def _read_compaction(http: AsyncTransport, runtime: Runtime, after_id: str | None) -> list[models.Message]:
    """Return the messages from a caller's request to compact on, or none if there is none after `after_id`."""

    def is_far_enough(message: models.Message) -> bool:
        return message.info.id == after_id or bool((request := compaction_request(message)) and not request.auto)

    messages = await read_back(http, runtime, is_far_enough)
    found = [index for index, message in enumerate(messages) if is_far_enough(message)]
    return messages[found[-1] :] if found and messages[found[-1]].info.id != after_id else []


async def _is_busy(http: AsyncTransport, runtime: Runtime) -> bool:
    status = (await http.send(api.get_statuses(runtime.sandbox_id))).get(runtime.runtime_session_id)
    return status is not None and status.type != "idle"


def _model_of(info: models.MessageInfo) -> str | None:
    return f"{info.provider_id}/{info.model_id}" if info.provider_id and info.model_id else None
