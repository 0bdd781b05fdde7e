# Generated from openapi.yaml by `make generate`. Do not edit.
"""Every model in the spec. Each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AgentError",
    "AgentErrorData",
    "AgentInput",
    "AgentPart",
    "AskOutcome",
    "Attachment",
    "Boot",
    "BootPhase",
    "CacheTokens",
    "ChunkReceipt",
    "CompactionPart",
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
    "GetTranscriptDetail",
    "GetTranscriptShape",
    "Health",
    "HealthStatus",
    "Hold",
    "Inbox",
    "JsonObject",
    "ListSessionsScope",
    "ListSessionsStartedBy",
    "MatchRange",
    "Message",
    "MessageInfo",
    "MessageInfoRole",
    "MessagePage",
    "MessageRemoval",
    "MessageRemovedEvent",
    "MessageTime",
    "MessageUpdate",
    "MessageUpdatedEvent",
    "ModelRef",
    "Observation",
    "Ok",
    "PartBase",
    "PartDeltaEvent",
    "PartRemoval",
    "PartRemovedEvent",
    "PartUpdate",
    "PartUpdatedEvent",
    "PatchPart",
    "PendingPrompt",
    "PermissionAsk",
    "PermissionAskedEvent",
    "PermissionRepliedEvent",
    "PermissionReply",
    "PermissionReplyReply",
    "ProjectInfo",
    "ProjectInfoStatus",
    "PromptAccepted",
    "PromptCreate",
    "PromptCreatePlacement",
    "PromptOverrides",
    "PromptRemoval",
    "PromptState",
    "ProviderObservation",
    "QuestionAsk",
    "QuestionAskedEvent",
    "QuestionItem",
    "QuestionOption",
    "QuestionRejectedEvent",
    "QuestionRepliedEvent",
    "QuestionReply",
    "QueuedPrompt",
    "ReasoningPart",
    "RemovedPrompt",
    "RetryPart",
    "RunningTurn",
    "RuntimeObservation",
    "Sandbox",
    "SandboxStatus",
    "SavedTranscript",
    "SavedTranscriptSource",
    "ServerConnectedEvent",
    "ServerHeartbeatEvent",
    "SessionAttachment",
    "SessionAttachmentCreate",
    "SessionCompactedEvent",
    "SessionCreate",
    "SessionCreatedEvent",
    "SessionDeletedEvent",
    "SessionDiffEvent",
    "SessionErrorEvent",
    "SessionIdleEvent",
    "SessionInfo",
    "SessionInfoOrigin",
    "SessionQueued",
    "SessionStatus",
    "SessionStatusEvent",
    "SessionUpdate",
    "SessionUpdatedEvent",
    "SnapshotPart",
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
    "StreamGapEvent",
    "SubtaskPart",
    "TextInput",
    "TextMatch",
    "TextPart",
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
    "UnknownEvent",
    "UnknownPart",
    "UploadCreate",
    "UploadHeaders",
    "UploadTarget",
    "UploadTargetKind",
    "UploadTicket",
    "WrittenFile",
]

if TYPE_CHECKING:
    from .agent_error import AgentError
    from .agent_error_data import AgentErrorData
    from .agent_input import AgentInput
    from .agent_part import AgentPart
    from .ask_outcome import AskOutcome
    from .attachment import Attachment
    from .boot import Boot
    from .boot_phase import BootPhase
    from .cache_tokens import CacheTokens
    from .chunk_receipt import ChunkReceipt
    from .compaction_part import CompactionPart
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
    from .get_transcript_detail import GetTranscriptDetail
    from .get_transcript_shape import GetTranscriptShape
    from .health import Health
    from .health_status import HealthStatus
    from .hold import Hold
    from .inbox import Inbox
    from .json_object import JsonObject
    from .list_sessions_scope import ListSessionsScope
    from .list_sessions_started_by import ListSessionsStartedBy
    from .match_range import MatchRange
    from .message import Message
    from .message_info import MessageInfo
    from .message_info_role import MessageInfoRole
    from .message_page import MessagePage
    from .message_removal import MessageRemoval
    from .message_removed_event import MessageRemovedEvent
    from .message_time import MessageTime
    from .message_update import MessageUpdate
    from .message_updated_event import MessageUpdatedEvent
    from .model_ref import ModelRef
    from .observation import Observation
    from .ok import Ok
    from .part_base import PartBase
    from .part_delta_event import PartDeltaEvent
    from .part_removal import PartRemoval
    from .part_removed_event import PartRemovedEvent
    from .part_update import PartUpdate
    from .part_updated_event import PartUpdatedEvent
    from .patch_part import PatchPart
    from .pending_prompt import PendingPrompt
    from .permission_ask import PermissionAsk
    from .permission_asked_event import PermissionAskedEvent
    from .permission_replied_event import PermissionRepliedEvent
    from .permission_reply import PermissionReply
    from .permission_reply_reply import PermissionReplyReply
    from .project_info import ProjectInfo
    from .project_info_status import ProjectInfoStatus
    from .prompt_accepted import PromptAccepted
    from .prompt_create import PromptCreate
    from .prompt_create_placement import PromptCreatePlacement
    from .prompt_overrides import PromptOverrides
    from .prompt_removal import PromptRemoval
    from .prompt_state import PromptState
    from .provider_observation import ProviderObservation
    from .question_ask import QuestionAsk
    from .question_asked_event import QuestionAskedEvent
    from .question_item import QuestionItem
    from .question_option import QuestionOption
    from .question_rejected_event import QuestionRejectedEvent
    from .question_replied_event import QuestionRepliedEvent
    from .question_reply import QuestionReply
    from .queued_prompt import QueuedPrompt
    from .reasoning_part import ReasoningPart
    from .removed_prompt import RemovedPrompt
    from .retry_part import RetryPart
    from .running_turn import RunningTurn
    from .runtime_observation import RuntimeObservation
    from .sandbox import Sandbox
    from .sandbox_status import SandboxStatus
    from .saved_transcript import SavedTranscript
    from .saved_transcript_source import SavedTranscriptSource
    from .server_connected_event import ServerConnectedEvent
    from .server_heartbeat_event import ServerHeartbeatEvent
    from .session_attachment import SessionAttachment
    from .session_attachment_create import SessionAttachmentCreate
    from .session_compacted_event import SessionCompactedEvent
    from .session_create import SessionCreate
    from .session_created_event import SessionCreatedEvent
    from .session_deleted_event import SessionDeletedEvent
    from .session_diff_event import SessionDiffEvent
    from .session_error_event import SessionErrorEvent
    from .session_idle_event import SessionIdleEvent
    from .session_info import SessionInfo
    from .session_info_origin import SessionInfoOrigin
    from .session_queued import SessionQueued
    from .session_status import SessionStatus
    from .session_status_event import SessionStatusEvent
    from .session_update import SessionUpdate
    from .session_updated_event import SessionUpdatedEvent
    from .snapshot_part import SnapshotPart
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
    from .stream_gap_event import StreamGapEvent
    from .subtask_part import SubtaskPart
    from .text_input import TextInput
    from .text_match import TextMatch
    from .text_part import TextPart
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
    from .unknown_event import UnknownEvent
    from .unknown_part import UnknownPart
    from .upload_create import UploadCreate
    from .upload_headers import UploadHeaders
    from .upload_target import UploadTarget
    from .upload_target_kind import UploadTargetKind
    from .upload_ticket import UploadTicket
    from .written_file import WrittenFile
else:
    _SOURCES = {
        "AgentError": (".agent_error", "AgentError"),
        "AgentErrorData": (".agent_error_data", "AgentErrorData"),
        "AgentInput": (".agent_input", "AgentInput"),
        "AgentPart": (".agent_part", "AgentPart"),
        "AskOutcome": (".ask_outcome", "AskOutcome"),
        "Attachment": (".attachment", "Attachment"),
        "Boot": (".boot", "Boot"),
        "BootPhase": (".boot_phase", "BootPhase"),
        "CacheTokens": (".cache_tokens", "CacheTokens"),
        "ChunkReceipt": (".chunk_receipt", "ChunkReceipt"),
        "CompactionPart": (".compaction_part", "CompactionPart"),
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
        "GetTranscriptDetail": (".get_transcript_detail", "GetTranscriptDetail"),
        "GetTranscriptShape": (".get_transcript_shape", "GetTranscriptShape"),
        "Health": (".health", "Health"),
        "HealthStatus": (".health_status", "HealthStatus"),
        "Hold": (".hold", "Hold"),
        "Inbox": (".inbox", "Inbox"),
        "JsonObject": (".json_object", "JsonObject"),
        "ListSessionsScope": (".list_sessions_scope", "ListSessionsScope"),
        "ListSessionsStartedBy": (".list_sessions_started_by", "ListSessionsStartedBy"),
        "MatchRange": (".match_range", "MatchRange"),
        "Message": (".message", "Message"),
        "MessageInfo": (".message_info", "MessageInfo"),
        "MessageInfoRole": (".message_info_role", "MessageInfoRole"),
        "MessagePage": (".message_page", "MessagePage"),
        "MessageRemoval": (".message_removal", "MessageRemoval"),
        "MessageRemovedEvent": (".message_removed_event", "MessageRemovedEvent"),
        "MessageTime": (".message_time", "MessageTime"),
        "MessageUpdate": (".message_update", "MessageUpdate"),
        "MessageUpdatedEvent": (".message_updated_event", "MessageUpdatedEvent"),
        "ModelRef": (".model_ref", "ModelRef"),
        "Observation": (".observation", "Observation"),
        "Ok": (".ok", "Ok"),
        "PartBase": (".part_base", "PartBase"),
        "PartDeltaEvent": (".part_delta_event", "PartDeltaEvent"),
        "PartRemoval": (".part_removal", "PartRemoval"),
        "PartRemovedEvent": (".part_removed_event", "PartRemovedEvent"),
        "PartUpdate": (".part_update", "PartUpdate"),
        "PartUpdatedEvent": (".part_updated_event", "PartUpdatedEvent"),
        "PatchPart": (".patch_part", "PatchPart"),
        "PendingPrompt": (".pending_prompt", "PendingPrompt"),
        "PermissionAsk": (".permission_ask", "PermissionAsk"),
        "PermissionAskedEvent": (".permission_asked_event", "PermissionAskedEvent"),
        "PermissionRepliedEvent": (".permission_replied_event", "PermissionRepliedEvent"),
        "PermissionReply": (".permission_reply", "PermissionReply"),
        "PermissionReplyReply": (".permission_reply_reply", "PermissionReplyReply"),
        "ProjectInfo": (".project_info", "ProjectInfo"),
        "ProjectInfoStatus": (".project_info_status", "ProjectInfoStatus"),
        "PromptAccepted": (".prompt_accepted", "PromptAccepted"),
        "PromptCreate": (".prompt_create", "PromptCreate"),
        "PromptCreatePlacement": (".prompt_create_placement", "PromptCreatePlacement"),
        "PromptOverrides": (".prompt_overrides", "PromptOverrides"),
        "PromptRemoval": (".prompt_removal", "PromptRemoval"),
        "PromptState": (".prompt_state", "PromptState"),
        "ProviderObservation": (".provider_observation", "ProviderObservation"),
        "QuestionAsk": (".question_ask", "QuestionAsk"),
        "QuestionAskedEvent": (".question_asked_event", "QuestionAskedEvent"),
        "QuestionItem": (".question_item", "QuestionItem"),
        "QuestionOption": (".question_option", "QuestionOption"),
        "QuestionRejectedEvent": (".question_rejected_event", "QuestionRejectedEvent"),
        "QuestionRepliedEvent": (".question_replied_event", "QuestionRepliedEvent"),
        "QuestionReply": (".question_reply", "QuestionReply"),
        "QueuedPrompt": (".queued_prompt", "QueuedPrompt"),
        "ReasoningPart": (".reasoning_part", "ReasoningPart"),
        "RemovedPrompt": (".removed_prompt", "RemovedPrompt"),
        "RetryPart": (".retry_part", "RetryPart"),
        "RunningTurn": (".running_turn", "RunningTurn"),
        "RuntimeObservation": (".runtime_observation", "RuntimeObservation"),
        "Sandbox": (".sandbox", "Sandbox"),
        "SandboxStatus": (".sandbox_status", "SandboxStatus"),
        "SavedTranscript": (".saved_transcript", "SavedTranscript"),
        "SavedTranscriptSource": (".saved_transcript_source", "SavedTranscriptSource"),
        "ServerConnectedEvent": (".server_connected_event", "ServerConnectedEvent"),
        "ServerHeartbeatEvent": (".server_heartbeat_event", "ServerHeartbeatEvent"),
        "SessionAttachment": (".session_attachment", "SessionAttachment"),
        "SessionAttachmentCreate": (".session_attachment_create", "SessionAttachmentCreate"),
        "SessionCompactedEvent": (".session_compacted_event", "SessionCompactedEvent"),
        "SessionCreate": (".session_create", "SessionCreate"),
        "SessionCreatedEvent": (".session_created_event", "SessionCreatedEvent"),
        "SessionDeletedEvent": (".session_deleted_event", "SessionDeletedEvent"),
        "SessionDiffEvent": (".session_diff_event", "SessionDiffEvent"),
        "SessionErrorEvent": (".session_error_event", "SessionErrorEvent"),
        "SessionIdleEvent": (".session_idle_event", "SessionIdleEvent"),
        "SessionInfo": (".session_info", "SessionInfo"),
        "SessionInfoOrigin": (".session_info_origin", "SessionInfoOrigin"),
        "SessionQueued": (".session_queued", "SessionQueued"),
        "SessionStatus": (".session_status", "SessionStatus"),
        "SessionStatusEvent": (".session_status_event", "SessionStatusEvent"),
        "SessionUpdate": (".session_update", "SessionUpdate"),
        "SessionUpdatedEvent": (".session_updated_event", "SessionUpdatedEvent"),
        "SnapshotPart": (".snapshot_part", "SnapshotPart"),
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
        "StreamGapEvent": (".stream_gap_event", "StreamGapEvent"),
        "SubtaskPart": (".subtask_part", "SubtaskPart"),
        "TextInput": (".text_input", "TextInput"),
        "TextMatch": (".text_match", "TextMatch"),
        "TextPart": (".text_part", "TextPart"),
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
        "UnknownEvent": (".unknown_event", "UnknownEvent"),
        "UnknownPart": (".unknown_part", "UnknownPart"),
        "UploadCreate": (".upload_create", "UploadCreate"),
        "UploadHeaders": (".upload_headers", "UploadHeaders"),
        "UploadTarget": (".upload_target", "UploadTarget"),
        "UploadTargetKind": (".upload_target_kind", "UploadTargetKind"),
        "UploadTicket": (".upload_ticket", "UploadTicket"),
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
