"""Telling what kind of failure an error is."""

import re
from contextlib import suppress
from typing import Literal, TypeGuard, TypeVar, cast

import httpx
from attrs import frozen

from ._refusal import body_of, error_for
from .errors import ApiError, BillingError, RuntimeUnavailableError, SessionNotReadyError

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
