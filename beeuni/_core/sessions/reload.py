"""The frames of a streamed reload."""

from __future__ import annotations

import json

from beeuni_client import models

from ..._error_body import error_for
from ...errors import ApiError
from .. import checks


def request(refresh_repo: bool, force: bool) -> models.ReloadRequest:
    return models.ReloadRequest(
        refresh_repo=checks.flag("refresh_repo", refresh_repo), force=checks.flag("force", force)
    )


def read_frame(data: str) -> models.ReloadEvent:
    """Return the frame, or raise the error that it carries."""
    try:
        event = models.ReloadEvent.from_dict(json.loads(data))
    except (ValueError, TypeError, AttributeError, RecursionError) as cause:
        raise ApiError(f"unexpected frame in the reload's stream: {cause}", code="INVALID_RESPONSE") from None
    if event.type == "error":
        raise error_for(event.status if type(event.status) is int else None, event.to_dict(), "the reload failed")
    return event
