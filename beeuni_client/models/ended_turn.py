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
class EndedTurn(_Serializable):
    """A turn that has ended."""

    turn_token: str | None = None
    """The server's id for it."""
    message_id: str | None = None
    """Its user message."""
    end_reason: str | None = None
    """`completed`, `failed`, `runtime_gone`, `abandoned` or `unknown`."""
    ended_at: datetime.datetime | None = None
    """When it ended."""
    error: ErrorSummary | None = None
    """Why it failed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.turn_token is not None:
            d["turn_token"] = self.turn_token
        if self.message_id is not None:
            d["message_id"] = self.message_id
        if self.end_reason is not None:
            d["end_reason"] = self.end_reason
        if self.ended_at is not None:
            d["ended_at"] = types.write_time(self.ended_at)
        if self.error is not None:
            d["error"] = self.error.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.turn_token = d.pop("turn_token", None)
        self.message_id = d.pop("message_id", None)
        self.end_reason = d.pop("end_reason", None)
        value = d.pop("ended_at", None)
        self.ended_at = None if value is None else types.read_time(value)
        value = d.pop("error", None)
        self.error = None if value is None else ErrorSummary.from_dict(value)
        self.additional_properties = d
        return self


from ..models.error_summary import ErrorSummary  # noqa: E402

types.share_names(EndedTurn, globals())
