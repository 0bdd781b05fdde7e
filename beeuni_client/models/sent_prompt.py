# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SentPrompt(_Serializable):
    """A prompt on its way from the inbox to the log, which takes seconds."""

    message_id: str
    """The id of its user message."""
    wire_message_id: str | None = None
    """The message id that the sender proposed."""
    prompt_id: str | None = None
    """The row that it had."""
    text: str | None = None
    """Its text."""
    created_at: datetime.datetime | None = None
    """When it was stored."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["message_id"] = self.message_id
        if self.wire_message_id is not None:
            d["wire_message_id"] = self.wire_message_id
        if self.prompt_id is not None:
            d["prompt_id"] = self.prompt_id
        if self.text is not None:
            d["text"] = self.text
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.message_id = d.pop("message_id")
        except KeyError as missing:
            raise types.MissingFieldError("SentPrompt", missing.args[0]) from None
        self.wire_message_id = d.pop("wire_message_id", None)
        self.prompt_id = d.pop("prompt_id", None)
        self.text = d.pop("text", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
