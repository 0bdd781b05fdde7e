# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Tokens(_Serializable):
    """Token counts."""

    input: float | None = None
    """Read by the model."""
    output: float | None = None
    """Written by the model."""
    reasoning: float | None = None
    """Spent on reasoning."""
    total: float | None = None
    """All of them."""
    cache: CacheTokens | None = None
    """Use of the provider's prompt cache."""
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
        if self.total is not None:
            d["total"] = self.total
        if self.cache is not None:
            d["cache"] = self.cache.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.input = d.pop("input", None)
        self.output = d.pop("output", None)
        self.reasoning = d.pop("reasoning", None)
        self.total = d.pop("total", None)
        value = d.pop("cache", None)
        self.cache = None if value is None else CacheTokens.from_dict(value)
        self.additional_properties = d
        return self


from ..models.cache_tokens import CacheTokens  # noqa: E402

types.share_names(Tokens, globals())
