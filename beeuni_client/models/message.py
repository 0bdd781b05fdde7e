# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Message(_Serializable):
    """A prompt, or one step of the model's answer."""

    info: MessageInfo
    """A message without its content."""
    parts: list[
        TextPart
        | ReasoningPart
        | ToolPart
        | FilePart
        | StepStartPart
        | StepFinishPart
        | SnapshotPart
        | PatchPart
        | AgentPart
        | RetryPart
        | CompactionPart
        | SubtaskPart
        | UnknownPart
    ]
    """Its content."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["info"] = self.info.to_dict()
        d["parts"] = [item.to_dict() for item in self.parts]
        return d

    @classmethod
    def _from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.info = MessageInfo.from_dict(d.pop("info"))
            self.parts = [read_parts(item) for item in d.pop("parts")]
        except KeyError as missing:
            raise types.MissingFieldError("Message", missing.args[0]) from None
        self.additional_properties = d
        return self

    @property
    def text(self) -> str:
        """The text parts joined, without those that the runtime wrote or keeps from the model."""
        parts = (part for part in self.parts if isinstance(part, TextPart))
        return "".join(part.text for part in parts if not part.synthetic and not part.ignored)

    @property
    def unreadable(self) -> bool:
        """Whether any of it could not be read. Each such piece is a part of type `unreadable`, with its JSON in `raw`."""
        return any(isinstance(part, UnknownPart) and str(part.type) == "unreadable" for part in self.parts)

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. A piece that cannot be read becomes an `unreadable` part, so that it fails no page."""
        try:
            self = cls._from_dict(src_dict)
            if _is_sound(self.info) and isinstance(src_dict["parts"], list) and all(map(_is_sound, self.parts)):
                return self
        except types.READ_ERRORS:
            pass
        return cls._from_dict(_repaired(src_dict))


def _is_sound(piece: object) -> bool:
    """Whether the fields that every reader relies on are strings. `from_dict` checks no plain value."""
    if isinstance(piece, MessageInfo):
        return isinstance(piece.id, str) and isinstance(piece.role, str)
    return not isinstance(piece, (TextPart, ReasoningPart)) or isinstance(piece.text, str)


def _can_read(read: Callable[[Any], object], data: Any) -> bool:
    try:
        return _is_sound(read(data))
    except types.READ_ERRORS:
        return False


def _unreadable_part(data: Any) -> dict[str, Any]:
    fields = data if isinstance(data, Mapping) else {}
    ids = {name: fields[name] for name in ("id", "sessionID", "messageID") if isinstance(fields.get(name), str)}
    return {**ids, "type": "unreadable", "raw": data}


def _repaired(data: Any) -> dict[str, Any]:
    """The message's JSON with all that can be read of it, and an `unreadable` part for the rest."""
    message = data if isinstance(data, Mapping) else {}
    info, parts = message.get("info"), message.get("parts")
    kept_info = {"id": "", "sessionID": "", "role": "assistant"}
    for name, value in info.items() if isinstance(info, Mapping) else ():
        if _can_read(MessageInfo.from_dict, {**kept_info, name: value}):
            kept_info[name] = value
    listed = parts if isinstance(parts, list) else []
    kept_parts = [part if _can_read(read_parts, part) else _unreadable_part(part) for part in listed]
    if kept_info != info or listed is not parts:
        kept_parts.append(_unreadable_part(data))
    return {**message, "info": kept_info, "parts": kept_parts}


from ..models.agent_part import AgentPart  # noqa: E402
from ..models.compaction_part import CompactionPart  # noqa: E402
from ..models.file_part import FilePart  # noqa: E402
from ..models.message_info import MessageInfo  # noqa: E402
from ..models.patch_part import PatchPart  # noqa: E402
from ..models.reasoning_part import ReasoningPart  # noqa: E402
from ..models.retry_part import RetryPart  # noqa: E402
from ..models.snapshot_part import SnapshotPart  # noqa: E402
from ..models.step_finish_part import StepFinishPart  # noqa: E402
from ..models.step_start_part import StepStartPart  # noqa: E402
from ..models.subtask_part import SubtaskPart  # noqa: E402
from ..models.text_part import TextPart  # noqa: E402
from ..models.tool_part import ToolPart  # noqa: E402
from ..models.unknown_part import UnknownPart  # noqa: E402

MessageParts: TypeAlias = (
    TextPart
    | ReasoningPart
    | ToolPart
    | FilePart
    | StepStartPart
    | StepFinishPart
    | SnapshotPart
    | PatchPart
    | AgentPart
    | RetryPart
    | CompactionPart
    | SubtaskPart
    | UnknownPart
)
_READ_PARTS: dict[Any, Callable[[Any], MessageParts]] = {
    "text": TextPart.from_dict,
    "reasoning": ReasoningPart.from_dict,
    "tool": ToolPart.from_dict,
    "file": FilePart.from_dict,
    "step-start": StepStartPart.from_dict,
    "step-finish": StepFinishPart.from_dict,
    "snapshot": SnapshotPart.from_dict,
    "patch": PatchPart.from_dict,
    "agent": AgentPart.from_dict,
    "retry": RetryPart.from_dict,
    "compaction": CompactionPart.from_dict,
    "subtask": SubtaskPart.from_dict,
}


def read_parts(data: Any) -> MessageParts:
    """Build the member of the union that the JSON stands for."""
    read = _READ_PARTS.get(data.get("type"))
    return read(data) if read else UnknownPart.from_dict(data)


types.share_names(Message, globals())
