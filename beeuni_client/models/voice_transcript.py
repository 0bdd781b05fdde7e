# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class VoiceTranscript(_Serializable):
    """What was said in a voice call."""

    turns: list[VoiceTurn]
    """Oldest first."""
    cursor: int
    """Pass it back to read only later turns."""
    session_id: str | None = None
    """The session."""
    call_id: str | None = None
    """The call."""
    live: bool | None = None
    """Whether the call goes on."""
    count: int | None = None
    """How many turns this holds."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["turns"] = [item.to_dict() for item in self.turns]
        d["cursor"] = self.cursor
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.call_id is not None:
            d["call_id"] = self.call_id
        if self.live is not None:
            d["live"] = self.live
        if self.count is not None:
            d["count"] = self.count
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.turns = [VoiceTurn.from_dict(item) for item in d.pop("turns")]
            self.cursor = d.pop("cursor")
        except KeyError as missing:
            raise types.MissingFieldError("VoiceTranscript", missing.args[0]) from None
        self.session_id = d.pop("session_id", None)
        self.call_id = d.pop("call_id", None)
        self.live = d.pop("live", None)
        self.count = d.pop("count", None)
        self.additional_properties = d
        return self


from ..models.voice_turn import VoiceTurn  # noqa: E402

types.share_names(VoiceTranscript, globals())
