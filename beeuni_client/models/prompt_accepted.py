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
class PromptAccepted(_Serializable):
    """The server has stored a prompt."""

    prompt_id: str
    """The inbox row."""
    state: Literal["delivering", "failed", "queued", "waiting"]
    """Where an undelivered prompt is. A repeat of a delivered one reports `queued`."""
    message_id: str
    """The id of its user message for now."""
    deduped: bool
    """Whether an earlier request had stored it."""
    observed_at: datetime.datetime | None = None
    """The server's clock."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["prompt_id"] = self.prompt_id
        d["state"] = self.state
        d["message_id"] = self.message_id
        d["deduped"] = self.deduped
        if self.observed_at is not None:
            d["observed_at"] = types.write_time(self.observed_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.prompt_id = d.pop("prompt_id")
            self.state = d.pop("state")
            self.message_id = d.pop("message_id")
            self.deduped = d.pop("deduped")
        except KeyError as missing:
            raise types.MissingFieldError("PromptAccepted", missing.args[0]) from None
        value = d.pop("observed_at", None)
        self.observed_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
