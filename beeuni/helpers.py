"""Pure functions for interfaces: words for a session's state, kinds of error, and public links."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from types import MappingProxyType
from typing import Literal, TypeAlias, TypeGuard, TypeVar, cast

import httpx
from attrs import frozen

from beeuni_client import models

from ._error_body import body_of, error_for
from .errors import ApiError, BillingError, RuntimeUnavailableError, SessionNotReadyError

ListStatus: TypeAlias = Literal["needs-you", "starting", "running", "done", "stopped", "failed", "legacy"]
"""A session's state, as a list shows it."""


@frozen
class StatusWord:
    """How to show a state."""

    label: str
    """A word or two."""
    tone: Literal["actionable", "live", "progress", "muted", "danger"]
    """Picks the colour. Only `actionable` and `live` are green, and `muted` is for what has ended."""
    description: str
    """A sentence, for a tooltip."""


SESSION_LIST_STATUS: Mapping[ListStatus, StatusWord] = MappingProxyType(
    {
        "needs-you": StatusWord("Needs you", "actionable", "Something waits for your review."),
        "starting": StatusWord("Starting", "progress", "The sandbox is booting."),
        "running": StatusWord("Running", "live", "The sandbox is up."),
        "done": StatusWord("Done", "muted", "The work is finished."),
        "stopped": StatusWord("Stopped", "muted", "The sandbox is off. A prompt starts it again."),
        "failed": StatusWord("Failed", "danger", "The session ended with an error."),
        "legacy": StatusWord("Legacy", "muted", "Carried over from an earlier version."),
    }
)
"""How to show each result of `session_list_status`."""

SESSION_NOTICE: Mapping[str, str] = MappingProxyType(
    {
        "unreachable_mid_turn": "Contact with the sandbox is lost. The agent may still be at work.",
        "unreachable": "The sandbox does not answer. Trying again.",
        "stalled": "The sandbox is taking longer than usual to wake.",
        "starting": "The sandbox is starting. Your prompt runs once it is up.",
        "waking": "The sandbox is waking.",
        "idle": "The sandbox is asleep. A prompt wakes it.",
    }
)
"""What a prompt box can say while the sandbox is not ready. Where several apply, the first comes first."""

_CONNECTIONS = {
    "waking": StatusWord("Waking", "progress", SESSION_NOTICE["waking"]),
    "connecting": StatusWord("Connecting", "progress", "The sandbox is up, and has not answered yet."),
    "unreachable": StatusWord("Unreachable", "danger", SESSION_NOTICE["unreachable"]),
}
_LIST_STATUSES: dict[str, ListStatus] = {
    "queued": "starting",
    "branching": "starting",
    "provisioning": "starting",
    "running": "running",
    "completed": "done",
    "failed": "failed",
}


def session_list_status(session: models.SessionInfo, review_count: int = 0) -> ListStatus:
    """Return a session's state for a list. Open reviews come first, and an unknown status counts as `stopped`."""
    if review_count > 0:
        return "needs-you"
    if session.status in ("completed", "stopped") and session.metadata.get("legacy_migration"):
        return "legacy"
    return _LIST_STATUSES.get(session.status, "stopped")


def session_connection_label(
    connection: Literal["unknown", "live", "waking", "connecting", "unreachable"],
) -> StatusWord | None:
    """Return how to show a connection's state, or None for `unknown` and `live`, which need no label."""
    return _CONNECTIONS.get(connection)


def turn_retry_label(seconds_left: float | timedelta | None) -> str:
    """Return the label for a turn that waits to call the model again. Pass None if the wait is unknown."""
    if seconds_left is None:
        return "Waiting to retry"
    seconds = seconds_left.total_seconds() if isinstance(seconds_left, timedelta) else seconds_left
    return f"Retrying in {seconds:g}s" if seconds > 0 else "Retrying now"


T = TypeVar("T")

_RUNTIME = r"\bruntime_not_ready\b|(sandbox runtime|opencode) not ready"
_SANDBOX = rf"{_RUNTIME}|\bsandbox_(not_ready|lifecycle_unavailable)\b|sandbox (is )?not ready|sandbox is not running"
_STARTING = rf"{_SANDBOX}|server url not ready|sandbox is still loading"


@frozen
class BillingErrorUI:
    """The text of an alert about billing."""

    alert_title: str
    """The heading."""
    alert_subtitle: str
    """The server's reason."""


def is_billing_error(error: object) -> TypeGuard[BillingError]:
    """Whether `error` is a `BillingError`."""
    return isinstance(error, BillingError)


def parse_billing_error(error: T) -> T | BillingError:
    """Return a `BillingError` for any error that carries HTTP status 402, httpx's included; and otherwise `error`."""
    carriers = (error, getattr(error, "response", None))
    statuses = [getattr(each, name, None) for each in carriers for name in ("status", "status_code")]
    if isinstance(error, BillingError) or 402 not in statuses:
        return error
    body = _reply_body(error) or {name: getattr(error, name, None) for name in ("message", "code")}
    billing = cast("BillingError", error_for(402, body, "payment is required"))
    billing.__cause__ = error if isinstance(error, BaseException) else None
    return billing


def format_billing_error_for_ui(error: object) -> BillingErrorUI | None:
    """Return the text for an alert, or None if `error` is not about billing."""
    billing = parse_billing_error(error)
    return BillingErrorUI("This account needs more credit", billing.message) if is_billing_error(billing) else None


def is_runtime_not_ready_response(error: object) -> bool:
    """Whether an error, reply or text says that the runtime is not up. The request never reached it, so resend it."""
    return _says(_RUNTIME, error)


def is_sandbox_not_ready_error(error: object) -> bool:
    """Whether `is_runtime_not_ready_response`, or the sandbox is stopped, starting or parked. Keep polling."""
    return _says(_SANDBOX, error)


def is_runtime_starting_error(error: object) -> bool:
    """Whether `is_sandbox_not_ready_error`, or the handle does not know the runtime's address yet."""
    return isinstance(error, SessionNotReadyError) or _says(_STARTING, error)


def classify_send_error(error: object) -> Literal["billing", "runtime-not-ready", "runtime-error"]:
    """Sort the failure of a prompt or an answer by what a person can do: pay, wait, or look into it."""
    if is_billing_error(parse_billing_error(error)):
        return "billing"
    still_boots = isinstance(error, RuntimeUnavailableError) and (error.start is None or error.start.retriable)
    return "runtime-not-ready" if still_boots or is_runtime_starting_error(error) else "runtime-error"


def _says(pattern: str, error: object) -> bool:
    said = (error.code, error.message, error.body) if isinstance(error, ApiError) else (error, _reply_body(error))
    return re.search(pattern, " ".join(map(str, said)), re.IGNORECASE) is not None


def _reply_body(error: object) -> object:
    """The body of an httpx response, or of the one that an error carries."""
    response = getattr(error, "response", error)
    with suppress(httpx.ResponseNotRead):
        return body_of(response) if isinstance(response, httpx.Response) else None
    return None


def find_active_transcript_share(shares: Iterable[models.Share], now: datetime | None = None) -> models.Share | None:
    """Return the newest link to the transcript that works at `now`, or None. A naive `now` raises `ValueError`."""
    now = now or datetime.now(UTC)
    if now.utcoffset() is None:
        raise ValueError("now needs a time zone, such as tzinfo=datetime.UTC")
    live = (
        share
        for share in shares
        if share.resource_type == "transcript"
        and not share.revoked_at
        and not (share.expires_at and share.expires_at <= now)
    )
    return max(live, key=lambda share: share.created_at, default=None)
