# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StepStartPart(_Serializable):
    """The start of a call to the model."""

    id: str
    """Its id, `prt_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    type: Literal["step-start"] = "step-start"
    """The tag."""
    snapshot: str | None = None
    """The workspace at that time."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID", "message_id": "messageID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["messageID"] = self.message_id
        d["type"] = self.type
        if self.snapshot is not None:
            d["snapshot"] = self.snapshot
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
        except KeyError as missing:
            raise types.MissingFieldError("StepStartPart", missing.args[0]) from None
        self.snapshot = d.pop("snapshot", None)
        self.additional_properties = d
        return self
