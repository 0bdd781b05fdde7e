# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class VoiceTurn(_Serializable):
    """A spoken turn, or a call of `ask_beeuni` or `run_command`."""

    cursor: int
    """Its place."""
    role: Literal["agent", "tool", "user"]
    """Who or what it came from."""
    text: str
    """What was said or done."""
    speaker: str | None = None
    """The speaker, or the tool."""
    at: datetime.datetime | None = None
    """When."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["cursor"] = self.cursor
        d["role"] = self.role
        d["text"] = self.text
        if self.speaker is not None:
            d["speaker"] = self.speaker
        if self.at is not None:
            d["at"] = types.write_time(self.at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.cursor = d.pop("cursor")
            self.role = d.pop("role")
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("VoiceTurn", missing.args[0]) from None
        self.speaker = d.pop("speaker", None)
        value = d.pop("at", None)
        self.at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
