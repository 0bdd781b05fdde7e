# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LogUsage(_Serializable):
    """What one step used."""

    input: float | None = None
    """Tokens read."""
    output: float | None = None
    """Tokens written, with those of `reasoning`."""
    reasoning: float | None = None
    """Tokens spent on reasoning."""
    cache_read: float | None = None
    """Tokens read from the cache."""
    cache_write: float | None = None
    """Tokens written to the cache."""
    cost: float | None = None
    """The runtime's own estimate, which may be 0."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.input is not None:
            d["input"] = self.input
        if self.output is not None:
            d["output"] = self.output
        if self.reasoning is not None:
            d["reasoning"] = self.reasoning
        if self.cache_read is not None:
            d["cache_read"] = self.cache_read
        if self.cache_write is not None:
            d["cache_write"] = self.cache_write
        if self.cost is not None:
            d["cost"] = self.cost
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.input = d.pop("input", None)
        self.output = d.pop("output", None)
        self.reasoning = d.pop("reasoning", None)
        self.cache_read = d.pop("cache_read", None)
        self.cache_write = d.pop("cache_write", None)
        self.cost = d.pop("cost", None)
        self.additional_properties = d
        return self
