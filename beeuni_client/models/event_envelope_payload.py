# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.file_edited_event import FileEditedEvent
from ..models.message_removed_event import MessageRemovedEvent
from ..models.message_updated_event import MessageUpdatedEvent
from ..models.part_delta_event import PartDeltaEvent
from ..models.part_removed_event import PartRemovedEvent
from ..models.part_updated_event import PartUpdatedEvent
from ..models.permission_asked_event import PermissionAskedEvent
from ..models.permission_parked_event import PermissionParkedEvent
from ..models.permission_replied_event import PermissionRepliedEvent
from ..models.question_asked_event import QuestionAskedEvent
from ..models.question_parked_event import QuestionParkedEvent
from ..models.question_rejected_event import QuestionRejectedEvent
from ..models.question_replied_event import QuestionRepliedEvent
from ..models.server_connected_event import ServerConnectedEvent
from ..models.server_heartbeat_event import ServerHeartbeatEvent
from ..models.session_compacted_event import SessionCompactedEvent
from ..models.session_created_event import SessionCreatedEvent
from ..models.session_deleted_event import SessionDeletedEvent
from ..models.session_diff_event import SessionDiffEvent
from ..models.session_error_event import SessionErrorEvent
from ..models.session_idle_event import SessionIdleEvent
from ..models.session_status_event import SessionStatusEvent
from ..models.session_updated_event import SessionUpdatedEvent
from ..models.stream_gap_event import StreamGapEvent
from ..models.todo_updated_event import TodoUpdatedEvent
from ..models.unknown_event import UnknownEvent

EventEnvelopePayload: TypeAlias = (
    ServerConnectedEvent
    | ServerHeartbeatEvent
    | MessageUpdatedEvent
    | MessageRemovedEvent
    | PartUpdatedEvent
    | PartDeltaEvent
    | PartRemovedEvent
    | SessionStatusEvent
    | SessionIdleEvent
    | SessionCompactedEvent
    | SessionErrorEvent
    | SessionCreatedEvent
    | SessionUpdatedEvent
    | SessionDeletedEvent
    | SessionDiffEvent
    | PermissionAskedEvent
    | PermissionRepliedEvent
    | PermissionParkedEvent
    | QuestionAskedEvent
    | QuestionRepliedEvent
    | QuestionRejectedEvent
    | QuestionParkedEvent
    | TodoUpdatedEvent
    | FileEditedEvent
    | StreamGapEvent
    | UnknownEvent
)
