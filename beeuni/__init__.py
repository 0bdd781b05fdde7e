"""Run coding-agent sessions on Beeuni, from blocking code (`Beeuni`) or asyncio (`AsyncBeeuni`)."""

from importlib import import_module
from typing import TYPE_CHECKING

from beeuni_client import models
from beeuni_client.types import UNSET, Unset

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
from .runtime import HealthReport, Pending, Runtime, runtime_supports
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
    from ._async.files.controller import AsyncUploadController
    from ._async.history import AsyncSyncController
    from ._async.project import AsyncProject
    from ._async.public import get_public_session_share_messages as async_get_public_session_share_messages
    from ._async.session import AsyncSession
    from ._async.stream import AsyncEventStream
    from ._async.turn import AsyncTurn
    from ._sync.files.controller import UploadController
    from ._sync.history import SyncController
    from ._sync.public import get_public_session_share_messages
    from ._sync.stream import EventStream
    from ._sync.turn import Turn
    from .attachments import AttachmentReference, find_session_attachments
    from .diagnosis import (
        BillingErrorUI,
        classify_send_error,
        format_billing_error_for_ui,
        is_billing_error,
        is_runtime_not_ready_response,
        is_runtime_starting_error,
        is_sandbox_not_ready_error,
        parse_billing_error,
    )
    from .events import Event
    from .shares import find_active_transcript_share
    from .status import (
        SESSION_LIST_STATUS,
        SESSION_NOTICE,
        ListStatus,
        StatusWord,
        session_connection_label,
        session_list_status,
        turn_retry_label,
    )
    from .transcript import ClassifiedError, ClassifiedPart, ClassifiedTool, ClassifiedTurn, SyncSnapshot, classify_turn
    from .uploads import LocalFile, PromptFile, UploadHandle, UploadItem, UploadSnapshot, UploadStatus
else:
    # A short script should not pay for these: some load asyncio, or every event's model.
    _LAZY = {
        "AsyncBeeuni": "._async.client",
        "AsyncEventStream": "._async.stream",
        "AsyncProject": "._async.project",
        "AsyncSession": "._async.session",
        "AsyncTurn": "._async.turn",
        "Event": ".events",
        "EventStream": "._sync.stream",
        "Turn": "._sync.turn",
        "async_get_public_session_share_messages": "._async.public",
        "AttachmentReference": ".attachments",
        "find_session_attachments": ".attachments",
        "LocalFile": ".uploads",
        "PromptFile": ".uploads",
        "UploadHandle": ".uploads",
        "UploadItem": ".uploads",
        "UploadSnapshot": ".uploads",
        "UploadStatus": ".uploads",
        "BillingErrorUI": ".diagnosis",
        "classify_send_error": ".diagnosis",
        "format_billing_error_for_ui": ".diagnosis",
        "is_billing_error": ".diagnosis",
        "is_runtime_not_ready_response": ".diagnosis",
        "is_runtime_starting_error": ".diagnosis",
        "is_sandbox_not_ready_error": ".diagnosis",
        "parse_billing_error": ".diagnosis",
        "SESSION_LIST_STATUS": ".status",
        "SESSION_NOTICE": ".status",
        "ListStatus": ".status",
        "StatusWord": ".status",
        "session_connection_label": ".status",
        "session_list_status": ".status",
        "turn_retry_label": ".status",
        "ClassifiedError": ".transcript",
        "ClassifiedPart": ".transcript",
        "ClassifiedTool": ".transcript",
        "ClassifiedTurn": ".transcript",
        "SyncSnapshot": ".transcript",
        "classify_turn": ".transcript",
        "find_active_transcript_share": ".shares",
        "get_public_session_share_messages": "._sync.public",
        "SyncController": "._sync.history",
        "AsyncSyncController": "._async.history",
        "UploadController": "._sync.files.controller",
        "AsyncUploadController": "._async.files.controller",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'beeuni' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name.removeprefix("async_"))

    def __dir__():
        return __all__


__all__ = [
    "SESSION_LIST_STATUS",
    "SESSION_NOTICE",
    "UNSET",
    "AbortError",
    "Answers",
    "ApiError",
    "AsyncBeeuni",
    "AsyncEventStream",
    "AsyncProject",
    "AsyncSession",
    "AsyncSyncController",
    "AsyncTurn",
    "AsyncUploadController",
    "AttachmentReference",
    "AuthError",
    "Beeuni",
    "BeeuniError",
    "BillingError",
    "BillingErrorUI",
    "ClassifiedError",
    "ClassifiedPart",
    "ClassifiedTool",
    "ClassifiedTurn",
    "Clock",
    "Event",
    "EventStream",
    "HealthReport",
    "InputRequiredError",
    "ListStatus",
    "LocalFile",
    "NetworkError",
    "NotFoundError",
    "Page",
    "Pending",
    "PermissionDecision",
    "Project",
    "PromptFile",
    "RateLimitError",
    "Receipt",
    "Reject",
    "RequestTimeoutError",
    "RequestTooLargeError",
    "Runtime",
    "RuntimeUnavailableError",
    "Session",
    "SessionNotReadyError",
    "StatusWord",
    "SyncController",
    "SyncSnapshot",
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
    "Unset",
    "UploadController",
    "UploadHandle",
    "UploadItem",
    "UploadSnapshot",
    "UploadStatus",
    "__version__",
    "async_get_public_session_share_messages",
    "classify_send_error",
    "classify_turn",
    "find_active_transcript_share",
    "find_session_attachments",
    "format_billing_error_for_ui",
    "get_public_session_share_messages",
    "is_billing_error",
    "is_runtime_not_ready_response",
    "is_runtime_starting_error",
    "is_sandbox_not_ready_error",
    "models",
    "parse_billing_error",
    "runtime_supports",
    "session_connection_label",
    "session_list_status",
    "turn_retry_label",
]
