"""Run coding-agent sessions on Beeuni, from blocking code (`Beeuni`) or asyncio (`AsyncBeeuni`)."""

from importlib import import_module
from typing import TYPE_CHECKING

from beeuni_client.types import UNSET, Unset

from . import models
from ._sync.client import Beeuni
from ._sync.resources.project import Project
from ._sync.resources.session import Session
from ._version import __version__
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
from .types import Clock, HealthReport, Page, Pending, Runtime, runtime_supports

if TYPE_CHECKING:
    from ._async.client import AsyncBeeuni
    from ._async.public import get_public_session_share_messages as async_get_public_session_share_messages
    from ._async.resources.event_stream import AsyncEventStream
    from ._async.resources.project import AsyncProject
    from ._async.resources.session import AsyncSession
    from ._async.resources.sync_controller import AsyncSyncController
    from ._async.transfer.controller import AsyncUploadController
    from ._async.turns.turn import AsyncTurn
    from ._core.policy import Policy
    from ._sync.public import get_public_session_share_messages
    from ._sync.resources.event_stream import EventStream
    from ._sync.resources.sync_controller import SyncController
    from ._sync.transfer.controller import UploadController
    from ._sync.turns.turn import Turn
    from .attachments import AttachmentReference, find_session_attachments
    from .events import Event
    from .helpers import (
        SESSION_LIST_STATUS,
        SESSION_NOTICE,
        BillingErrorUI,
        ListStatus,
        StatusWord,
        classify_send_error,
        find_active_transcript_share,
        format_billing_error_for_ui,
        is_billing_error,
        is_runtime_not_ready_response,
        is_runtime_starting_error,
        is_sandbox_not_ready_error,
        parse_billing_error,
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
        "AsyncEventStream": "._async.resources.event_stream",
        "AsyncProject": "._async.resources.project",
        "AsyncSession": "._async.resources.session",
        "AsyncTurn": "._async.turns.turn",
        "Event": ".events",
        "EventStream": "._sync.resources.event_stream",
        "Policy": "._core.policy",
        "Turn": "._sync.turns.turn",
        "async_get_public_session_share_messages": "._async.public",
        "AttachmentReference": ".attachments",
        "find_session_attachments": ".attachments",
        "LocalFile": ".uploads",
        "PromptFile": ".uploads",
        "UploadHandle": ".uploads",
        "UploadItem": ".uploads",
        "UploadSnapshot": ".uploads",
        "UploadStatus": ".uploads",
        "BillingErrorUI": ".helpers",
        "classify_send_error": ".helpers",
        "format_billing_error_for_ui": ".helpers",
        "is_billing_error": ".helpers",
        "is_runtime_not_ready_response": ".helpers",
        "is_runtime_starting_error": ".helpers",
        "is_sandbox_not_ready_error": ".helpers",
        "parse_billing_error": ".helpers",
        "SESSION_LIST_STATUS": ".helpers",
        "SESSION_NOTICE": ".helpers",
        "ListStatus": ".helpers",
        "StatusWord": ".helpers",
        "session_connection_label": ".helpers",
        "session_list_status": ".helpers",
        "turn_retry_label": ".helpers",
        "ClassifiedError": ".transcript",
        "ClassifiedPart": ".transcript",
        "ClassifiedTool": ".transcript",
        "ClassifiedTurn": ".transcript",
        "SyncSnapshot": ".transcript",
        "classify_turn": ".transcript",
        "find_active_transcript_share": ".helpers",
        "get_public_session_share_messages": "._sync.public",
        "SyncController": "._sync.resources.sync_controller",
        "AsyncSyncController": "._async.resources.sync_controller",
        "UploadController": "._sync.transfer.controller",
        "AsyncUploadController": "._async.transfer.controller",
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
    "Policy",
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
