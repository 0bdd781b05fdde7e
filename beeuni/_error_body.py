"""Reads the status and body of a refusal, in any of the service's shapes, into the SDK's error."""

from typing import Any

import httpx

from beeuni_client import models

from .errors import ApiError, BillingError, NotFoundError, RateLimitError, RequestTooLargeError

EXCERPT_LENGTH = 500
ERROR_CLASSES: dict[int, type[ApiError]] = {
    402: BillingError,
    404: NotFoundError,
    429: RateLimitError,
    431: RequestTooLargeError,
}


def body_of(response: httpx.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        return response.content.decode(errors="replace")[:EXCERPT_LENGTH]


def error_for(status: int | None, body: Any, default_message: str) -> ApiError:
    fields = models.ErrorBody.from_dict(body if isinstance(body, dict) else {})
    detail = fields.detail
    nested = detail if isinstance(detail, dict) else {}
    data = fields.data if isinstance(fields.data, dict) else {}
    message = (
        _first_text(fields.message, fields.error, detail, nested.get("message"), data.get("message"), fields.reason)
        or default_message
    )
    if issues := _issues(fields.issues):
        message = f"{message} ({issues})"
    if status == 402:
        detail = {"message": message, **(nested or fields.to_dict())}
    elif status == 431:
        detail = {"message": message, "suggestion": "Send fewer files in one request."}
    code = _first_text(fields.error_code, fields.code, nested.get("error_code"), status and str(status))
    if code == "ENDPOINT_RETIRED":
        code, message = "feature_not_supported", f"this server no longer has that feature: {message}"
    return ERROR_CLASSES.get(status or 0, ApiError)(message, status=status, code=code, detail=detail, body=body)


def _issues(issues: object) -> str:
    """Name each field that the server refused, with its reason."""
    listed = [issue for issue in issues if isinstance(issue, dict)] if isinstance(issues, list) else []
    reasons = "; ".join(f"{_field(issue.get('path'))}: {issue.get('message')}" for issue in listed)[:EXCERPT_LENGTH]
    is_unknown = any(issue.get("code") == "unrecognized_keys" for issue in listed)
    return f"{reasons}; the server is too old for that, unless it is misspelt" if is_unknown else reasons


def _field(path: object) -> object:
    return (".".join(map(str, path)) if isinstance(path, list) else path) or "the request"


def _first_text(*values: object) -> str | None:
    return next((value for value in values if isinstance(value, str) and value), None)
