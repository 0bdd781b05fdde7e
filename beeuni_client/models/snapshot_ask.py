# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SnapshotAsk(_Serializable):
    """An open ask, in short. A question has only the two ids."""

    id: str
    """The ask."""
    session_id: str | None = None
    """The conversation: the root, or a subagent's."""
    permission: str | None = None
    """What a permission ask wants."""
    patterns: list[str] | None = None
    """Its commands, paths or URLs."""
    tool: ToolRef | None = None
    """Its tool call."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        if self.session_id is not None:
            d["sessionID"] = self.session_id
        if self.permission is not None:
            d["permission"] = self.permission
        if self.patterns is not None:
            d["patterns"] = self.patterns
        if self.tool is not None:
            d["tool"] = self.tool.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
        except KeyError as missing:
            raise types.MissingFieldError("SnapshotAsk", missing.args[0]) from None
        self.session_id = d.pop("sessionID", None)
        self.permission = d.pop("permission", None)
        self.patterns = d.pop("patterns", None)
        value = d.pop("tool", None)
        self.tool = None if value is None else ToolRef.from_dict(value)
        self.additional_properties = d
        return self


from ..models.tool_ref import ToolRef  # noqa: E402

types.share_names(SnapshotAsk, globals())
