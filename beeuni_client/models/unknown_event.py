# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


def _any_tag(tag: str) -> Any:
    """The tag is whatever arrived. It is declared as a literal only so that type checkers can narrow the union."""
    return tag


@_attrs_define(kw_only=True)
class UnknownEvent(_Serializable):
    """An event of a type that this version does not know."""

    type: Literal["<unknown>"] = _attrs_field(converter=_any_tag)
    """The tag as it arrived."""
    id: str | None = None
    """The event's id."""
    properties: Any = None
    """The payload, as plain JSON."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=True)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        if self.id is not None:
            d["id"] = self.id
        if self.properties is not None:
            d["properties"] = self.properties
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("UnknownEvent", missing.args[0]) from None
        self.id = d.pop("id", None)
        self.properties = d.pop("properties", None)
        self.additional_properties = d
        return self

    def __getattr__(self, name: str) -> Any:
        # Fields that the spec does not name read as attributes too.
        if name != "additional_properties" and name in self.additional_properties:
            return self.additional_properties[name]
        raise AttributeError(name)
