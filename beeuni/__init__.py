"""Run coding-agent sessions on Beeuni, from blocking code (`Beeuni`) or asyncio (`AsyncBeeuni`)."""

from importlib import import_module
from typing import TYPE_CHECKING

from beeuni_client import models

from ._sync.client import Beeuni
from ._sync.project import Project
from ._sync.session import Session
from ._version import __version__
from .clock import Clock
from .errors import (
    AbortError,
    ApiError,
    AuthError,
    BeeuniError,
    BillingError,
    InputRequiredError,
    NetworkError,
    NotFoundError,
    RateLimitError,
    RequestTimeoutError,
    RequestTooLargeError,
    RuntimeUnavailableError,
    SessionNotReadyError,
    TurnError,
    TurnErrorCode,
    TurnTimeoutError,
)
from .page import Page
from .runtime import Pending, Runtime
from .turns import (
    Answers,
    PermissionDecision,
    Receipt,
    Reject,
    TurnDiscard,
    TurnEvent,
    TurnPermission,
    TurnQuestion,
    TurnReasoning,
    TurnResult,
    TurnRetry,
    TurnText,
    TurnTool,
)

if TYPE_CHECKING:
    from ._async.client import AsyncBeeuni
    from ._async.project import AsyncProject
    from ._async.session import AsyncSession
    from ._async.stream import AsyncEventStream
    from ._async.turn import AsyncTurn
    from ._sync.stream import EventStream
    from ._sync.turn import Turn
    from .events import Event
else:
    # These load asyncio or every event's model, which a short script should not pay for.
    _LAZY = {
        "AsyncBeeuni": "._async.client",
        "AsyncEventStream": "._async.stream",
        "AsyncProject": "._async.project",
        "AsyncSession": "._async.session",
        "AsyncTurn": "._async.turn",
        "Event": ".events",
        "EventStream": "._sync.stream",
        "Turn": "._sync.turn",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'beeuni' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)

    def __dir__():
        return __all__


__all__ = [
    "AbortError",
    "Answers",
    "ApiError",
    "AsyncBeeuni",
    "AsyncEventStream",
    "AsyncProject",
    "AsyncSession",
    "AsyncTurn",
    "AuthError",
    "Beeuni",
    "BeeuniError",
    "BillingError",
    "Clock",
    "Event",
    "EventStream",
    "InputRequiredError",
    "NetworkError",
    "NotFoundError",
    "Page",
    "Pending",
    "PermissionDecision",
    "Project",
    "RateLimitError",
    "Receipt",
    "Reject",
    "RequestTimeoutError",
    "RequestTooLargeError",
    "Runtime",
    "RuntimeUnavailableError",
    "Session",
    "SessionNotReadyError",
    "Turn",
    "TurnDiscard",
    "TurnError",
    "TurnErrorCode",
    "TurnEvent",
    "TurnPermission",
    "TurnQuestion",
    "TurnReasoning",
    "TurnResult",
    "TurnRetry",
    "TurnText",
    "TurnTimeoutError",
    "TurnTool",
    "__version__",
    "models",
]
