"""Everything that the SDK raises, but for `ValueError` and `TypeError` on a bad argument and `OSError` on a local file.

BeeuniError
├─ ApiError
│  ├─ AuthError, BillingError, RequestTooLargeError, NotFoundError, RateLimitError
│  └─ NetworkError, RequestTimeoutError, RuntimeUnavailableError, AbortError
├─ SessionNotReadyError, ClientClosedError, ExecError, ApplyError
└─ TurnError
   └─ TurnTimeoutError, InputRequiredError
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, Self, TypeAlias, get_type_hints

import attrs
import httpx

from beeuni_client import models
from beeuni_client.types import to_json

from ._values import Value
from .turns import Receipt, TurnResult
from .types import ExecResult

TurnErrorCode: TypeAlias = Literal[
    "DECLINED",
    "ABORTED",
    "OUTPUT_LIMIT",
    "FAILED",
    "INTERRUPTED",
    "WITHDRAWN",
    "HELD",
    "PROVIDER_WAIT",
    "LIMIT",
    "UNGUARDED",
    "INVALID_OUTPUT",
    "TIMEOUT",
    "INPUT_REQUIRED",
]
ExecErrorCode: TypeAlias = Literal["FAILED", "TIMEOUT", "OUTPUT_LIMIT", "NOT_STARTED", "INTERRUPTED"]
ApplyErrorCode: TypeAlias = Literal["CONFLICT", "LEFT_OUT", "INVALID_PATCH"]


class BeeuniError(Exception, Value):
    """The root of the SDK's errors. Each can be pickled and copied."""

    message: str
    """What went wrong, in prose."""
    receipt: Receipt | None = None
    """Set if a prompt may be in the inbox or running. `session.wait(receipt)` rejoins it."""
    retryable: bool = False
    """Whether the same call may work later, and is safe to repeat."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __repr__(self) -> str:
        known = (f", {name}={value!r}" for name in ("status", "code") if (value := getattr(self, name, None)))
        return f"{type(self).__name__}({self.message!r}{''.join(known)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # The response holds its request, and so the token.
        state = {name: value for name, value in vars(self).items() if name != "response"}
        return Exception.__new__, (type(self), *self.args), state

    def to_dict(self) -> dict[str, Any]:
        """Return a form that `json.dumps` takes: the class's name as `type`, and the attributes.

        It leaves out `response`, `body` and `start`, which may hold a credential.
        """
        return {"type": type(self).__name__, **{name: to_json(getattr(self, name)) for name in self._attributes()}}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict()` returned, as the class that it names."""
        named = globals().get(cls._read_fields(data)["type"])
        kind: type[Self] = named if isinstance(named, type) and issubclass(named, cls) else cls
        values = kind._read_fields(data)
        error = kind.__new__(kind, values["message"])
        vars(error).update({name: values.get(name, getattr(kind, name, None)) for name in kind._attributes()})
        return error

    @classmethod
    def _attributes(cls) -> dict[str, Any]:
        hints = get_type_hints(cls).items()
        return {name: hint for name, hint in hints if name[0] != "_" and name not in ("response", "body", "start")}

    @classmethod
    def _json_fields(cls) -> dict[str, tuple[Any, Any]]:
        optional = {name: (hint, None) for name, hint in cls._attributes().items()}
        return {"type": (str, attrs.NOTHING), **optional, "message": (str, attrs.NOTHING)}


class ApiError(BeeuniError):
    """A request failed."""

    status: int | None
    """The HTTP status, or None if no reply came."""
    code: str | None
    """The server's code, or else the status as a string, or a code of the SDK's such as `TIMEOUT`."""
    detail: Any
    """The `detail` of the body, if it has one."""
    body: Any = None
    """The body: parsed if it is JSON, and otherwise the start of its text."""
    response: httpx.Response | None = None
    """The reply. A pickled or copied error has none."""
    url: str | None
    """The URL of the request, without its query."""
    endpoint: str | None
    """The path of the request below the base URL."""
    timeout: float | None
    """The seconds that ran out, if it timed out."""
    request_id: str | None
    """The server's id for the request."""
    was_sent: bool = True
    """False if the request is known never to have left this machine."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        code: str | None = None,
        detail: Any = None,
        body: Any = None,
        response: httpx.Response | None = None,
        url: str | None = None,
        endpoint: str | None = None,
        timeout: float | None = None,
        request_id: str | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.detail = detail
        self.body = body
        self.response = response
        self.url = url
        self.endpoint = endpoint
        self.timeout = timeout
        self.request_id = request_id


class AuthError(ApiError):
    """The `api_key` function gave no key or raised, so nothing was sent. `code` is `NO_SESSION`."""


class BillingError(ApiError):
    """HTTP 402: the account cannot pay. `detail["message"]` gives the reason."""


class RequestTooLargeError(ApiError):
    """HTTP 431, usually from too many files. `detail["suggestion"]` is fit to show to a person."""


class NotFoundError(ApiError):
    """HTTP 404: there is no such thing, or the caller may not see it."""


class RateLimitError(ApiError):
    """HTTP 429."""

    retry_after: float | None = None
    """The seconds to wait, if the server said."""


class NetworkError(ApiError):
    """The connection failed. A write may have taken effect all the same.

    `code` is `INVALID_SETUP` if only other settings can help, as with an untrusted certificate.
    """


class RequestTimeoutError(ApiError):
    """No reply came in time. `code` is `TIMEOUT`. A write may have taken effect all the same."""


class RuntimeUnavailableError(ApiError):
    """The sandbox failed to boot, or did not boot in time. `code` is `RUNTIME_UNAVAILABLE`."""

    session_id: str | None = None
    """The session, which still exists."""
    start: models.StartResult | None = None
    """The server's last answer about the boot."""


class AbortError(ApiError):
    """An upload's controller aborted it. `code` is `ABORTED`."""


class SessionNotReadyError(BeeuniError):
    """The call needs the sandbox's address, and this handle has none yet. Call `ensure_ready()`."""


class ClientClosedError(BeeuniError):
    """The client was closed before or during the call. Another client can rejoin a turn with its `receipt`."""


class ExecError(BeeuniError):
    """A command in the sandbox did not end by itself, or failed under `check=True`."""

    code: ExecErrorCode
    """Why."""
    result: ExecResult | None
    """Its exit code and its output so far, or None if it did not start or was lost."""

    def __init__(self, message: str, *, code: ExecErrorCode, result: ExecResult | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.result = result


class ApplyError(BeeuniError):
    """A diff was not applied, and the checkout is as it was."""

    code: ApplyErrorCode
    """Why not."""
    paths: list[str]
    """The paths at fault, where they are known."""

    def __init__(self, message: str, *, code: ApplyErrorCode, paths: list[str]) -> None:
        super().__init__(message)
        self.code = code
        self.paths = paths


class TurnError(BeeuniError):
    """A turn gave no finished answer."""

    code: TurnErrorCode
    """Why not."""
    result: TurnResult | None
    """What the turn produced so far, or None if the prompt was not sent."""
    retry_at: datetime | None = None
    """With `PROVIDER_WAIT`, when the runtime asks the model's provider again."""
    provider_status: int | None = None
    """With `FAILED`, the HTTP status that the model's provider answered with, if the runtime says."""

    def __init__(
        self,
        message: str,
        *,
        code: TurnErrorCode,
        result: TurnResult | None = None,
        retry_at: datetime | None = None,
        provider_status: int | None = None,
    ) -> None:
        super().__init__(message)
        self.retry_at = retry_at
        self.provider_status = provider_status
        self.code = code
        self.result = result
        self.receipt = result.receipt if result else None


class TurnTimeoutError(TurnError):
    """`timeout` ran out. Without a budget the agent goes on: rejoin it with `session.wait(error.receipt)`."""

    last_cause: str | None = None
    """Why the turn was taking its time, if that was known. The message says it too."""

    def __init__(self, message: str, *, result: TurnResult | None = None, last_cause: str | None = None) -> None:
        super().__init__(message, code="TIMEOUT", result=result)
        self.last_cause = last_cause


class InputRequiredError(TurnError):
    """The agent asked something and there is no handler. Answer it, then `session.wait(error.receipt)`."""

    permissions: list[models.PermissionAsk]
    """The turn's open permission asks."""
    questions: list[models.QuestionAsk]
    """The turn's open questions."""

    def __init__(
        self,
        message: str,
        *,
        permissions: list[models.PermissionAsk],
        questions: list[models.QuestionAsk],
        result: TurnResult | None = None,
    ) -> None:
        super().__init__(message, code="INPUT_REQUIRED", result=result)
        self.permissions = permissions
        self.questions = questions
