# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ModelCost(_Serializable):
    """What one model has cost."""

    provider: str
    """The provider."""
    model: str
    """The model."""
    cost: float
    """In US dollars."""
    request_count: int | None = None
    """Requests."""
    error_count: int | None = None
    """Those that failed."""
    input_tokens: int | None = None
    """Tokens read."""
    output_tokens: int | None = None
    """Tokens written."""
    cached_tokens: int | None = None
    """Tokens read from the cache."""
    cache_write_tokens: int | None = None
    """Tokens written to the cache."""
    last_at: datetime.datetime | None = None
    """The newest request."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["provider"] = self.provider
        d["model"] = self.model
        d["cost"] = self.cost
        if self.request_count is not None:
            d["request_count"] = self.request_count
        if self.error_count is not None:
            d["error_count"] = self.error_count
        if self.input_tokens is not None:
            d["input_tokens"] = self.input_tokens
        if self.output_tokens is not None:
            d["output_tokens"] = self.output_tokens
        if self.cached_tokens is not None:
            d["cached_tokens"] = self.cached_tokens
        if self.cache_write_tokens is not None:
            d["cache_write_tokens"] = self.cache_write_tokens
        if self.last_at is not None:
            d["last_at"] = types.write_time(self.last_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.provider = d.pop("provider")
            self.model = d.pop("model")
            self.cost = d.pop("cost")
        except KeyError as missing:
            raise types.MissingFieldError("ModelCost", missing.args[0]) from None
        self.request_count = d.pop("request_count", None)
        self.error_count = d.pop("error_count", None)
        self.input_tokens = d.pop("input_tokens", None)
        self.output_tokens = d.pop("output_tokens", None)
        self.cached_tokens = d.pop("cached_tokens", None)
        self.cache_write_tokens = d.pop("cache_write_tokens", None)
        value = d.pop("last_at", None)
        self.last_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
