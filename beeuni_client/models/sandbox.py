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
class Sandbox(_Serializable):
    """The computer that a session runs on."""

    sandbox_id: str | None = None
    """Equals the session's id."""
    external_id: str | None = None
    """The id that the proxy knows it by. A wake may change it."""
    session_id: str | None = None
    """Its session."""
    project_id: str | None = None
    """Its project."""
    account_id: str | None = None
    """Its account."""
    provider: str | None = None
    """Who hosts it."""
    base_url: str | None = None
    """The provider's address for it."""
    status: Literal["active", "archived", "error", "provisioning", "stopped"] | None = None
    """Where a sandbox is in its life."""
    config: dict[str, Any] | None = None
    """Provider settings."""
    metadata: dict[str, Any] | None = None
    """Free-form data."""
    created_at: datetime.datetime | None = None
    """When it was created."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.sandbox_id is not None:
            d["sandbox_id"] = self.sandbox_id
        if self.external_id is not None:
            d["external_id"] = self.external_id
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.project_id is not None:
            d["project_id"] = self.project_id
        if self.account_id is not None:
            d["account_id"] = self.account_id
        if self.provider is not None:
            d["provider"] = self.provider
        if self.base_url is not None:
            d["base_url"] = self.base_url
        if self.status is not None:
            d["status"] = self.status
        if self.config is not None:
            d["config"] = self.config
        if self.metadata is not None:
            d["metadata"] = self.metadata
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        if self.updated_at is not None:
            d["updated_at"] = types.write_time(self.updated_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.sandbox_id = d.pop("sandbox_id", None)
        self.external_id = d.pop("external_id", None)
        self.session_id = d.pop("session_id", None)
        self.project_id = d.pop("project_id", None)
        self.account_id = d.pop("account_id", None)
        self.provider = d.pop("provider", None)
        self.base_url = d.pop("base_url", None)
        self.status = d.pop("status", None)
        self.config = d.pop("config", None)
        self.metadata = d.pop("metadata", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
