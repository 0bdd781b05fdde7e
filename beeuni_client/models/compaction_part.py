# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class CompactionPart(_Serializable):
    """A request to summarise the conversation so far."""

    id: str
    """Its id, `prt_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    type: Literal["compaction"] = "compaction"
    """The tag."""
    auto: bool | None = None
    """Whether the runtime made it in the course of a turn."""
    overflow: bool | None = None
    """Whether the provider had refused the context as too long."""
    tail_start_id: str | None = None
    """The first message that is kept whole."""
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
        if self.auto is not None:
            d["auto"] = self.auto
        if self.overflow is not None:
            d["overflow"] = self.overflow
        if self.tail_start_id is not None:
            d["tail_start_id"] = self.tail_start_id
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
            raise types.MissingFieldError("CompactionPart", missing.args[0]) from None
        self.auto = d.pop("auto", None)
        self.overflow = d.pop("overflow", None)
        self.tail_start_id = d.pop("tail_start_id", None)
        self.additional_properties = d
        return self
