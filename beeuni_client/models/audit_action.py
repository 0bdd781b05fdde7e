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
class AuditAction(_Serializable):
    """Something that the agent did through a connector."""

    execution_id: str
    """Its id."""
    action: str
    """What was done."""
    status: Literal["denied", "error", "ok", "pending_approval"]
    """How it ended."""
    risk: str | None = None
    """`read`, `write` or `destructive`."""
    connector_id: str | None = None
    """The connector's id."""
    connector: str | None = None
    """The connector's name."""
    acted_by: str | None = None
    """The user on whose behalf it ran."""
    acted_by_email: str | None = None
    """That user's address."""
    resolved_by: str | None = None
    """The user who approved or denied it."""
    resolved_by_email: str | None = None
    """That user's address."""
    approval_url: str | None = None
    """Where to approve it."""
    result_summary: dict[str, Any] | None = None
    """Its result in brief."""
    at: datetime.datetime | None = None
    """When."""
    resolved_at: datetime.datetime | None = None
    """When it was approved or denied."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["execution_id"] = self.execution_id
        d["action"] = self.action
        d["status"] = self.status
        if self.risk is not None:
            d["risk"] = self.risk
        if self.connector_id is not None:
            d["connector_id"] = self.connector_id
        if self.connector is not None:
            d["connector"] = self.connector
        if self.acted_by is not None:
            d["acted_by"] = self.acted_by
        if self.acted_by_email is not None:
            d["acted_by_email"] = self.acted_by_email
        if self.resolved_by is not None:
            d["resolved_by"] = self.resolved_by
        if self.resolved_by_email is not None:
            d["resolved_by_email"] = self.resolved_by_email
        if self.approval_url is not None:
            d["approval_url"] = self.approval_url
        if self.result_summary is not None:
            d["result_summary"] = self.result_summary
        if self.at is not None:
            d["at"] = types.write_time(self.at)
        if self.resolved_at is not None:
            d["resolved_at"] = types.write_time(self.resolved_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.execution_id = d.pop("execution_id")
            self.action = d.pop("action")
            self.status = d.pop("status")
        except KeyError as missing:
            raise types.MissingFieldError("AuditAction", missing.args[0]) from None
        self.risk = d.pop("risk", None)
        self.connector_id = d.pop("connector_id", None)
        self.connector = d.pop("connector", None)
        self.acted_by = d.pop("acted_by", None)
        self.acted_by_email = d.pop("acted_by_email", None)
        self.resolved_by = d.pop("resolved_by", None)
        self.resolved_by_email = d.pop("resolved_by_email", None)
        self.approval_url = d.pop("approval_url", None)
        self.result_summary = d.pop("result_summary", None)
        value = d.pop("at", None)
        self.at = None if value is None else types.read_time(value)
        value = d.pop("resolved_at", None)
        self.resolved_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
