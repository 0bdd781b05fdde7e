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
    ClientClosedError,
    ExecError,
    ExecErrorCode,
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
from .status import TurnStatus
from .turns import Answers, PermissionDecision, Receipt, Reject, TurnResult, Usage
from .types import Clock, ExecResult, HealthReport, Page, Pending, RawFrame, Runtime, runtime_supports

if TYPE_CHECKING:
    from ._async.client import AsyncBeeuni
    from ._async.http.transport import AsyncErrorHandler, AsyncEventTransport, AsyncTokenFunction
    from ._async.public import get_public_session_share_messages as async_get_public_session_share_messages
    from ._async.resources.attachments import AsyncProjectAttachments, AsyncSessionAttachments
    from ._async.resources.callbacks import AsyncBootHandler, AsyncReloadHandler
    from ._async.resources.change_requests import AsyncChangeRequests
    from ._async.resources.event_stream import AsyncEventStream
    from ._async.resources.inbox import AsyncPrompts
    from ._async.resources.project import AsyncProject, AsyncProjects
    from ._async.resources.raw import AsyncRawClient, AsyncRawStream
    from ._async.resources.reminders import AsyncReminders
    from ._async.resources.secrets import AsyncAccounts, AsyncSecretPools, AsyncSecretResources
    from ._async.resources.session import AsyncSession
    from ._async.resources.sessions import AsyncSessions
    from ._async.resources.shares import AsyncPublicShares
    from ._async.resources.sync_controller import AsyncSyncController, AsyncSyncListener
    from ._async.transfer.controller import AsyncSnapshotListener, AsyncUploadController
    from ._async.transfer.progress import AsyncProgressHandler
    from ._async.transfer.uploader import AsyncUploadHandler
    from ._async.turn.handlers import AsyncPermissionHandler, AsyncQuestionHandler
    from ._async.turn.turn import AsyncTurn
    from ._async.workspace.files import AsyncFiles
    from ._concurrency.tasks import Done, Opening, Signal
    from ._core.permissions.policy import Policy
    from ._disk.source import checked_files
    from ._sync.http.transport import ErrorHandler, EventTransport, TokenFunction
    from ._sync.public import get_public_session_share_messages
    from ._sync.resources.attachments import ProjectAttachments, SessionAttachments
    from ._sync.resources.callbacks import BootHandler, ReloadHandler
    from ._sync.resources.change_requests import ChangeRequests
    from ._sync.resources.event_stream import EventStream
    from ._sync.resources.inbox import Prompts
    from ._sync.resources.project import Projects
    from ._sync.resources.raw import RawClient, RawStream
    from ._sync.resources.reminders import Reminders
    from ._sync.resources.secrets import Accounts, SecretPools, SecretResources
    from ._sync.resources.sessions import Sessions
    from ._sync.resources.shares import PublicShares
    from ._sync.resources.sync_controller import SyncController, SyncListener
    from ._sync.transfer.controller import SnapshotListener, UploadController
    from ._sync.transfer.progress import ProgressHandler
    from ._sync.transfer.uploader import UploadHandler
    from ._sync.turn.handlers import PermissionHandler, QuestionHandler
    from ._sync.turn.turn import Turn
    from ._sync.workspace.files import Files
    from .attachments import AttachmentReference, find_session_attachments
    from .cursor import TextCursor
    from .diffs import Diff, FileDiff
    from .events import Event
    from .transcript import ClassifiedError, ClassifiedPart, ClassifiedTool, ClassifiedTurn, SyncSnapshot, classify_turn
    from .turn_events import (
        TurnDiscard,
        TurnEvent,
        TurnPermission,
        TurnQuestion,
        TurnReasoning,
        TurnRetry,
        TurnText,
        TurnTool,
    )
    from .uploads import LocalFile, PromptFile, PromptPart, UploadHandle, UploadItem, UploadSnapshot, UploadStatus
else:
    # These load on first use, as some bring asyncio or models with them.
    _LAZY = {
        "_concurrency.tasks": "Done Opening Signal",
        "_core.permissions.policy": "Policy",
        "_disk.source": "checked_files",
        "_sync.public": "get_public_session_share_messages",
        "attachments": "AttachmentReference find_session_attachments",
        "cursor": "TextCursor",
        "diffs": "Diff FileDiff",
        "events": "Event",
        "transcript": "ClassifiedError ClassifiedPart ClassifiedTool ClassifiedTurn SyncSnapshot classify_turn",
        "turn_events": "TurnDiscard TurnEvent TurnPermission TurnQuestion TurnReasoning TurnRetry TurnText TurnTool",
        "uploads": "LocalFile PromptFile PromptPart UploadHandle UploadItem UploadSnapshot UploadStatus",
        "_async.public": "async_get_public_session_share_messages",
    }
    # Each of these is in `_sync`, and with the prefix `Async` in `_async`.
    _IN_BOTH_SHELLS = {
        "client": "Beeuni",
        "http.transport": "ErrorHandler EventTransport TokenFunction",
        "resources.attachments": "ProjectAttachments SessionAttachments",
        "resources.callbacks": "BootHandler ReloadHandler",
        "resources.change_requests": "ChangeRequests",
        "resources.event_stream": "EventStream",
        "workspace.files": "Files",
        "resources.project": "Project Projects",
        "resources.raw": "RawClient RawStream",
        "resources.secrets": "Accounts SecretPools SecretResources",
        "resources.session": "Session",
        "resources.inbox": "Prompts",
        "resources.reminders": "Reminders",
        "resources.shares": "PublicShares",
        "resources.sessions": "Sessions",
        "resources.sync_controller": "SyncController SyncListener",
        "transfer.controller": "SnapshotListener UploadController",
        "transfer.progress": "ProgressHandler",
        "transfer.uploader": "UploadHandler",
        "turn.handlers": "PermissionHandler QuestionHandler",
        "turn.turn": "Turn",
    }
    _HOMES = {name: module for module, names in _LAZY.items() for name in names.split()} | {
        prefix + name: f"{shell}.{module}"
        for prefix, shell in (("", "_sync"), ("Async", "_async"))
        for module, names in _IN_BOTH_SHELLS.items()
        for name in names.split()
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'beeuni' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"beeuni.{_HOMES[name]}"), name.removeprefix("async_"))
        return value

    def __dir__():
        return __all__


__all__ = [
    "SESSION_LIST_STATUS",
    "SESSION_NOTICE",
    "UNSET",
    "AbortError",
    "Accounts",
    "Answers",
    "ApiError",
    "AsyncAccounts",
    "AsyncBeeuni",
    "AsyncBootHandler",
    "AsyncChangeRequests",
    "AsyncErrorHandler",
    "AsyncEventStream",
    "AsyncEventTransport",
    "AsyncFiles",
    "AsyncPermissionHandler",
    "AsyncProgressHandler",
    "AsyncProject",
    "AsyncProjectAttachments",
    "AsyncProjects",
    "AsyncPrompts",
    "AsyncPublicShares",
    "AsyncQuestionHandler",
    "AsyncRawClient",
    "AsyncRawStream",
    "AsyncReloadHandler",
    "AsyncReminders",
    "AsyncSecretPools",
    "AsyncSecretResources",
    "AsyncSession",
    "AsyncSessionAttachments",
    "AsyncSessions",
    "AsyncSnapshotListener",
    "AsyncSyncController",
    "AsyncSyncListener",
    "AsyncTokenFunction",
    "AsyncTurn",
    "AsyncUploadController",
    "AsyncUploadHandler",
    "AttachmentReference",
    "AuthError",
    "Beeuni",
    "BeeuniError",
    "BillingError",
    "BillingErrorUI",
    "BootHandler",
    "ChangeRequests",
    "ClassifiedError",
    "ClassifiedPart",
    "ClassifiedTool",
    "ClassifiedTurn",
    "ClientClosedError",
    "Clock",
    "Diff",
    "Done",
    "ErrorHandler",
    "Event",
    "EventStream",
    "EventTransport",
    "ExecError",
    "ExecErrorCode",
    "ExecResult",
    "FileDiff",
    "Files",
    "HealthReport",
    "InputRequiredError",
    "ListStatus",
    "LocalFile",
    "NetworkError",
    "NotFoundError",
    "Opening",
    "Page",
    "Pending",
    "PermissionDecision",
    "PermissionHandler",
    "Policy",
    "ProgressHandler",
    "Project",
    "ProjectAttachments",
    "Projects",
    "PromptFile",
    "PromptPart",
    "Prompts",
    "PublicShares",
    "QuestionHandler",
    "RateLimitError",
    "RawClient",
    "RawFrame",
    "RawStream",
    "Receipt",
    "Reject",
    "ReloadHandler",
    "Reminders",
    "RequestTimeoutError",
    "RequestTooLargeError",
    "Runtime",
    "RuntimeUnavailableError",
    "SecretPools",
    "SecretResources",
    "Session",
    "SessionAttachments",
    "SessionNotReadyError",
    "Sessions",
    "Signal",
    "SnapshotListener",
    "StatusWord",
    "SyncController",
    "SyncListener",
    "SyncSnapshot",
    "TextCursor",
    "TokenFunction",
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
    "TurnStatus",
    "TurnText",
    "TurnTimeoutError",
    "TurnTool",
    "Unset",
    "UploadController",
    "UploadHandle",
    "UploadHandler",
    "UploadItem",
    "UploadSnapshot",
    "UploadStatus",
    "Usage",
    "__version__",
    "async_get_public_session_share_messages",
    "checked_files",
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
