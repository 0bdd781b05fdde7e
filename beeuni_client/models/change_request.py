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
class ChangeRequest(_Serializable):
    """A proposal to merge one branch of the project into another."""

    cr_id: str
    """Its id."""
    number: int
    """Its number in the project."""
    title: str
    """A line that names the change."""
    status: Literal["closed", "merged", "open"]
    """What has become of it."""
    base_ref: str
    """The branch to merge into."""
    head_ref: str
    """The branch with the change."""
    description: str | None = None
    """More about it."""
    base_commit_sha: str | None = None
    """The commit of `base_ref`."""
    head_commit_sha: str | None = None
    """The commit of `head_ref`."""
    merge_commit_sha: str | None = None
    """The commit that the merge made the base's newest."""
    origin_session_id: str | None = None
    """The session that opened it."""
    created_at: datetime.datetime | None = None
    """When it was opened."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["cr_id"] = self.cr_id
        d["number"] = self.number
        d["title"] = self.title
        d["status"] = self.status
        d["base_ref"] = self.base_ref
        d["head_ref"] = self.head_ref
        if self.description is not None:
            d["description"] = self.description
        if self.base_commit_sha is not None:
            d["base_commit_sha"] = self.base_commit_sha
        if self.head_commit_sha is not None:
            d["head_commit_sha"] = self.head_commit_sha
        if self.merge_commit_sha is not None:
            d["merge_commit_sha"] = self.merge_commit_sha
        if self.origin_session_id is not None:
            d["origin_session_id"] = self.origin_session_id
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.cr_id = d.pop("cr_id")
            self.number = d.pop("number")
            self.title = d.pop("title")
            self.status = d.pop("status")
            self.base_ref = d.pop("base_ref")
            self.head_ref = d.pop("head_ref")
        except KeyError as missing:
            raise types.MissingFieldError("ChangeRequest", missing.args[0]) from None
        self.description = d.pop("description", None)
        self.base_commit_sha = d.pop("base_commit_sha", None)
        self.head_commit_sha = d.pop("head_commit_sha", None)
        self.merge_commit_sha = d.pop("merge_commit_sha", None)
        self.origin_session_id = d.pop("origin_session_id", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
