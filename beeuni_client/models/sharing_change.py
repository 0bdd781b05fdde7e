# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SharingChange(_Serializable):
    """Who in the project is to see a session."""

    mode: Literal["members", "private", "project"]
    """Its owner, everyone, or those named."""
    member_ids: list[str] | None = None
    """With `members`: users."""
    group_ids: list[str] | None = None
    """With `members`: groups."""
    _json_names = {"member_ids": "memberIds", "group_ids": "groupIds"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["mode"] = self.mode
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
            raise types.MissingFieldError("SharingChange", missing.args[0]) from None
        self.member_ids = d.pop("memberIds", None)
        self.group_ids = d.pop("groupIds", None)
        return self
