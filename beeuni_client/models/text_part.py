# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TextPart(_Serializable):
    """Text from the user or the model."""

    id: str
    """Its id, `prt_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    type: Literal["text"] = "text"
    """The tag."""
    text: str
    """The text. The transcript holds none until the part ends."""
    time: Span | None = None
    """When something ran, in epoch ms."""
    synthetic: bool | None = None
    """Whether the runtime wrote it."""
    ignored: bool | None = None
    """Whether the model is kept from seeing it."""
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
        d["text"] = self.text
        if self.time is not None:
            d["time"] = self.time.to_dict()
        if self.synthetic is not None:
            d["synthetic"] = self.synthetic
        if self.ignored is not None:
            d["ignored"] = self.ignored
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
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("TextPart", missing.args[0]) from None
        value = d.pop("time", None)
        self.time = None if value is None else Span.from_dict(value)
        self.synthetic = d.pop("synthetic", None)
        self.ignored = d.pop("ignored", None)
        self.additional_properties = d
        return self


from ..models.span import Span  # noqa: E402

types.share_names(TextPart, globals())
