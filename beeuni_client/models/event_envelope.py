# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class EventEnvelope(_Serializable):
    """The wrapper that the default runtime puts around each event."""

    payload: (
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
    """The event."""
    directory: str | None = None
    """The working folder that the event is about."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["payload"] = self.payload.to_dict()
        if self.directory is not None:
            d["directory"] = self.directory
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.payload = read_payload(d.pop("payload"))
        except KeyError as missing:
            raise types.MissingFieldError("EventEnvelope", missing.args[0]) from None
        self.directory = d.pop("directory", None)
        self.additional_properties = d
        return self


from ..models.file_edited_event import FileEditedEvent  # noqa: E402
from ..models.message_removed_event import MessageRemovedEvent  # noqa: E402
from ..models.message_updated_event import MessageUpdatedEvent  # noqa: E402
from ..models.part_delta_event import PartDeltaEvent  # noqa: E402
from ..models.part_removed_event import PartRemovedEvent  # noqa: E402
from ..models.part_updated_event import PartUpdatedEvent  # noqa: E402
from ..models.permission_asked_event import PermissionAskedEvent  # noqa: E402
from ..models.permission_parked_event import PermissionParkedEvent  # noqa: E402
from ..models.permission_replied_event import PermissionRepliedEvent  # noqa: E402
from ..models.question_asked_event import QuestionAskedEvent  # noqa: E402
from ..models.question_parked_event import QuestionParkedEvent  # noqa: E402
from ..models.question_rejected_event import QuestionRejectedEvent  # noqa: E402
from ..models.question_replied_event import QuestionRepliedEvent  # noqa: E402
from ..models.server_connected_event import ServerConnectedEvent  # noqa: E402
from ..models.server_heartbeat_event import ServerHeartbeatEvent  # noqa: E402
from ..models.session_compacted_event import SessionCompactedEvent  # noqa: E402
from ..models.session_created_event import SessionCreatedEvent  # noqa: E402
from ..models.session_deleted_event import SessionDeletedEvent  # noqa: E402
from ..models.session_diff_event import SessionDiffEvent  # noqa: E402
from ..models.session_error_event import SessionErrorEvent  # noqa: E402
from ..models.session_idle_event import SessionIdleEvent  # noqa: E402
from ..models.session_status_event import SessionStatusEvent  # noqa: E402
from ..models.session_updated_event import SessionUpdatedEvent  # noqa: E402
from ..models.stream_gap_event import StreamGapEvent  # noqa: E402
from ..models.todo_updated_event import TodoUpdatedEvent  # noqa: E402
from ..models.unknown_event import UnknownEvent  # noqa: E402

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
_READ_PAYLOAD: dict[Any, Callable[[Any], EventEnvelopePayload]] = {
    "server.connected": ServerConnectedEvent.from_dict,
    "server.heartbeat": ServerHeartbeatEvent.from_dict,
    "message.updated": MessageUpdatedEvent.from_dict,
    "message.removed": MessageRemovedEvent.from_dict,
    "message.part.updated": PartUpdatedEvent.from_dict,
    "message.part.delta": PartDeltaEvent.from_dict,
    "message.part.removed": PartRemovedEvent.from_dict,
    "session.status": SessionStatusEvent.from_dict,
    "session.idle": SessionIdleEvent.from_dict,
    "session.compacted": SessionCompactedEvent.from_dict,
    "session.error": SessionErrorEvent.from_dict,
    "session.created": SessionCreatedEvent.from_dict,
    "session.updated": SessionUpdatedEvent.from_dict,
    "session.deleted": SessionDeletedEvent.from_dict,
    "session.diff": SessionDiffEvent.from_dict,
    "permission.asked": PermissionAskedEvent.from_dict,
    "permission.replied": PermissionRepliedEvent.from_dict,
    "permission.parked": PermissionParkedEvent.from_dict,
    "question.asked": QuestionAskedEvent.from_dict,
    "question.replied": QuestionRepliedEvent.from_dict,
    "question.rejected": QuestionRejectedEvent.from_dict,
    "question.parked": QuestionParkedEvent.from_dict,
    "todo.updated": TodoUpdatedEvent.from_dict,
    "file.edited": FileEditedEvent.from_dict,
    "stream.gap": StreamGapEvent.from_dict,
}


def read_payload(data: Any) -> EventEnvelopePayload:
    """Build the member of the union that the JSON stands for."""
    read = _READ_PAYLOAD.get(data.get("type"))
    return read(data) if read else UnknownEvent.from_dict(data)


types.share_names(EventEnvelope, globals())
