# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Delta(_Serializable):
    """The text and its place."""

    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    part_id: str
    """The part."""
    field: str
    """The field that grows: `text`, for reasoning too."""
    delta: str
    """The text to append."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID", "message_id": "messageID", "part_id": "partID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["sessionID"] = self.session_id
        d["messageID"] = self.message_id
        d["partID"] = self.part_id
        d["field"] = self.field
        d["delta"] = self.delta
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.session_id = d.pop("sessionID")
            self.message_id = d.pop("messageID")
            self.part_id = d.pop("partID")
            self.field = d.pop("field")
            self.delta = d.pop("delta")
        except KeyError as missing:
            raise types.MissingFieldError("Delta", missing.args[0]) from None
        self.additional_properties = d
        return self
