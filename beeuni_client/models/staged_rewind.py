# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StagedRewind(_Serializable):
    """A rewind that the next prompt makes final."""

    message_id: str
    """The first message to be dropped."""
    part_id: str | None = None
    """The first part to be dropped."""
    snapshot: str | None = None
    """The workspace before the rewind."""
    diff: str | None = None
    """The edits that were rolled back."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"message_id": "messageID", "part_id": "partID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["messageID"] = self.message_id
        if self.part_id is not None:
            d["partID"] = self.part_id
        if self.snapshot is not None:
            d["snapshot"] = self.snapshot
        if self.diff is not None:
            d["diff"] = self.diff
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.message_id = d.pop("messageID")
        except KeyError as missing:
            raise types.MissingFieldError("StagedRewind", missing.args[0]) from None
        self.part_id = d.pop("partID", None)
        self.snapshot = d.pop("snapshot", None)
        self.diff = d.pop("diff", None)
        self.additional_properties = d
        return self
