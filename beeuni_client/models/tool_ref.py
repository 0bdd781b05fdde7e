# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ToolRef(_Serializable):
    """The tool call that an ask comes from."""

    message_id: str
    """The message."""
    call_id: str
    """The call."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"message_id": "messageID", "call_id": "callID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["messageID"] = self.message_id
        d["callID"] = self.call_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.message_id = d.pop("messageID")
            self.call_id = d.pop("callID")
        except KeyError as missing:
            raise types.MissingFieldError("ToolRef", missing.args[0]) from None
        self.additional_properties = d
        return self
