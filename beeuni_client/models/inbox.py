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
class Inbox(_Serializable):
    """The undelivered prompts of a session."""

    prompts: list[QueuedPrompt]
    """In queue order."""
    observed_at: datetime.datetime | None = None
    """The server's clock."""
    sent: list[SentPrompt] | None = None
    """On the newer service: delivered prompts that the log does not hold yet."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["prompts"] = [item.to_dict() for item in self.prompts]
        if self.observed_at is not None:
            d["observed_at"] = types.write_time(self.observed_at)
        if self.sent is not None:
            d["sent"] = [item.to_dict() for item in self.sent]
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.prompts = [QueuedPrompt.from_dict(item) for item in d.pop("prompts")]
        except KeyError as missing:
            raise types.MissingFieldError("Inbox", missing.args[0]) from None
        value = d.pop("observed_at", None)
        self.observed_at = None if value is None else types.read_time(value)
        value = d.pop("sent", None)
        self.sent = None if value is None else [SentPrompt.from_dict(item) for item in value]
        self.additional_properties = d
        return self


from ..models.queued_prompt import QueuedPrompt  # noqa: E402
from ..models.sent_prompt import SentPrompt  # noqa: E402

types.share_names(Inbox, globals())
