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
class RunningTurn(_Serializable):
    """A turn that has not ended."""

    turn_token: str | None = None
    """The server's id for it."""
    state: str | None = None
    """`delivering` or `active`."""
    message_id: str | None = None
    """Its user message."""
    runtime_session_id: str | None = None
    """Its conversation."""
    started_at: datetime.datetime | None = None
    """When delivery began."""
    accepted_at: datetime.datetime | None = None
    """When the runtime took it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.turn_token is not None:
            d["turn_token"] = self.turn_token
        if self.state is not None:
            d["state"] = self.state
        if self.message_id is not None:
            d["message_id"] = self.message_id
        if self.runtime_session_id is not None:
            d["runtime_session_id"] = self.runtime_session_id
        if self.started_at is not None:
            d["started_at"] = types.write_time(self.started_at)
        if self.accepted_at is not None:
            d["accepted_at"] = types.write_time(self.accepted_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.turn_token = d.pop("turn_token", None)
        self.state = d.pop("state", None)
        self.message_id = d.pop("message_id", None)
        self.runtime_session_id = d.pop("runtime_session_id", None)
        value = d.pop("started_at", None)
        self.started_at = None if value is None else types.read_time(value)
        value = d.pop("accepted_at", None)
        self.accepted_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
