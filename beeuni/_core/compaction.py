"""What must hold before a conversation is summarised."""

from __future__ import annotations

from contextlib import suppress

from beeuni_client import api, models

from ..errors import ApiError, NotFoundError
from ..types import Runtime, runtime_supports
from . import checks, failures
from .steps import Steps, send


def prepare(
    ids: tuple[str, str], runtime: Runtime, statuses: dict[str, models.Status], model: str | None
) -> Steps[models.ModelRef]:
    """Return the model that is to write the summary."""
    if not runtime_supports(runtime.capabilities, "session.compact"):
        raise failures.unsupported("this session's runtime cannot compact")
    if (status := statuses.get(runtime.runtime_session_id)) and status.type != "idle":
        raise ApiError("a turn is running; compact when it has ended", status=409, code="SESSION_BUSY")
    model = model or (yield from send(api.get_session(*ids))).metadata.get("opencode_model")
    if not model:
        with suppress(NotFoundError):
            model = (yield from send(api.get_runtime_config(runtime.sandbox_id))).model
    try:
        return checks.model("model", model or "")
    except ValueError:
        raise ApiError('no model is set; pass model="provider/model"', code="MODEL_REQUIRED") from None
