# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Todo(_Serializable):
    """An item of the agent's to-do list."""

    content: str
    """What is to be done."""
    status: str
    """Usually `pending`, `in_progress`, `completed` or `cancelled`."""
    priority: str | None = None
    """Usually `high`, `medium` or `low`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["content"] = self.content
        d["status"] = self.status
        if self.priority is not None:
            d["priority"] = self.priority
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.content = d.pop("content")
            self.status = d.pop("status")
        except KeyError as missing:
            raise types.MissingFieldError("Todo", missing.args[0]) from None
        self.priority = d.pop("priority", None)
        self.additional_properties = d
        return self
