# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StoredPermission(_Serializable):
    """With the kind `permission`."""

    permission: str
    """What it wants, such as `bash` or `edit`."""
    patterns: list[str]
    """The commands, paths or URLs."""
    tool: str | None = None
    """The tool's name."""
    args: dict[str, Any] | None = None
    """The tool's input. Over 16 KiB, only `truncated` and `preview`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["permission"] = self.permission
        d["patterns"] = self.patterns
        if self.tool is not None:
            d["tool"] = self.tool
        if self.args is not None:
            d["args"] = self.args
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.permission = d.pop("permission")
            self.patterns = d.pop("patterns")
        except KeyError as missing:
            raise types.MissingFieldError("StoredPermission", missing.args[0]) from None
        self.tool = d.pop("tool", None)
        self.args = d.pop("args", None)
        self.additional_properties = d
        return self
