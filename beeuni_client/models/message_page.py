# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class MessagePage(_Serializable):
    """A page of the transcript."""

    messages: list[Message]
    """Oldest first. Ids do not sort by time."""
    has_more: bool
    """Whether older messages exist."""
    session_id: str | None = None
    """The conversation."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["messages"] = [item.to_dict() for item in self.messages]
        d["has_more"] = self.has_more
        if self.session_id is not None:
            d["session_id"] = self.session_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.messages = [Message.from_dict(item) for item in d.pop("messages")]
            self.has_more = d.pop("has_more")
        except KeyError as missing:
            raise types.MissingFieldError("MessagePage", missing.args[0]) from None
        self.session_id = d.pop("session_id", None)
        self.additional_properties = d
        return self


from ..models.message import Message  # noqa: E402

types.share_names(MessagePage, globals())
