# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ConversationUpdate(_Serializable):
    """The record of a conversation."""

    info: Conversation
    """A conversation in the runtime: the session's root, or a subagent's."""
    session_id: str | None = None
    """The conversation: the root, or a subagent's."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["info"] = self.info.to_dict()
        if self.session_id is not None:
            d["sessionID"] = self.session_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.info = Conversation.from_dict(d.pop("info"))
        except KeyError as missing:
            raise types.MissingFieldError("ConversationUpdate", missing.args[0]) from None
        self.session_id = d.pop("sessionID", None)
        self.additional_properties = d
        return self


from ..models.conversation import Conversation  # noqa: E402

types.share_names(ConversationUpdate, globals())
