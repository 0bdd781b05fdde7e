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
class UsageRow(_Serializable):
    """What one session has used."""

    cost: float
    """Use of models: `beeuni_cost` and `provider_cost`."""
    session_id: str
    """The session."""
    beeuni_cost: float | None = None
    """Use of models that Beeuni bills."""
    provider_cost: float | None = None
    """Spent on your own keys."""
    compute_cost: float | None = None
    """Billed time of the sandbox."""
    billed_cost: float | None = None
    """What Beeuni bills: `beeuni_cost` and `compute_cost`."""
    request_count: int | None = None
    """Requests to models."""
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
    parent_session_id: str | None = None
    """The session that spawned it."""
    depth: int | None = None
    """How far below the session that was asked about it is."""
    title: str | None = None
    """Its name."""
    agent_name: str | None = None
    """Its agent."""
    status: str | None = None
    """Its status."""
    created_at: datetime.datetime | None = None
    """When it was created."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["cost"] = self.cost
        d["session_id"] = self.session_id
        if self.beeuni_cost is not None:
            d["beeuni_cost"] = self.beeuni_cost
        if self.provider_cost is not None:
            d["provider_cost"] = self.provider_cost
        if self.compute_cost is not None:
            d["compute_cost"] = self.compute_cost
        if self.billed_cost is not None:
            d["billed_cost"] = self.billed_cost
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
        if self.parent_session_id is not None:
            d["parent_session_id"] = self.parent_session_id
        if self.depth is not None:
            d["depth"] = self.depth
        if self.title is not None:
            d["title"] = self.title
        if self.agent_name is not None:
            d["agent_name"] = self.agent_name
        if self.status is not None:
            d["status"] = self.status
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.cost = d.pop("cost")
            self.session_id = d.pop("session_id")
        except KeyError as missing:
            raise types.MissingFieldError("UsageRow", missing.args[0]) from None
        self.beeuni_cost = d.pop("beeuni_cost", None)
        self.provider_cost = d.pop("provider_cost", None)
        self.compute_cost = d.pop("compute_cost", None)
        self.billed_cost = d.pop("billed_cost", None)
        self.request_count = d.pop("request_count", None)
        self.error_count = d.pop("error_count", None)
        self.input_tokens = d.pop("input_tokens", None)
        self.output_tokens = d.pop("output_tokens", None)
        self.cached_tokens = d.pop("cached_tokens", None)
        self.cache_write_tokens = d.pop("cache_write_tokens", None)
        self.parent_session_id = d.pop("parent_session_id", None)
        self.depth = d.pop("depth", None)
        self.title = d.pop("title", None)
        self.agent_name = d.pop("agent_name", None)
        self.status = d.pop("status", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
