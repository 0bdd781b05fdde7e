# Generated from openapi.yaml by `make generate`. Do not edit.
"""Every model in the spec. Each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AgentBehavior",
    "AgentBlock",
    "AgentConfig",
    "AgentError",
    "AgentErrorData",
    "AgentInput",
    "AgentPart",
    "AskAnswer",
    "AskAnswerReply",
    "AskDelivery",
    "AskDeliveryDelivery",
    "AskOutcome",
    "Attachment",
    "Audit",
    "AuditAction",
    "AuditActionStatus",
    "AuditEvent",
    "Author",
    "AuthorKind",
    "AuthorsByMessage",
    "Boot",
    "BootPhase",
    "CacheTokens",
    "ChangedFile",
    "ChangeRequest",
    "ChangeRequestCreate",
    "ChangeRequestDiff",
    "ChangeRequestPage",
    "ChangeRequestReply",
    "ChangeRequestStatus",
    "ChunkReceipt",
    "CommitRequest",
    "CommitResult",
    "CompactionPart",
    "ComputeCharge",
    "ConfigRelease",
    "ConfigReleaseSource",
    "ConfigState",
    "ConnectorBinding",
    "ConnectorBindings",
    "Conversation",
    "ConversationRef",
    "ConversationUpdate",
    "Delta",
    "DiffUpdate",
    "EndedTurn",
    "ErrorBody",
    "ErrorReport",
    "ErrorSummary",
    "EventEnvelope",
    "EventEnvelopePayload",
    "ExecArguments",
    "ExecFailure",
    "ExecOutput",
    "ExecReply",
    "ExecRequest",
    "FailureEvidence",
    "FeatureFlags",
    "FileAppend",
    "FileAppendFirst",
    "FileChange",
    "FileChangeStatus",
    "FileContent",
    "FileContentType",
    "FileEdit",
    "FileEditedEvent",
    "FileEntry",
    "FileInput",
    "FileKind",
    "FilePart",
    "FilePath",
    "FileRename",
    "FileSummary",
    "FileUpload",
    "Gap",
    "GetLogLive",
    "GetTranscriptDetail",
    "GetTranscriptShape",
    "Health",
    "HealthStatus",
    "Hold",
    "Inbox",
    "JsonObject",
    "LedgerEntry",
    "ListSessionsScope",
    "ListSessionsStartedBy",
    "LlmCharge",
    "LogBlock",
    "LogBlockStatus",
    "LogBlockType",
    "LogContent",
    "LogContentType",
    "LogError",
    "LogMessage",
    "LogMessageKind",
    "LogMessageRole",
    "LogMessageStatus",
    "LogModel",
    "LogPage",
    "LogPageSource",
    "LogThread",
    "LogToolResult",
    "LogUsage",
    "MatchRange",
    "MergeRequest",
    "Message",
    "MessageAuthors",
    "MessageInfo",
    "MessageInfoRole",
    "MessagePage",
    "MessageRemoval",
    "MessageRemovedEvent",
    "MessageTime",
    "MessageUpdate",
    "MessageUpdatedEvent",
    "ModelChange",
    "ModelChanged",
    "ModelCost",
    "ModelRef",
    "ModelUsage",
    "Observation",
    "Ok",
    "Part",
    "PartBase",
    "PartDeltaEvent",
    "Participant",
    "Participants",
    "PartRemoval",
    "PartRemovedEvent",
    "PartUpdate",
    "PartUpdatedEvent",
    "PatchPart",
    "PendingPrompt",
    "PermissionAsk",
    "PermissionAskedEvent",
    "PermissionParkedEvent",
    "PermissionRepliedEvent",
    "PermissionReply",
    "PermissionReplyReply",
    "Presence",
    "PresenceReport",
    "Preview",
    "PreviewList",
    "PreviewStatus",
    "ProjectInfo",
    "ProjectInfoStatus",
    "PromptAccepted",
    "PromptCreate",
    "PromptCreateDelivery",
    "PromptCreatePlacement",
    "PromptEdit",
    "PromptInput",
    "PromptOverrides",
    "PromptRemoval",
    "PromptState",
    "ProviderObservation",
    "ProxyConfig",
    "QuestionAsk",
    "QuestionAskedEvent",
    "QuestionItem",
    "QuestionOption",
    "QuestionParkedEvent",
    "QuestionRejectedEvent",
    "QuestionRepliedEvent",
    "QuestionReply",
    "QueuedPrompt",
    "QueuedPromptDelivery",
    "ReasoningPart",
    "ReloadEvent",
    "ReloadEventPhase",
    "ReloadEventType",
    "ReloadRequest",
    "ReloadResult",
    "ReloadResultWorkspaceCheckout",
    "Reminder",
    "ReminderCreate",
    "ReminderList",
    "ReminderState",
    "ReminderUpdate",
    "RemovedPrompt",
    "RestartResult",
    "RetryPart",
    "Rewind",
    "RunningTurn",
    "RuntimeConfig",
    "RuntimeObservation",
    "Sandbox",
    "SandboxStatus",
    "SavedTranscript",
    "SavedTranscriptSource",
    "Scope",
    "ScopeChange",
    "Secret",
    "SecretAccess",
    "SecretAccessMode",
    "SecretCreate",
    "SecretCreateAccessMode",
    "SecretIdsByProvider",
    "SecretList",
    "SecretPool",
    "SecretPoolChange",
    "SecretPools",
    "SentPrompt",
    "ServedModel",
    "ServerConnectedEvent",
    "ServerHeartbeatEvent",
    "SessionAttachment",
    "SessionAttachmentCreate",
    "SessionCompactedEvent",
    "SessionCost",
    "SessionCreate",
    "SessionCreatedEvent",
    "SessionDeletedEvent",
    "SessionDiffEvent",
    "SessionErrorEvent",
    "SessionIdleEvent",
    "SessionInfo",
    "SessionInfoOrigin",
    "SessionInfoSearchMatch",
    "SessionInfoVisibility",
    "SessionQueued",
    "SessionStatus",
    "SessionStatusEvent",
    "SessionUpdate",
    "SessionUpdatedEvent",
    "SessionUsage",
    "SessionWork",
    "SessionWorkState",
    "SetupStep",
    "SetupStepKind",
    "SetupStepState",
    "Share",
    "ShareCreate",
    "ShareCreateMode",
    "SharedFile",
    "SharedPreview",
    "ShareList",
    "ShareMode",
    "ShareReply",
    "ShareResourceType",
    "Sharing",
    "SharingChange",
    "SharingChangeMode",
    "SharingMode",
    "Snapshot",
    "SnapshotAsk",
    "SnapshotAsks",
    "SnapshotConfig",
    "SnapshotPart",
    "SnapshotStatuses",
    "Span",
    "StagedRewind",
    "StartFailure",
    "StartResult",
    "StartResultAction",
    "StartResultStage",
    "Status",
    "StatusMap",
    "StatusType",
    "StatusUpdate",
    "StepFinishPart",
    "StepStartPart",
    "StopResult",
    "StoredAsk",
    "StoredAskKind",
    "StoredAskList",
    "StoredPermission",
    "StoredQuestion",
    "StreamGapEvent",
    "SubtaskPart",
    "TextInput",
    "TextMatch",
    "TextPart",
    "Todo",
    "TodoUpdate",
    "TodoUpdatedEvent",
    "Tokens",
    "ToolPart",
    "ToolRef",
    "ToolState",
    "ToolStateStatus",
    "Transcript",
    "TranscriptMessage",
    "TranscriptSource",
    "TranscriptTool",
    "TurnLog",
    "TurnUsage",
    "TurnUsages",
    "UnknownCharge",
    "UnknownEvent",
    "UnknownPart",
    "UploadCreate",
    "UploadHeaders",
    "UploadTarget",
    "UploadTargetKind",
    "UploadTicket",
    "UsageRow",
    "UsageTotals",
    "VoiceTranscript",
    "VoiceTurn",
    "VoiceTurnRole",
    "WarmRequest",
    "WarmSession",
    "Watch",
    "WorkspaceSetup",
    "WorkspaceSetupState",
    "WrittenFile",
]

if TYPE_CHECKING:
    from .agent_behavior import AgentBehavior
    from .agent_block import AgentBlock
    from .agent_config import AgentConfig
    from .agent_error import AgentError
    from .agent_error_data import AgentErrorData
    from .agent_input import AgentInput
    from .agent_part import AgentPart
    from .ask_answer import AskAnswer
    from .ask_answer_reply import AskAnswerReply
    from .ask_delivery import AskDelivery
    from .ask_delivery_delivery import AskDeliveryDelivery
    from .ask_outcome import AskOutcome
    from .attachment import Attachment
    from .audit import Audit
    from .audit_action import AuditAction
    from .audit_action_status import AuditActionStatus
    from .audit_event import AuditEvent
    from .author import Author
    from .author_kind import AuthorKind
    from .authors_by_message import AuthorsByMessage
    from .boot import Boot
    from .boot_phase import BootPhase
    from .cache_tokens import CacheTokens
    from .change_request import ChangeRequest
    from .change_request_create import ChangeRequestCreate
    from .change_request_diff import ChangeRequestDiff
    from .change_request_page import ChangeRequestPage
    from .change_request_reply import ChangeRequestReply
    from .change_request_status import ChangeRequestStatus
    from .changed_file import ChangedFile
    from .chunk_receipt import ChunkReceipt
    from .commit_request import CommitRequest
    from .commit_result import CommitResult
    from .compaction_part import CompactionPart
    from .compute_charge import ComputeCharge
    from .config_release import ConfigRelease
    from .config_release_source import ConfigReleaseSource
    from .config_state import ConfigState
    from .connector_binding import ConnectorBinding
    from .connector_bindings import ConnectorBindings
    from .conversation import Conversation
    from .conversation_ref import ConversationRef
    from .conversation_update import ConversationUpdate
    from .delta import Delta
    from .diff_update import DiffUpdate
    from .ended_turn import EndedTurn
    from .error_body import ErrorBody
    from .error_report import ErrorReport
    from .error_summary import ErrorSummary
    from .event_envelope import EventEnvelope
    from .event_envelope_payload import EventEnvelopePayload
    from .exec_arguments import ExecArguments
    from .exec_failure import ExecFailure
    from .exec_output import ExecOutput
    from .exec_reply import ExecReply
    from .exec_request import ExecRequest
    from .failure_evidence import FailureEvidence
    from .feature_flags import FeatureFlags
    from .file_append import FileAppend
    from .file_append_first import FileAppendFirst
    from .file_change import FileChange
    from .file_change_status import FileChangeStatus
    from .file_content import FileContent
    from .file_content_type import FileContentType
    from .file_edit import FileEdit
    from .file_edited_event import FileEditedEvent
    from .file_entry import FileEntry
    from .file_input import FileInput
    from .file_kind import FileKind
    from .file_part import FilePart
    from .file_path import FilePath
    from .file_rename import FileRename
    from .file_summary import FileSummary
    from .file_upload import FileUpload
    from .gap import Gap
    from .get_log_live import GetLogLive
    from .get_transcript_detail import GetTranscriptDetail
    from .get_transcript_shape import GetTranscriptShape
    from .health import Health
    from .health_status import HealthStatus
    from .hold import Hold
    from .inbox import Inbox
    from .json_object import JsonObject
    from .ledger_entry import LedgerEntry
    from .list_sessions_scope import ListSessionsScope
    from .list_sessions_started_by import ListSessionsStartedBy
    from .llm_charge import LlmCharge
    from .log_block import LogBlock
    from .log_block_status import LogBlockStatus
    from .log_block_type import LogBlockType
    from .log_content import LogContent
    from .log_content_type import LogContentType
    from .log_error import LogError
    from .log_message import LogMessage
    from .log_message_kind import LogMessageKind
    from .log_message_role import LogMessageRole
    from .log_message_status import LogMessageStatus
    from .log_model import LogModel
    from .log_page import LogPage
    from .log_page_source import LogPageSource
    from .log_thread import LogThread
    from .log_tool_result import LogToolResult
    from .log_usage import LogUsage
    from .match_range import MatchRange
    from .merge_request import MergeRequest
    from .message import Message
    from .message_authors import MessageAuthors
    from .message_info import MessageInfo
    from .message_info_role import MessageInfoRole
    from .message_page import MessagePage
    from .message_removal import MessageRemoval
    from .message_removed_event import MessageRemovedEvent
    from .message_time import MessageTime
    from .message_update import MessageUpdate
    from .message_updated_event import MessageUpdatedEvent
    from .model_change import ModelChange
    from .model_changed import ModelChanged
    from .model_cost import ModelCost
    from .model_ref import ModelRef
    from .model_usage import ModelUsage
    from .observation import Observation
    from .ok import Ok
    from .part import Part
    from .part_base import PartBase
    from .part_delta_event import PartDeltaEvent
    from .part_removal import PartRemoval
    from .part_removed_event import PartRemovedEvent
    from .part_update import PartUpdate
    from .part_updated_event import PartUpdatedEvent
    from .participant import Participant
    from .participants import Participants
    from .patch_part import PatchPart
    from .pending_prompt import PendingPrompt
    from .permission_ask import PermissionAsk
    from .permission_asked_event import PermissionAskedEvent
    from .permission_parked_event import PermissionParkedEvent
    from .permission_replied_event import PermissionRepliedEvent
    from .permission_reply import PermissionReply
    from .permission_reply_reply import PermissionReplyReply
    from .presence import Presence
    from .presence_report import PresenceReport
    from .preview import Preview
    from .preview_list import PreviewList
    from .preview_status import PreviewStatus
    from .project_info import ProjectInfo
    from .project_info_status import ProjectInfoStatus
    from .prompt_accepted import PromptAccepted
    from .prompt_create import PromptCreate
    from .prompt_create_delivery import PromptCreateDelivery
    from .prompt_create_placement import PromptCreatePlacement
    from .prompt_edit import PromptEdit
    from .prompt_input import PromptInput
    from .prompt_overrides import PromptOverrides
    from .prompt_removal import PromptRemoval
    from .prompt_state import PromptState
    from .provider_observation import ProviderObservation
    from .proxy_config import ProxyConfig
    from .question_ask import QuestionAsk
    from .question_asked_event import QuestionAskedEvent
    from .question_item import QuestionItem
    from .question_option import QuestionOption
    from .question_parked_event import QuestionParkedEvent
    from .question_rejected_event import QuestionRejectedEvent
    from .question_replied_event import QuestionRepliedEvent
    from .question_reply import QuestionReply
    from .queued_prompt import QueuedPrompt
    from .queued_prompt_delivery import QueuedPromptDelivery
    from .reasoning_part import ReasoningPart
    from .reload_event import ReloadEvent
    from .reload_event_phase import ReloadEventPhase
    from .reload_event_type import ReloadEventType
    from .reload_request import ReloadRequest
    from .reload_result import ReloadResult
    from .reload_result_workspace_checkout import ReloadResultWorkspaceCheckout
    from .reminder import Reminder
    from .reminder_create import ReminderCreate
    from .reminder_list import ReminderList
    from .reminder_state import ReminderState
    from .reminder_update import ReminderUpdate
    from .removed_prompt import RemovedPrompt
    from .restart_result import RestartResult
    from .retry_part import RetryPart
    from .rewind import Rewind
    from .running_turn import RunningTurn
    from .runtime_config import RuntimeConfig
    from .runtime_observation import RuntimeObservation
    from .sandbox import Sandbox
    from .sandbox_status import SandboxStatus
    from .saved_transcript import SavedTranscript
    from .saved_transcript_source import SavedTranscriptSource
    from .scope import Scope
    from .scope_change import ScopeChange
    from .secret import Secret
    from .secret_access import SecretAccess
    from .secret_access_mode import SecretAccessMode
    from .secret_create import SecretCreate
    from .secret_create_access_mode import SecretCreateAccessMode
    from .secret_ids_by_provider import SecretIdsByProvider
    from .secret_list import SecretList
    from .secret_pool import SecretPool
    from .secret_pool_change import SecretPoolChange
    from .secret_pools import SecretPools
    from .sent_prompt import SentPrompt
    from .served_model import ServedModel
    from .server_connected_event import ServerConnectedEvent
    from .server_heartbeat_event import ServerHeartbeatEvent
    from .session_attachment import SessionAttachment
    from .session_attachment_create import SessionAttachmentCreate
    from .session_compacted_event import SessionCompactedEvent
    from .session_cost import SessionCost
    from .session_create import SessionCreate
    from .session_created_event import SessionCreatedEvent
    from .session_deleted_event import SessionDeletedEvent
    from .session_diff_event import SessionDiffEvent
    from .session_error_event import SessionErrorEvent
    from .session_idle_event import SessionIdleEvent
    from .session_info import SessionInfo
    from .session_info_origin import SessionInfoOrigin
    from .session_info_search_match import SessionInfoSearchMatch
    from .session_info_visibility import SessionInfoVisibility
    from .session_queued import SessionQueued
    from .session_status import SessionStatus
    from .session_status_event import SessionStatusEvent
    from .session_update import SessionUpdate
    from .session_updated_event import SessionUpdatedEvent
    from .session_usage import SessionUsage
    from .session_work import SessionWork
    from .session_work_state import SessionWorkState
    from .setup_step import SetupStep
    from .setup_step_kind import SetupStepKind
    from .setup_step_state import SetupStepState
    from .share import Share
    from .share_create import ShareCreate
    from .share_create_mode import ShareCreateMode
    from .share_list import ShareList
    from .share_mode import ShareMode
    from .share_reply import ShareReply
    from .share_resource_type import ShareResourceType
    from .shared_file import SharedFile
    from .shared_preview import SharedPreview
    from .sharing import Sharing
    from .sharing_change import SharingChange
    from .sharing_change_mode import SharingChangeMode
    from .sharing_mode import SharingMode
    from .snapshot import Snapshot
    from .snapshot_ask import SnapshotAsk
    from .snapshot_asks import SnapshotAsks
    from .snapshot_config import SnapshotConfig
    from .snapshot_part import SnapshotPart
    from .snapshot_statuses import SnapshotStatuses
    from .span import Span
    from .staged_rewind import StagedRewind
    from .start_failure import StartFailure
    from .start_result import StartResult
    from .start_result_action import StartResultAction
    from .start_result_stage import StartResultStage
    from .status import Status
    from .status_map import StatusMap
    from .status_type import StatusType
    from .status_update import StatusUpdate
    from .step_finish_part import StepFinishPart
    from .step_start_part import StepStartPart
    from .stop_result import StopResult
    from .stored_ask import StoredAsk
    from .stored_ask_kind import StoredAskKind
    from .stored_ask_list import StoredAskList
    from .stored_permission import StoredPermission
    from .stored_question import StoredQuestion
    from .stream_gap_event import StreamGapEvent
    from .subtask_part import SubtaskPart
    from .text_input import TextInput
    from .text_match import TextMatch
    from .text_part import TextPart
    from .todo import Todo
    from .todo_update import TodoUpdate
    from .todo_updated_event import TodoUpdatedEvent
    from .tokens import Tokens
    from .tool_part import ToolPart
    from .tool_ref import ToolRef
    from .tool_state import ToolState
    from .tool_state_status import ToolStateStatus
    from .transcript import Transcript
    from .transcript_message import TranscriptMessage
    from .transcript_source import TranscriptSource
    from .transcript_tool import TranscriptTool
    from .turn_log import TurnLog
    from .turn_usage import TurnUsage
    from .turn_usages import TurnUsages
    from .unknown_charge import UnknownCharge
    from .unknown_event import UnknownEvent
    from .unknown_part import UnknownPart
    from .upload_create import UploadCreate
    from .upload_headers import UploadHeaders
    from .upload_target import UploadTarget
    from .upload_target_kind import UploadTargetKind
    from .upload_ticket import UploadTicket
    from .usage_row import UsageRow
    from .usage_totals import UsageTotals
    from .voice_transcript import VoiceTranscript
    from .voice_turn import VoiceTurn
    from .voice_turn_role import VoiceTurnRole
    from .warm_request import WarmRequest
    from .warm_session import WarmSession
    from .watch import Watch
    from .workspace_setup import WorkspaceSetup
    from .workspace_setup_state import WorkspaceSetupState
    from .written_file import WrittenFile
else:
    _SOURCES = {
        "AgentBehavior": (".agent_behavior", "AgentBehavior"),
        "AgentBlock": (".agent_block", "AgentBlock"),
        "AgentConfig": (".agent_config", "AgentConfig"),
        "AgentError": (".agent_error", "AgentError"),
        "AgentErrorData": (".agent_error_data", "AgentErrorData"),
        "AgentInput": (".agent_input", "AgentInput"),
        "AgentPart": (".agent_part", "AgentPart"),
        "AskAnswer": (".ask_answer", "AskAnswer"),
        "AskAnswerReply": (".ask_answer_reply", "AskAnswerReply"),
        "AskDelivery": (".ask_delivery", "AskDelivery"),
        "AskDeliveryDelivery": (".ask_delivery_delivery", "AskDeliveryDelivery"),
        "AskOutcome": (".ask_outcome", "AskOutcome"),
        "Attachment": (".attachment", "Attachment"),
        "Audit": (".audit", "Audit"),
        "AuditAction": (".audit_action", "AuditAction"),
        "AuditActionStatus": (".audit_action_status", "AuditActionStatus"),
        "AuditEvent": (".audit_event", "AuditEvent"),
        "Author": (".author", "Author"),
        "AuthorKind": (".author_kind", "AuthorKind"),
        "AuthorsByMessage": (".authors_by_message", "AuthorsByMessage"),
        "Boot": (".boot", "Boot"),
        "BootPhase": (".boot_phase", "BootPhase"),
        "CacheTokens": (".cache_tokens", "CacheTokens"),
        "ChangedFile": (".changed_file", "ChangedFile"),
        "ChangeRequest": (".change_request", "ChangeRequest"),
        "ChangeRequestCreate": (".change_request_create", "ChangeRequestCreate"),
        "ChangeRequestDiff": (".change_request_diff", "ChangeRequestDiff"),
        "ChangeRequestPage": (".change_request_page", "ChangeRequestPage"),
        "ChangeRequestReply": (".change_request_reply", "ChangeRequestReply"),
        "ChangeRequestStatus": (".change_request_status", "ChangeRequestStatus"),
        "ChunkReceipt": (".chunk_receipt", "ChunkReceipt"),
        "CommitRequest": (".commit_request", "CommitRequest"),
        "CommitResult": (".commit_result", "CommitResult"),
        "CompactionPart": (".compaction_part", "CompactionPart"),
        "ComputeCharge": (".compute_charge", "ComputeCharge"),
        "ConfigRelease": (".config_release", "ConfigRelease"),
        "ConfigReleaseSource": (".config_release_source", "ConfigReleaseSource"),
        "ConfigState": (".config_state", "ConfigState"),
        "ConnectorBinding": (".connector_binding", "ConnectorBinding"),
        "ConnectorBindings": (".connector_bindings", "ConnectorBindings"),
        "Conversation": (".conversation", "Conversation"),
        "ConversationRef": (".conversation_ref", "ConversationRef"),
        "ConversationUpdate": (".conversation_update", "ConversationUpdate"),
        "Delta": (".delta", "Delta"),
        "DiffUpdate": (".diff_update", "DiffUpdate"),
        "EndedTurn": (".ended_turn", "EndedTurn"),
        "ErrorBody": (".error_body", "ErrorBody"),
        "ErrorReport": (".error_report", "ErrorReport"),
        "ErrorSummary": (".error_summary", "ErrorSummary"),
        "EventEnvelope": (".event_envelope", "EventEnvelope"),
        "EventEnvelopePayload": (".event_envelope_payload", "EventEnvelopePayload"),
        "ExecArguments": (".exec_arguments", "ExecArguments"),
        "ExecFailure": (".exec_failure", "ExecFailure"),
        "ExecOutput": (".exec_output", "ExecOutput"),
        "ExecReply": (".exec_reply", "ExecReply"),
        "ExecRequest": (".exec_request", "ExecRequest"),
        "FailureEvidence": (".failure_evidence", "FailureEvidence"),
        "FeatureFlags": (".feature_flags", "FeatureFlags"),
        "FileAppend": (".file_append", "FileAppend"),
        "FileAppendFirst": (".file_append_first", "FileAppendFirst"),
        "FileChange": (".file_change", "FileChange"),
        "FileChangeStatus": (".file_change_status", "FileChangeStatus"),
        "FileContent": (".file_content", "FileContent"),
        "FileContentType": (".file_content_type", "FileContentType"),
        "FileEdit": (".file_edit", "FileEdit"),
        "FileEditedEvent": (".file_edited_event", "FileEditedEvent"),
        "FileEntry": (".file_entry", "FileEntry"),
        "FileInput": (".file_input", "FileInput"),
        "FileKind": (".file_kind", "FileKind"),
        "FilePart": (".file_part", "FilePart"),
        "FilePath": (".file_path", "FilePath"),
        "FileRename": (".file_rename", "FileRename"),
        "FileSummary": (".file_summary", "FileSummary"),
        "FileUpload": (".file_upload", "FileUpload"),
        "Gap": (".gap", "Gap"),
        "GetLogLive": (".get_log_live", "GetLogLive"),
        "GetTranscriptDetail": (".get_transcript_detail", "GetTranscriptDetail"),
        "GetTranscriptShape": (".get_transcript_shape", "GetTranscriptShape"),
        "Health": (".health", "Health"),
        "HealthStatus": (".health_status", "HealthStatus"),
        "Hold": (".hold", "Hold"),
        "Inbox": (".inbox", "Inbox"),
        "JsonObject": (".json_object", "JsonObject"),
        "LedgerEntry": (".ledger_entry", "LedgerEntry"),
        "ListSessionsScope": (".list_sessions_scope", "ListSessionsScope"),
        "ListSessionsStartedBy": (".list_sessions_started_by", "ListSessionsStartedBy"),
        "LlmCharge": (".llm_charge", "LlmCharge"),
        "LogBlock": (".log_block", "LogBlock"),
        "LogBlockStatus": (".log_block_status", "LogBlockStatus"),
        "LogBlockType": (".log_block_type", "LogBlockType"),
        "LogContent": (".log_content", "LogContent"),
        "LogContentType": (".log_content_type", "LogContentType"),
        "LogError": (".log_error", "LogError"),
        "LogMessage": (".log_message", "LogMessage"),
        "LogMessageKind": (".log_message_kind", "LogMessageKind"),
        "LogMessageRole": (".log_message_role", "LogMessageRole"),
        "LogMessageStatus": (".log_message_status", "LogMessageStatus"),
        "LogModel": (".log_model", "LogModel"),
        "LogPage": (".log_page", "LogPage"),
        "LogPageSource": (".log_page_source", "LogPageSource"),
        "LogThread": (".log_thread", "LogThread"),
        "LogToolResult": (".log_tool_result", "LogToolResult"),
        "LogUsage": (".log_usage", "LogUsage"),
        "MatchRange": (".match_range", "MatchRange"),
        "MergeRequest": (".merge_request", "MergeRequest"),
        "Message": (".message", "Message"),
        "MessageAuthors": (".message_authors", "MessageAuthors"),
        "MessageInfo": (".message_info", "MessageInfo"),
        "MessageInfoRole": (".message_info_role", "MessageInfoRole"),
        "MessagePage": (".message_page", "MessagePage"),
        "MessageRemoval": (".message_removal", "MessageRemoval"),
        "MessageRemovedEvent": (".message_removed_event", "MessageRemovedEvent"),
        "MessageTime": (".message_time", "MessageTime"),
        "MessageUpdate": (".message_update", "MessageUpdate"),
        "MessageUpdatedEvent": (".message_updated_event", "MessageUpdatedEvent"),
        "ModelChange": (".model_change", "ModelChange"),
        "ModelChanged": (".model_changed", "ModelChanged"),
        "ModelCost": (".model_cost", "ModelCost"),
        "ModelRef": (".model_ref", "ModelRef"),
        "ModelUsage": (".model_usage", "ModelUsage"),
        "Observation": (".observation", "Observation"),
        "Ok": (".ok", "Ok"),
        "Part": (".part", "Part"),
        "PartBase": (".part_base", "PartBase"),
        "PartDeltaEvent": (".part_delta_event", "PartDeltaEvent"),
        "Participant": (".participant", "Participant"),
        "Participants": (".participants", "Participants"),
        "PartRemoval": (".part_removal", "PartRemoval"),
        "PartRemovedEvent": (".part_removed_event", "PartRemovedEvent"),
        "PartUpdate": (".part_update", "PartUpdate"),
        "PartUpdatedEvent": (".part_updated_event", "PartUpdatedEvent"),
        "PatchPart": (".patch_part", "PatchPart"),
        "PendingPrompt": (".pending_prompt", "PendingPrompt"),
        "PermissionAsk": (".permission_ask", "PermissionAsk"),
        "PermissionAskedEvent": (".permission_asked_event", "PermissionAskedEvent"),
        "PermissionParkedEvent": (".permission_parked_event", "PermissionParkedEvent"),
        "PermissionRepliedEvent": (".permission_replied_event", "PermissionRepliedEvent"),
        "PermissionReply": (".permission_reply", "PermissionReply"),
        "PermissionReplyReply": (".permission_reply_reply", "PermissionReplyReply"),
        "Presence": (".presence", "Presence"),
        "PresenceReport": (".presence_report", "PresenceReport"),
        "Preview": (".preview", "Preview"),
        "PreviewList": (".preview_list", "PreviewList"),
        "PreviewStatus": (".preview_status", "PreviewStatus"),
        "ProjectInfo": (".project_info", "ProjectInfo"),
        "ProjectInfoStatus": (".project_info_status", "ProjectInfoStatus"),
        "PromptAccepted": (".prompt_accepted", "PromptAccepted"),
        "PromptCreate": (".prompt_create", "PromptCreate"),
        "PromptCreateDelivery": (".prompt_create_delivery", "PromptCreateDelivery"),
        "PromptCreatePlacement": (".prompt_create_placement", "PromptCreatePlacement"),
        "PromptEdit": (".prompt_edit", "PromptEdit"),
        "PromptInput": (".prompt_input", "PromptInput"),
        "PromptOverrides": (".prompt_overrides", "PromptOverrides"),
        "PromptRemoval": (".prompt_removal", "PromptRemoval"),
        "PromptState": (".prompt_state", "PromptState"),
        "ProviderObservation": (".provider_observation", "ProviderObservation"),
        "ProxyConfig": (".proxy_config", "ProxyConfig"),
        "QuestionAsk": (".question_ask", "QuestionAsk"),
        "QuestionAskedEvent": (".question_asked_event", "QuestionAskedEvent"),
        "QuestionItem": (".question_item", "QuestionItem"),
        "QuestionOption": (".question_option", "QuestionOption"),
        "QuestionParkedEvent": (".question_parked_event", "QuestionParkedEvent"),
        "QuestionRejectedEvent": (".question_rejected_event", "QuestionRejectedEvent"),
        "QuestionRepliedEvent": (".question_replied_event", "QuestionRepliedEvent"),
        "QuestionReply": (".question_reply", "QuestionReply"),
        "QueuedPrompt": (".queued_prompt", "QueuedPrompt"),
        "QueuedPromptDelivery": (".queued_prompt_delivery", "QueuedPromptDelivery"),
        "ReasoningPart": (".reasoning_part", "ReasoningPart"),
        "ReloadEvent": (".reload_event", "ReloadEvent"),
        "ReloadEventPhase": (".reload_event_phase", "ReloadEventPhase"),
        "ReloadEventType": (".reload_event_type", "ReloadEventType"),
        "ReloadRequest": (".reload_request", "ReloadRequest"),
        "ReloadResult": (".reload_result", "ReloadResult"),
        "ReloadResultWorkspaceCheckout": (".reload_result_workspace_checkout", "ReloadResultWorkspaceCheckout"),
        "Reminder": (".reminder", "Reminder"),
        "ReminderCreate": (".reminder_create", "ReminderCreate"),
        "ReminderList": (".reminder_list", "ReminderList"),
        "ReminderState": (".reminder_state", "ReminderState"),
        "ReminderUpdate": (".reminder_update", "ReminderUpdate"),
        "RemovedPrompt": (".removed_prompt", "RemovedPrompt"),
        "RestartResult": (".restart_result", "RestartResult"),
        "RetryPart": (".retry_part", "RetryPart"),
        "Rewind": (".rewind", "Rewind"),
        "RunningTurn": (".running_turn", "RunningTurn"),
        "RuntimeConfig": (".runtime_config", "RuntimeConfig"),
        "RuntimeObservation": (".runtime_observation", "RuntimeObservation"),
        "Sandbox": (".sandbox", "Sandbox"),
        "SandboxStatus": (".sandbox_status", "SandboxStatus"),
        "SavedTranscript": (".saved_transcript", "SavedTranscript"),
        "SavedTranscriptSource": (".saved_transcript_source", "SavedTranscriptSource"),
        "Scope": (".scope", "Scope"),
        "ScopeChange": (".scope_change", "ScopeChange"),
        "Secret": (".secret", "Secret"),
        "SecretAccess": (".secret_access", "SecretAccess"),
        "SecretAccessMode": (".secret_access_mode", "SecretAccessMode"),
        "SecretCreate": (".secret_create", "SecretCreate"),
        "SecretCreateAccessMode": (".secret_create_access_mode", "SecretCreateAccessMode"),
        "SecretIdsByProvider": (".secret_ids_by_provider", "SecretIdsByProvider"),
        "SecretList": (".secret_list", "SecretList"),
        "SecretPool": (".secret_pool", "SecretPool"),
        "SecretPoolChange": (".secret_pool_change", "SecretPoolChange"),
        "SecretPools": (".secret_pools", "SecretPools"),
        "SentPrompt": (".sent_prompt", "SentPrompt"),
        "ServedModel": (".served_model", "ServedModel"),
        "ServerConnectedEvent": (".server_connected_event", "ServerConnectedEvent"),
        "ServerHeartbeatEvent": (".server_heartbeat_event", "ServerHeartbeatEvent"),
        "SessionAttachment": (".session_attachment", "SessionAttachment"),
        "SessionAttachmentCreate": (".session_attachment_create", "SessionAttachmentCreate"),
        "SessionCompactedEvent": (".session_compacted_event", "SessionCompactedEvent"),
        "SessionCost": (".session_cost", "SessionCost"),
        "SessionCreate": (".session_create", "SessionCreate"),
        "SessionCreatedEvent": (".session_created_event", "SessionCreatedEvent"),
        "SessionDeletedEvent": (".session_deleted_event", "SessionDeletedEvent"),
        "SessionDiffEvent": (".session_diff_event", "SessionDiffEvent"),
        "SessionErrorEvent": (".session_error_event", "SessionErrorEvent"),
        "SessionIdleEvent": (".session_idle_event", "SessionIdleEvent"),
        "SessionInfo": (".session_info", "SessionInfo"),
        "SessionInfoOrigin": (".session_info_origin", "SessionInfoOrigin"),
        "SessionInfoSearchMatch": (".session_info_search_match", "SessionInfoSearchMatch"),
        "SessionInfoVisibility": (".session_info_visibility", "SessionInfoVisibility"),
        "SessionQueued": (".session_queued", "SessionQueued"),
        "SessionStatus": (".session_status", "SessionStatus"),
        "SessionStatusEvent": (".session_status_event", "SessionStatusEvent"),
        "SessionUpdate": (".session_update", "SessionUpdate"),
        "SessionUpdatedEvent": (".session_updated_event", "SessionUpdatedEvent"),
        "SessionUsage": (".session_usage", "SessionUsage"),
        "SessionWork": (".session_work", "SessionWork"),
        "SessionWorkState": (".session_work_state", "SessionWorkState"),
        "SetupStep": (".setup_step", "SetupStep"),
        "SetupStepKind": (".setup_step_kind", "SetupStepKind"),
        "SetupStepState": (".setup_step_state", "SetupStepState"),
        "Share": (".share", "Share"),
        "ShareCreate": (".share_create", "ShareCreate"),
        "ShareCreateMode": (".share_create_mode", "ShareCreateMode"),
        "SharedFile": (".shared_file", "SharedFile"),
        "SharedPreview": (".shared_preview", "SharedPreview"),
        "ShareList": (".share_list", "ShareList"),
        "ShareMode": (".share_mode", "ShareMode"),
        "ShareReply": (".share_reply", "ShareReply"),
        "ShareResourceType": (".share_resource_type", "ShareResourceType"),
        "Sharing": (".sharing", "Sharing"),
        "SharingChange": (".sharing_change", "SharingChange"),
        "SharingChangeMode": (".sharing_change_mode", "SharingChangeMode"),
        "SharingMode": (".sharing_mode", "SharingMode"),
        "Snapshot": (".snapshot", "Snapshot"),
        "SnapshotAsk": (".snapshot_ask", "SnapshotAsk"),
        "SnapshotAsks": (".snapshot_asks", "SnapshotAsks"),
        "SnapshotConfig": (".snapshot_config", "SnapshotConfig"),
        "SnapshotPart": (".snapshot_part", "SnapshotPart"),
        "SnapshotStatuses": (".snapshot_statuses", "SnapshotStatuses"),
        "Span": (".span", "Span"),
        "StagedRewind": (".staged_rewind", "StagedRewind"),
        "StartFailure": (".start_failure", "StartFailure"),
        "StartResult": (".start_result", "StartResult"),
        "StartResultAction": (".start_result_action", "StartResultAction"),
        "StartResultStage": (".start_result_stage", "StartResultStage"),
        "Status": (".status", "Status"),
        "StatusMap": (".status_map", "StatusMap"),
        "StatusType": (".status_type", "StatusType"),
        "StatusUpdate": (".status_update", "StatusUpdate"),
        "StepFinishPart": (".step_finish_part", "StepFinishPart"),
        "StepStartPart": (".step_start_part", "StepStartPart"),
        "StopResult": (".stop_result", "StopResult"),
        "StoredAsk": (".stored_ask", "StoredAsk"),
        "StoredAskKind": (".stored_ask_kind", "StoredAskKind"),
        "StoredAskList": (".stored_ask_list", "StoredAskList"),
        "StoredPermission": (".stored_permission", "StoredPermission"),
        "StoredQuestion": (".stored_question", "StoredQuestion"),
        "StreamGapEvent": (".stream_gap_event", "StreamGapEvent"),
        "SubtaskPart": (".subtask_part", "SubtaskPart"),
        "TextInput": (".text_input", "TextInput"),
        "TextMatch": (".text_match", "TextMatch"),
        "TextPart": (".text_part", "TextPart"),
        "Todo": (".todo", "Todo"),
        "TodoUpdate": (".todo_update", "TodoUpdate"),
        "TodoUpdatedEvent": (".todo_updated_event", "TodoUpdatedEvent"),
        "Tokens": (".tokens", "Tokens"),
        "ToolPart": (".tool_part", "ToolPart"),
        "ToolRef": (".tool_ref", "ToolRef"),
        "ToolState": (".tool_state", "ToolState"),
        "ToolStateStatus": (".tool_state_status", "ToolStateStatus"),
        "Transcript": (".transcript", "Transcript"),
        "TranscriptMessage": (".transcript_message", "TranscriptMessage"),
        "TranscriptSource": (".transcript_source", "TranscriptSource"),
        "TranscriptTool": (".transcript_tool", "TranscriptTool"),
        "TurnLog": (".turn_log", "TurnLog"),
        "TurnUsage": (".turn_usage", "TurnUsage"),
        "TurnUsages": (".turn_usages", "TurnUsages"),
        "UnknownCharge": (".unknown_charge", "UnknownCharge"),
        "UnknownEvent": (".unknown_event", "UnknownEvent"),
        "UnknownPart": (".unknown_part", "UnknownPart"),
        "UploadCreate": (".upload_create", "UploadCreate"),
        "UploadHeaders": (".upload_headers", "UploadHeaders"),
        "UploadTarget": (".upload_target", "UploadTarget"),
        "UploadTargetKind": (".upload_target_kind", "UploadTargetKind"),
        "UploadTicket": (".upload_ticket", "UploadTicket"),
        "UsageRow": (".usage_row", "UsageRow"),
        "UsageTotals": (".usage_totals", "UsageTotals"),
        "VoiceTranscript": (".voice_transcript", "VoiceTranscript"),
        "VoiceTurn": (".voice_turn", "VoiceTurn"),
        "VoiceTurnRole": (".voice_turn_role", "VoiceTurnRole"),
        "WarmRequest": (".warm_request", "WarmRequest"),
        "WarmSession": (".warm_session", "WarmSession"),
        "Watch": (".watch", "Watch"),
        "WorkspaceSetup": (".workspace_setup", "WorkspaceSetup"),
        "WorkspaceSetupState": (".workspace_setup_state", "WorkspaceSetupState"),
        "WrittenFile": (".written_file", "WrittenFile"),
    }

    def __getattr__(name):
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, attribute = _SOURCES[name]
        globals()[name] = value = getattr(import_module(module, __name__), attribute)
        return value

    def __dir__():
        return __all__
