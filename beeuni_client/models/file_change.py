# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileChange(_Serializable):
    """An uncommitted change."""

    path: str
    """The path relative to the workspace."""
    status: Literal["added", "deleted", "modified"]
    """The kind of change."""
    added: int | None = None
    """Lines added."""
    removed: int | None = None
    """Lines removed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["path"] = self.path
        d["status"] = self.status
        if self.added is not None:
            d["added"] = self.added
        if self.removed is not None:
            d["removed"] = self.removed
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
            raise types.MissingFieldError("FileChange", missing.args[0]) from None
        self.added = d.pop("added", None)
        self.removed = d.pop("removed", None)
        self.additional_properties = d
        return self
