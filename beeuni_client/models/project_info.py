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
class ProjectInfo(_Serializable):
    """A project: one repository and its settings."""

    project_id: str
    """The project's id."""
    name: str
    """Its display name."""
    account_id: str | None = None
    """The account that owns it."""
    repo_url: str | None = None
    """Its git repository."""
    default_branch: str | None = None
    """The branch that sessions start from."""
    status: Literal["active", "archived"] | None = None
    """Whether it takes new sessions."""
    metadata: dict[str, Any] | None = None
    """Free-form data."""
    experimental: dict[str, bool] | None = None
    """Feature flags by name."""
    created_at: datetime.datetime | None = None
    """When it was created."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["project_id"] = self.project_id
        d["name"] = self.name
        if self.account_id is not None:
            d["account_id"] = self.account_id
        if self.repo_url is not None:
            d["repo_url"] = self.repo_url
        if self.default_branch is not None:
            d["default_branch"] = self.default_branch
        if self.status is not None:
            d["status"] = self.status
        if self.metadata is not None:
            d["metadata"] = self.metadata
        if self.experimental is not None:
            d["experimental"] = self.experimental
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
            self.project_id = d.pop("project_id")
            self.name = d.pop("name")
        except KeyError as missing:
            raise types.MissingFieldError("ProjectInfo", missing.args[0]) from None
        self.account_id = d.pop("account_id", None)
        self.repo_url = d.pop("repo_url", None)
        self.default_branch = d.pop("default_branch", None)
        self.status = d.pop("status", None)
        self.metadata = d.pop("metadata", None)
        self.experimental = d.pop("experimental", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
