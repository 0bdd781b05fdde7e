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
class UnknownCharge(_Serializable):
    """A charge of a kind that this version does not know, with all its fields."""

    kind: Literal["<unknown>"] = _attrs_field(converter=_any_tag)
    """The tag as it arrived."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=True)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["kind"] = self.kind
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.kind = d.pop("kind")
        except KeyError as missing:
            raise types.MissingFieldError("UnknownCharge", missing.args[0]) from None
        self.additional_properties = d
        return self

    def __getattr__(self, name: str) -> Any:
        # Fields that the spec does not name read as attributes too.
        if name != "additional_properties" and name in self.additional_properties:
            return self.additional_properties[name]
        raise AttributeError(name)
