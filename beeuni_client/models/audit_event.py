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
class AuditEvent(_Serializable):
    """Something that happened to the session."""

    event_id: str
    """Its id."""
    action: str
    """What happened."""
    occurred_at: datetime.datetime | None = None
    """When."""
    outcome: str | None = None
    """`success`, `failure`, `denied` or `pending`."""
    actor_type: str | None = None
    """The kind of actor."""
    actor_user_id: str | None = None
    """The user who acted."""
    resource_type: str | None = None
    """The kind of thing acted on."""
    resource_id: str | None = None
    """That thing's id."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["event_id"] = self.event_id
        d["action"] = self.action
        if self.occurred_at is not None:
            d["occurred_at"] = types.write_time(self.occurred_at)
        if self.outcome is not None:
            d["outcome"] = self.outcome
        if self.actor_type is not None:
            d["actor_type"] = self.actor_type
        if self.actor_user_id is not None:
            d["actor_user_id"] = self.actor_user_id
        if self.resource_type is not None:
            d["resource_type"] = self.resource_type
        if self.resource_id is not None:
            d["resource_id"] = self.resource_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.event_id = d.pop("event_id")
            self.action = d.pop("action")
        except KeyError as missing:
            raise types.MissingFieldError("AuditEvent", missing.args[0]) from None
        value = d.pop("occurred_at", None)
        self.occurred_at = None if value is None else types.read_time(value)
        self.outcome = d.pop("outcome", None)
        self.actor_type = d.pop("actor_type", None)
        self.actor_user_id = d.pop("actor_user_id", None)
        self.resource_type = d.pop("resource_type", None)
        self.resource_id = d.pop("resource_id", None)
        self.additional_properties = d
        return self
