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
class Secret(_Serializable):
    """A stored key, without its value."""

    secret_id: str
    """Its id."""
    label: str
    """Its display name."""
    name: str
    """The provider's variable."""
    account_id: str | None = None
    """Its account."""
    project_id: str | None = None
    """Its project."""
    provider_id: str | None = None
    """Its provider."""
    consumer: str | None = None
    """What uses it."""
    strategy: str | None = None
    """How it is delivered."""
    access_mode: Literal["members", "project"] | None = None
    """Who may use it."""
    granted_user_ids: list[str] | None = None
    """With `members`: who they are."""
    active: bool | None = None
    """Whether it is in service."""
    can_use: bool | None = None
    """Whether the caller may use it."""
    cooldown_until: datetime.datetime | None = None
    """When it is tried again after a 429."""
    created_by: str | None = None
    """Who stored it."""
    created_at: datetime.datetime | None = None
    """When it was stored."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["secret_id"] = self.secret_id
        d["label"] = self.label
        d["name"] = self.name
        if self.account_id is not None:
            d["account_id"] = self.account_id
        if self.project_id is not None:
            d["project_id"] = self.project_id
        if self.provider_id is not None:
            d["provider_id"] = self.provider_id
        if self.consumer is not None:
            d["consumer"] = self.consumer
        if self.strategy is not None:
            d["strategy"] = self.strategy
        if self.access_mode is not None:
            d["access_mode"] = self.access_mode
        if self.granted_user_ids is not None:
            d["granted_user_ids"] = self.granted_user_ids
        if self.active is not None:
            d["active"] = self.active
        if self.can_use is not None:
            d["can_use"] = self.can_use
        if self.cooldown_until is not None:
            d["cooldown_until"] = types.write_time(self.cooldown_until)
        if self.created_by is not None:
            d["created_by"] = self.created_by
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
        try:
            self.secret_id = d.pop("secret_id")
            self.label = d.pop("label")
            self.name = d.pop("name")
        except KeyError as missing:
            raise types.MissingFieldError("Secret", missing.args[0]) from None
        self.account_id = d.pop("account_id", None)
        self.project_id = d.pop("project_id", None)
        self.provider_id = d.pop("provider_id", None)
        self.consumer = d.pop("consumer", None)
        self.strategy = d.pop("strategy", None)
        self.access_mode = d.pop("access_mode", None)
        self.granted_user_ids = d.pop("granted_user_ids", None)
        self.active = d.pop("active", None)
        self.can_use = d.pop("can_use", None)
        value = d.pop("cooldown_until", None)
        self.cooldown_until = None if value is None else types.read_time(value)
        self.created_by = d.pop("created_by", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
