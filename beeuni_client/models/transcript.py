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
class Transcript(_Serializable):
    """A conversation in brief."""

    available: bool
    """Whether there is anything to read."""
    messages: list[TranscriptMessage]
    """Oldest first."""
    complete: bool | None = None
    """Whether this holds the whole conversation."""
    reason: str | None = None
    """Why it is not available."""
    source: Literal["live", "mirror", "none"] | None = None
    """The runtime, the saved copy, or nothing."""
    captured_at: datetime.datetime | None = None
    """When the copy was saved."""
    runtime_session_id: str | None = None
    """The conversation."""
    opencode_session_id: str | None = None
    """The deprecated name of `runtime_session_id`."""
    message_count: int | None = None
    """How many messages this holds."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["available"] = self.available
        d["messages"] = [item.to_dict() for item in self.messages]
        if self.complete is not None:
            d["complete"] = self.complete
        if self.reason is not None:
            d["reason"] = self.reason
        if self.source is not None:
            d["source"] = self.source
        if self.captured_at is not None:
            d["captured_at"] = types.write_time(self.captured_at)
        if self.runtime_session_id is not None:
            d["runtime_session_id"] = self.runtime_session_id
        if self.opencode_session_id is not None:
            d["opencode_session_id"] = self.opencode_session_id
        if self.message_count is not None:
            d["message_count"] = self.message_count
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.available = d.pop("available")
            self.messages = [TranscriptMessage.from_dict(item) for item in d.pop("messages")]
        except KeyError as missing:
            raise types.MissingFieldError("Transcript", missing.args[0]) from None
        self.complete = d.pop("complete", None)
        self.reason = d.pop("reason", None)
        self.source = d.pop("source", None)
        value = d.pop("captured_at", None)
        self.captured_at = None if value is None else types.read_time(value)
        self.runtime_session_id = d.pop("runtime_session_id", None)
        self.opencode_session_id = d.pop("opencode_session_id", None)
        self.message_count = d.pop("message_count", None)
        self.additional_properties = d
        return self


from ..models.transcript_message import TranscriptMessage  # noqa: E402

types.share_names(Transcript, globals())
