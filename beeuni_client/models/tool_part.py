# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ToolPart(_Serializable):
    """A tool call."""

    id: str
    """Its id, `prt_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    type: Literal["tool"] = "tool"
    """The tag."""
    call_id: str
    """The call's id."""
    tool: str
    """The tool's name."""
    state: ToolState
    """How far a tool call is."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID", "message_id": "messageID", "call_id": "callID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["messageID"] = self.message_id
        d["type"] = self.type
        d["callID"] = self.call_id
        d["tool"] = self.tool
        d["state"] = self.state.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.session_id = d.pop("sessionID")
            self.message_id = d.pop("messageID")
            self.type = d.pop("type")
            self.call_id = d.pop("callID")
            self.tool = d.pop("tool")
            self.state = ToolState.from_dict(d.pop("state"))
        except KeyError as missing:
            raise types.MissingFieldError("ToolPart", missing.args[0]) from None
        self.additional_properties = d
        return self


from ..models.tool_state import ToolState  # noqa: E402

types.share_names(ToolPart, globals())
