# Generated from generator/exports.toml by `make generate`. Do not edit.
"""Run coding-agent sessions on Beeuni, from blocking code (`Beeuni`) or asyncio (`AsyncBeeuni`)."""

from importlib import import_module
from typing import TYPE_CHECKING

from beeuni_client.types import UNSET, Unset

from . import models
from ._sync.client import Beeuni
from ._version import __version__
from .errors import (
    AbortError,
    ApiError,
    ApplyError,
    ApplyErrorCode,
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
from .types import Clock, ExecResult, HealthReport, OutputChunk, Page, Pending, RawFrame, Runtime, runtime_supports

__all__ = [
    "SESSION_LIST_STATUS",
    "SESSION_NOTICE",
    "UNSET",
    "AbortError",
    "Accounts",
    "Answers",
    "ApiError",
    "ApplyError",
    "ApplyErrorCode",
    "AsyncAccounts",
    "AsyncBeeuni",
    "AsyncBootHandler",
    "AsyncChangeRequests",
    "AsyncErrorHandler",
    "AsyncEventStream",
    "AsyncEventTransport",
    "AsyncFiles",
    "AsyncOutputHandler",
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
    "Budget",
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
    "Outcome",
    "OutputChunk",
    "OutputHandler",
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
    "SessionOptions",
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
    "TurnAnswered",
    "TurnDiscard",
    "TurnError",
    "TurnErrorCode",
    "TurnEvent",
    "TurnOutput",
    "TurnPermission",
    "TurnQuestion",
    "TurnReasoning",
    "TurnResult",
    "TurnRetry",
    "TurnStatus",
    "TurnSubagent",
    "TurnText",
    "TurnTimeoutError",
    "TurnTool",
    "TurnUsage",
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
    "runs_unasked",
    "runtime_supports",
    "session_connection_label",
    "session_list_status",
    "turn_retry_label",
]

if TYPE_CHECKING:
    from ._async.client import AsyncBeeuni
    from ._async.http.transport import AsyncErrorHandler, AsyncEventTransport, AsyncTokenFunction
    from ._async.project import AsyncProject, AsyncProjects
    from ._async.public import get_public_session_share_messages as async_get_public_session_share_messages
    from ._async.resources.attachments import AsyncProjectAttachments, AsyncSessionAttachments
    from ._async.resources.callbacks import AsyncBootHandler, AsyncReloadHandler
    from ._async.resources.change_requests import AsyncChangeRequests
    from ._async.resources.event_stream import AsyncEventStream
    from ._async.resources.inbox import AsyncPrompts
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
    from ._async.workspace.commands import AsyncOutputHandler
    from ._async.workspace.files import AsyncFiles
    from ._concurrency.tasks import Done, Opening, Signal
    from ._core.permissions.policy import Policy
    from ._core.permissions.settings import runs_unasked
    from ._disk.source import checked_files
    from ._sync.http.transport import ErrorHandler, EventTransport, TokenFunction
    from ._sync.project import Project, Projects
    from ._sync.public import get_public_session_share_messages
    from ._sync.resources.attachments import ProjectAttachments, SessionAttachments
    from ._sync.resources.callbacks import BootHandler, ReloadHandler
    from ._sync.resources.change_requests import ChangeRequests
    from ._sync.resources.event_stream import EventStream
    from ._sync.resources.inbox import Prompts
    from ._sync.resources.raw import RawClient, RawStream
    from ._sync.resources.reminders import Reminders
    from ._sync.resources.secrets import Accounts, SecretPools, SecretResources
    from ._sync.resources.session import Session
    from ._sync.resources.sessions import Sessions
    from ._sync.resources.shares import PublicShares
    from ._sync.resources.sync_controller import SyncController, SyncListener
    from ._sync.transfer.controller import SnapshotListener, UploadController
    from ._sync.transfer.progress import ProgressHandler
    from ._sync.transfer.uploader import UploadHandler
    from ._sync.turn.handlers import PermissionHandler, QuestionHandler
    from ._sync.turn.turn import Turn
    from ._sync.workspace.commands import OutputHandler
    from ._sync.workspace.files import Files
    from .attachments import AttachmentReference, find_session_attachments
    from .budgets import Budget
    from .cursor import TextCursor
    from .diffs import Diff, FileDiff
    from .events import Event
    from .jobs import Outcome, SessionOptions
    from .transcript import ClassifiedError, ClassifiedPart, ClassifiedTool, ClassifiedTurn, SyncSnapshot, classify_turn
    from .turn_events import (
        TurnAnswered,
        TurnDiscard,
        TurnEvent,
        TurnOutput,
        TurnPermission,
        TurnQuestion,
        TurnReasoning,
        TurnRetry,
        TurnSubagent,
        TurnText,
        TurnTool,
        TurnUsage,
    )
    from .uploads import LocalFile, PromptFile, PromptPart, UploadHandle, UploadItem, UploadSnapshot, UploadStatus
else:
    _SOURCES = {
        "Accounts": ("._sync.resources.secrets", "Accounts"),
        "async_get_public_session_share_messages": ("._async.public", "get_public_session_share_messages"),
        "AsyncAccounts": ("._async.resources.secrets", "AsyncAccounts"),
        "AsyncBeeuni": ("._async.client", "AsyncBeeuni"),
        "AsyncBootHandler": ("._async.resources.callbacks", "AsyncBootHandler"),
        "AsyncChangeRequests": ("._async.resources.change_requests", "AsyncChangeRequests"),
        "AsyncErrorHandler": ("._async.http.transport", "AsyncErrorHandler"),
        "AsyncEventStream": ("._async.resources.event_stream", "AsyncEventStream"),
        "AsyncEventTransport": ("._async.http.transport", "AsyncEventTransport"),
        "AsyncFiles": ("._async.workspace.files", "AsyncFiles"),
        "AsyncOutputHandler": ("._async.workspace.commands", "AsyncOutputHandler"),
        "AsyncPermissionHandler": ("._async.turn.handlers", "AsyncPermissionHandler"),
        "AsyncProgressHandler": ("._async.transfer.progress", "AsyncProgressHandler"),
        "AsyncProject": ("._async.project", "AsyncProject"),
        "AsyncProjectAttachments": ("._async.resources.attachments", "AsyncProjectAttachments"),
        "AsyncProjects": ("._async.project", "AsyncProjects"),
        "AsyncPrompts": ("._async.resources.inbox", "AsyncPrompts"),
        "AsyncPublicShares": ("._async.resources.shares", "AsyncPublicShares"),
        "AsyncQuestionHandler": ("._async.turn.handlers", "AsyncQuestionHandler"),
        "AsyncRawClient": ("._async.resources.raw", "AsyncRawClient"),
        "AsyncRawStream": ("._async.resources.raw", "AsyncRawStream"),
        "AsyncReloadHandler": ("._async.resources.callbacks", "AsyncReloadHandler"),
        "AsyncReminders": ("._async.resources.reminders", "AsyncReminders"),
        "AsyncSecretPools": ("._async.resources.secrets", "AsyncSecretPools"),
        "AsyncSecretResources": ("._async.resources.secrets", "AsyncSecretResources"),
        "AsyncSession": ("._async.resources.session", "AsyncSession"),
        "AsyncSessionAttachments": ("._async.resources.attachments", "AsyncSessionAttachments"),
        "AsyncSessions": ("._async.resources.sessions", "AsyncSessions"),
        "AsyncSnapshotListener": ("._async.transfer.controller", "AsyncSnapshotListener"),
        "AsyncSyncController": ("._async.resources.sync_controller", "AsyncSyncController"),
        "AsyncSyncListener": ("._async.resources.sync_controller", "AsyncSyncListener"),
        "AsyncTokenFunction": ("._async.http.transport", "AsyncTokenFunction"),
        "AsyncTurn": ("._async.turn.turn", "AsyncTurn"),
        "AsyncUploadController": ("._async.transfer.controller", "AsyncUploadController"),
        "AsyncUploadHandler": ("._async.transfer.uploader", "AsyncUploadHandler"),
        "AttachmentReference": (".attachments", "AttachmentReference"),
        "BootHandler": ("._sync.resources.callbacks", "BootHandler"),
        "Budget": (".budgets", "Budget"),
        "ChangeRequests": ("._sync.resources.change_requests", "ChangeRequests"),
        "checked_files": ("._disk.source", "checked_files"),
        "ClassifiedError": (".transcript", "ClassifiedError"),
        "ClassifiedPart": (".transcript", "ClassifiedPart"),
        "ClassifiedTool": (".transcript", "ClassifiedTool"),
        "ClassifiedTurn": (".transcript", "ClassifiedTurn"),
        "classify_turn": (".transcript", "classify_turn"),
        "Diff": (".diffs", "Diff"),
        "Done": ("._concurrency.tasks", "Done"),
        "ErrorHandler": ("._sync.http.transport", "ErrorHandler"),
        "Event": (".events", "Event"),
        "EventStream": ("._sync.resources.event_stream", "EventStream"),
        "EventTransport": ("._sync.http.transport", "EventTransport"),
        "FileDiff": (".diffs", "FileDiff"),
        "Files": ("._sync.workspace.files", "Files"),
        "find_session_attachments": (".attachments", "find_session_attachments"),
        "get_public_session_share_messages": ("._sync.public", "get_public_session_share_messages"),
        "LocalFile": (".uploads", "LocalFile"),
        "Opening": ("._concurrency.tasks", "Opening"),
        "Outcome": (".jobs", "Outcome"),
        "OutputHandler": ("._sync.workspace.commands", "OutputHandler"),
        "PermissionHandler": ("._sync.turn.handlers", "PermissionHandler"),
        "Policy": ("._core.permissions.policy", "Policy"),
        "ProgressHandler": ("._sync.transfer.progress", "ProgressHandler"),
        "Project": ("._sync.project", "Project"),
        "ProjectAttachments": ("._sync.resources.attachments", "ProjectAttachments"),
        "Projects": ("._sync.project", "Projects"),
        "PromptFile": (".uploads", "PromptFile"),
        "PromptPart": (".uploads", "PromptPart"),
        "Prompts": ("._sync.resources.inbox", "Prompts"),
        "PublicShares": ("._sync.resources.shares", "PublicShares"),
        "QuestionHandler": ("._sync.turn.handlers", "QuestionHandler"),
        "RawClient": ("._sync.resources.raw", "RawClient"),
        "RawStream": ("._sync.resources.raw", "RawStream"),
        "ReloadHandler": ("._sync.resources.callbacks", "ReloadHandler"),
        "Reminders": ("._sync.resources.reminders", "Reminders"),
        "runs_unasked": ("._core.permissions.settings", "runs_unasked"),
        "SecretPools": ("._sync.resources.secrets", "SecretPools"),
        "SecretResources": ("._sync.resources.secrets", "SecretResources"),
        "Session": ("._sync.resources.session", "Session"),
        "SessionAttachments": ("._sync.resources.attachments", "SessionAttachments"),
        "SessionOptions": (".jobs", "SessionOptions"),
        "Sessions": ("._sync.resources.sessions", "Sessions"),
        "Signal": ("._concurrency.tasks", "Signal"),
        "SnapshotListener": ("._sync.transfer.controller", "SnapshotListener"),
        "SyncController": ("._sync.resources.sync_controller", "SyncController"),
        "SyncListener": ("._sync.resources.sync_controller", "SyncListener"),
        "SyncSnapshot": (".transcript", "SyncSnapshot"),
        "TextCursor": (".cursor", "TextCursor"),
        "TokenFunction": ("._sync.http.transport", "TokenFunction"),
        "Turn": ("._sync.turn.turn", "Turn"),
        "TurnAnswered": (".turn_events", "TurnAnswered"),
        "TurnDiscard": (".turn_events", "TurnDiscard"),
        "TurnEvent": (".turn_events", "TurnEvent"),
        "TurnOutput": (".turn_events", "TurnOutput"),
        "TurnPermission": (".turn_events", "TurnPermission"),
        "TurnQuestion": (".turn_events", "TurnQuestion"),
        "TurnReasoning": (".turn_events", "TurnReasoning"),
        "TurnRetry": (".turn_events", "TurnRetry"),
        "TurnSubagent": (".turn_events", "TurnSubagent"),
        "TurnText": (".turn_events", "TurnText"),
        "TurnTool": (".turn_events", "TurnTool"),
        "TurnUsage": (".turn_events", "TurnUsage"),
        "UploadController": ("._sync.transfer.controller", "UploadController"),
        "UploadHandle": (".uploads", "UploadHandle"),
        "UploadHandler": ("._sync.transfer.uploader", "UploadHandler"),
        "UploadItem": (".uploads", "UploadItem"),
        "UploadSnapshot": (".uploads", "UploadSnapshot"),
        "UploadStatus": (".uploads", "UploadStatus"),
    }

    def __getattr__(name):
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, attribute = _SOURCES[name]
        globals()[name] = value = getattr(import_module(module, __name__), attribute)
        return value

    def __dir__():
        return __all__
