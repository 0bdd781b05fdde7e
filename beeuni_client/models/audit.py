# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Audit(_Serializable):
    """The log of an agent's actions."""

    actions: list[AuditAction]
    """Newest first."""
    events: list[AuditEvent] | None = None
    """Oldest first."""
    next_cursor: str | None = None
    """Asks for later events."""
    session_id: str | None = None
    """The session."""
    agent: str | None = None
    """Its agent."""
    audit_access: bool | None = None
    """False if the plan lacks the log. Then only pending approvals are listed."""
    count: int | None = None
    """How many actions this holds."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["actions"] = [item.to_dict() for item in self.actions]
        if self.events is not None:
            d["events"] = [item.to_dict() for item in self.events]
        if self.next_cursor is not None:
            d["next_cursor"] = self.next_cursor
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.agent is not None:
            d["agent"] = self.agent
        if self.audit_access is not None:
            d["audit_access"] = self.audit_access
        if self.count is not None:
            d["count"] = self.count
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.actions = [AuditAction.from_dict(item) for item in d.pop("actions")]
        except KeyError as missing:
            raise types.MissingFieldError("Audit", missing.args[0]) from None
        value = d.pop("events", None)
        self.events = None if value is None else [AuditEvent.from_dict(item) for item in value]
        self.next_cursor = d.pop("next_cursor", None)
        self.session_id = d.pop("session_id", None)
        self.agent = d.pop("agent", None)
        self.audit_access = d.pop("audit_access", None)
        self.count = d.pop("count", None)
        self.additional_properties = d
        return self


from ..models.audit_action import AuditAction  # noqa: E402
from ..models.audit_event import AuditEvent  # noqa: E402

types.share_names(Audit, globals())
