# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LlmCharge(_Serializable):
    """The charge for one request to a model."""

    kind: Literal["llm"] = "llm"
    """The tag."""
    id: str
    """Its id."""
    cost: float
    """In US dollars."""
    provider: str | None = None
    """The provider."""
    model: str | None = None
    """The model."""
    request_id: str | None = None
    """The request."""
    status: int | None = None
    """The provider's HTTP status."""
    ok: bool | None = None
    """Whether it succeeded."""
    input_tokens: int | None = None
    """Tokens read."""
    output_tokens: int | None = None
    """Tokens written."""
    cached_tokens: int | None = None
    """Tokens read from the cache."""
    cache_write_tokens: int | None = None
    """Tokens written to the cache."""
    occurred_at: datetime.datetime | None = None
    """When."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["kind"] = self.kind
        d["id"] = self.id
        d["cost"] = self.cost
        if self.provider is not None:
            d["provider"] = self.provider
        if self.model is not None:
            d["model"] = self.model
        if self.request_id is not None:
            d["request_id"] = self.request_id
        if self.status is not None:
            d["status"] = self.status
        if self.ok is not None:
            d["ok"] = self.ok
        if self.input_tokens is not None:
            d["input_tokens"] = self.input_tokens
        if self.output_tokens is not None:
            d["output_tokens"] = self.output_tokens
        if self.cached_tokens is not None:
            d["cached_tokens"] = self.cached_tokens
        if self.cache_write_tokens is not None:
            d["cache_write_tokens"] = self.cache_write_tokens
        if self.occurred_at is not None:
            d["occurred_at"] = types.write_time(self.occurred_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.kind = d.pop("kind")
            self.id = d.pop("id")
            self.cost = d.pop("cost")
        except KeyError as missing:
            raise types.MissingFieldError("LlmCharge", missing.args[0]) from None
        self.provider = d.pop("provider", None)
        self.model = d.pop("model", None)
        self.request_id = d.pop("request_id", None)
        self.status = d.pop("status", None)
        self.ok = d.pop("ok", None)
        self.input_tokens = d.pop("input_tokens", None)
        self.output_tokens = d.pop("output_tokens", None)
        self.cached_tokens = d.pop("cached_tokens", None)
        self.cache_write_tokens = d.pop("cache_write_tokens", None)
        value = d.pop("occurred_at", None)
        self.occurred_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
