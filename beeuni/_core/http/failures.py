"""Turns failed requests into the SDK's errors."""

import math
import re
from typing import Any, TypeVar

import httpx

from beeuni_client import models
from beeuni_client.errors import UnexpectedStatus
from beeuni_client.types import Call

from ..._error_body import body_of, error_for
from ...errors import ApiError, ClientClosedError, NetworkError, RateLimitError, RequestTimeoutError
from . import retry
from .redaction import public_url

T = TypeVar("T")

BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
# OpenSSL's words for what only a change of settings can mend, and what to change.
TLS_ADVICE = {
    "CERTIFICATE_VERIFY_FAILED": "if you trust its issuer, name that certificate in SSL_CERT_FILE",
    "CERTIFICATE_REQUIRED": "pass an http_client that has a client certificate",
    "WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE": "that port may speak plain http://",
    "UNSUPPORTED_PROTOCOL|ALERT_PROTOCOL_VERSION|ALERT_HANDSHAKE_FAILURE": "no TLS settings suit both sides",
}


def from_response(response: httpx.Response, endpoint: str | None) -> ApiError:
    status, body = response.status_code, body_of(response)
    heading = f"HTTP {status}: {response.reason_phrase}".rstrip(": ")
    error = error_for(status, body, _too_large(response.request) if status == 413 else heading)
    if isinstance(error, RateLimitError):
        fields = models.ErrorBody.from_dict(body if isinstance(body, dict) else {})
        error.retry_after = _seconds(response.headers.get("retry-after", fields.retry_after_seconds))
    return _with_reply(error, response, endpoint, body)


def _too_large(request: httpx.Request) -> str:
    """The service gives its own reason, so this is said only of a proxy's bare page."""
    length = request.headers.get("content-length", "")
    size = f" of {int(length):,} bytes" if length.isdecimal() else ""
    return (
        f"HTTP 413: the body{size} in {request.method} {public_url(request.url)} is too large for a proxy on the way;"
        " send less at once, or raise that proxy's limit (in nginx, client_max_body_size)"
    )


def from_exception(cause: Exception, request: httpx.Request, endpoint: str | None, seconds: float) -> ApiError:
    url, reason = public_url(request.url), str(cause) or type(cause).__name__
    message = f"{request.method} {url} failed: {reason}"
    advice = next((advice for words, advice in TLS_ADVICE.items() if re.search(words, reason)), None)
    if isinstance(cause, httpx.ProxyError) and reason.startswith(("403", "407")):
        advice = "the proxy refused it, so check HTTPS_PROXY and NO_PROXY"
    if advice:
        error = bad_setup(f"{message}; {advice}", url, endpoint)
    elif isinstance(cause, httpx.TimeoutException):
        error = timed_out(seconds, url, endpoint)
    else:
        error = NetworkError(message, url=url, endpoint=endpoint)
    if isinstance(cause, BEFORE_SENDING):
        error.was_sent = False
    return _judged(error, request.method)


def bad_setup(message: str, url: str | None = None, endpoint: str | None = None) -> ApiError:
    """Return the error for settings under which no request can get through, however often it is tried."""
    return unsent(NetworkError(message, code=retry.SETUP_ERROR, url=url, endpoint=endpoint))


def unsent(error: ApiError) -> ApiError:
    error.was_sent, error.retryable = False, retry.is_transient(error)
    return error


def timed_out(seconds: float | None, url: str | None = None, endpoint: str | None = None) -> ApiError:
    message = f"no reply from {url or 'the server'} within {seconds or 0:.3g} s; `timeout` sets the limit"
    return RequestTimeoutError(message, code="TIMEOUT", url=url, endpoint=endpoint, timeout=seconds)


def not_admitted(seconds: float, endpoint: str, *, is_limited: bool) -> ApiError:
    """Return the error for a request whose time ran out in the client's own queue."""
    cause = "for the server's rate limit" if is_limited else "behind other requests"
    message = f"the request was not sent within {seconds:.3g} s, as it waited {cause}; `timeout` sets the limit"
    return unsent(RequestTimeoutError(message, code="TIMEOUT", endpoint=endpoint, timeout=seconds))


def rate_limited(seconds: float) -> ApiError:
    message = f"the server's rate limit has let no request through for {seconds:g} s; others may share this address"
    error = error_for(429, None, message)
    error.body = {"error": retry.RATE_LIMIT_EXCEEDED}
    return unsent(error)


def unsupported(message: str) -> ApiError:
    """Return the error for a feature that the deployment or the harness lacks, in the form that the server gives it."""
    return ApiError(message, status=501, code="feature_not_supported")


def lacks_route(error: ApiError) -> bool:
    """Whether a sandbox has no such route. It answers 404, or with the page of a web app."""
    return "/p/" in (error.endpoint or "") and (
        (error.status == 404 and not retry.has_moved(error)) or retry.is_damaged(error)
    )


def client_closed() -> ClientClosedError:
    return ClientClosedError("the client is closed")


def stream_ended(reason: str) -> ApiError:
    return NetworkError(f"the event stream ended: {reason}", endpoint="the event stream")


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
    return _judged(error, response.request.method)


def _judged(error: ApiError, method: str) -> ApiError:
    """Say whether this one request may be repeated. A call of several requests may know better."""
    is_safe = method in ("GET", "HEAD") or not retry.may_have_acted(error) or retry.missed_runtime(error)
    error.retryable = is_safe and retry.is_transient(error)
    return error


def _seconds(value: Any) -> float | None:
    try:
        return float(value) if 0 <= float(value) < math.inf else None
    except (TypeError, ValueError):
        return None
