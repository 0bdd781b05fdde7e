# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PartUpdate(_Serializable):
    """The part."""

    part: (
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
    """A piece of a message."""
    session_id: str | None = None
    """The conversation: the root, or a subagent's."""
    time: float | None = None
    """When, in epoch ms."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["part"] = self.part.to_dict()
        if self.session_id is not None:
            d["sessionID"] = self.session_id
        if self.time is not None:
            d["time"] = self.time
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.part = read_part(d.pop("part"))
        except KeyError as missing:
            raise types.MissingFieldError("PartUpdate", missing.args[0]) from None
        self.session_id = d.pop("sessionID", None)
        self.time = d.pop("time", None)
        self.additional_properties = d
        return self


from ..models.agent_part import AgentPart  # noqa: E402
from ..models.compaction_part import CompactionPart  # noqa: E402
from ..models.file_part import FilePart  # noqa: E402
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

PartUpdatePart: TypeAlias = (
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
_READ_PART: dict[Any, Callable[[Any], PartUpdatePart]] = {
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


def read_part(data: Any) -> PartUpdatePart:
    """Build the member of the union that the JSON stands for."""
    read = _READ_PART.get(data.get("type"))
    return read(data) if read else UnknownPart.from_dict(data)


types.share_names(PartUpdate, globals())
