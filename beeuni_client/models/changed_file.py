# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ChangedFile(_Serializable):
    """One file of a change request."""

    path: str
    """Its path in the repository."""
    status: str
    """Such as `added`, `modified` or `deleted`."""
    old_path: str | None = None
    """Its path before a move."""
    additions: int | None = None
    """Lines added."""
    deletions: int | None = None
    """Lines removed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["path"] = self.path
        d["status"] = self.status
        if self.old_path is not None:
            d["old_path"] = self.old_path
        if self.additions is not None:
            d["additions"] = self.additions
        if self.deletions is not None:
            d["deletions"] = self.deletions
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.path = d.pop("path")
            self.status = d.pop("status")
        except KeyError as missing:
            raise types.MissingFieldError("ChangedFile", missing.args[0]) from None
        self.old_path = d.pop("old_path", None)
        self.additions = d.pop("additions", None)
        self.deletions = d.pop("deletions", None)
        self.additional_properties = d
        return self
