# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileEntry(_Serializable):
    """An entry of a folder in the sandbox."""

    name: str
    """Its name."""
    path: str
    """Its path relative to the workspace."""
    absolute: str
    """Its absolute path."""
    type: Literal["directory", "file"]
    """What an entry of a folder is."""
    ignored: bool | None = None
    """Whether git ignores it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["name"] = self.name
        d["path"] = self.path
        d["absolute"] = self.absolute
        d["type"] = self.type
        if self.ignored is not None:
            d["ignored"] = self.ignored
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.name = d.pop("name")
            self.path = d.pop("path")
            self.absolute = d.pop("absolute")
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("FileEntry", missing.args[0]) from None
        self.ignored = d.pop("ignored", None)
        self.additional_properties = d
        return self
