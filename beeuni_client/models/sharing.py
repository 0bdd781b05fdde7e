# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Sharing(_Serializable):
    """Who in the project sees a session."""

    mode: Literal["members", "private", "project"]
    """Its owner, everyone, or those named."""
    owner_id: str | None = None
    """With `private`: the owner."""
    member_ids: list[str] | None = None
    """With `members`: users."""
    group_ids: list[str] | None = None
    """With `members`: groups."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"owner_id": "ownerId", "member_ids": "memberIds", "group_ids": "groupIds"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["mode"] = self.mode
        if self.owner_id is not None:
            d["ownerId"] = self.owner_id
        if self.member_ids is not None:
            d["memberIds"] = self.member_ids
        if self.group_ids is not None:
            d["groupIds"] = self.group_ids
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.mode = d.pop("mode")
        except KeyError as missing:
            raise types.MissingFieldError("Sharing", missing.args[0]) from None
        self.owner_id = d.pop("ownerId", None)
        self.member_ids = d.pop("memberIds", None)
        self.group_ids = d.pop("groupIds", None)
        self.additional_properties = d
        return self
