"""Turns failed requests into the SDK's errors."""

import math
from typing import Any, TypeVar

import httpx

from beeuni_client import models
from beeuni_client.errors import UnexpectedStatus
from beeuni_client.types import Call

from .._error_body import body_of, error_for
from ..errors import ApiError, NetworkError, RateLimitError, RequestTimeoutError

T = TypeVar("T")


def public_url(url: httpx.URL) -> str:
    """A query may hold a signature."""
    return str(url.copy_with(query=None, userinfo=b""))


def from_response(response: httpx.Response, endpoint: str | None) -> ApiError:
    status, body = response.status_code, body_of(response)
    error = error_for(status, body, f"HTTP {status}: {response.reason_phrase}".rstrip(": "))
    if isinstance(error, RateLimitError):
        fields = models.ErrorBody.from_dict(body if isinstance(body, dict) else {})
        error.retry_after = _seconds(response.headers.get("retry-after", fields.retry_after_seconds))
    return _with_reply(error, response, endpoint, body)


def from_exception(cause: httpx.RequestError, request: httpx.Request, endpoint: str | None) -> ApiError:
    url = public_url(request.url)
    if isinstance(cause, httpx.TimeoutException):
        return timed_out(request.extensions.get("timeout", {}).get("read"), url, endpoint)
    message = f"{request.method} {url} failed: {str(cause) or type(cause).__name__}"
    return NetworkError(message, url=url, endpoint=endpoint)


def timed_out(seconds: float | None, url: str | None = None, endpoint: str | None = None) -> ApiError:
    message = f"no reply from {url or 'the server'} within {seconds or 0:.3g} s; `timeout` sets the limit"
    return RequestTimeoutError(message, code="TIMEOUT", url=url, endpoint=endpoint, timeout=seconds)


def parse(call: Call[T], response: httpx.Response) -> T:
    """Read a successful reply. One that breaks the spec is an `ApiError` with code `INVALID_RESPONSE`."""
    try:
        return call.parse(response)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, UnexpectedStatus) as cause:
        reason = f"HTTP {response.status_code}" if isinstance(cause, UnexpectedStatus) else cause
        error = ApiError(f"unexpected reply to {call.operation}: {reason}", code="INVALID_RESPONSE")
        raise _with_reply(error, response, call.kwargs["url"], body_of(response)) from None


def _with_reply(error: ApiError, response: httpx.Response, endpoint: str | None, body: Any) -> ApiError:
    error.status, error.response, error.body = response.status_code, response, body
    error.url, error.endpoint = public_url(response.url), endpoint
    error.request_id = response.headers.get("x-request-id")
    error.add_note(f"{response.request.method} {error.url} answered {error.status}")
    return error


def _seconds(value: Any) -> float | None:
    try:
        return float(value) if 0 <= float(value) < math.inf else None
    except (TypeError, ValueError):
        return None
