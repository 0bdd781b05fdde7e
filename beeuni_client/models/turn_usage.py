# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TurnUsage(_Serializable):
    """The models that answered in one turn."""

    served_models: list[str]
    """The one with the most requests first."""
    billed_cost: float
    """In US dollars."""
    fallback_from: str | None = None
    """The model that was asked for, if another answered."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["served_models"] = self.served_models
        d["billed_cost"] = self.billed_cost
        if self.fallback_from is not None:
            d["fallback_from"] = self.fallback_from
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.served_models = d.pop("served_models")
            self.billed_cost = d.pop("billed_cost")
        except KeyError as missing:
            raise types.MissingFieldError("TurnUsage", missing.args[0]) from None
        self.fallback_from = d.pop("fallback_from", None)
        self.additional_properties = d
        return self
