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
class ComputeCharge(_Serializable):
    """The charge for one run of the sandbox."""

    kind: Literal["compute"] = "compute"
    """The tag."""
    id: str
    """Its id."""
    cost: float
    """In US dollars."""
    provider: str | None = None
    """Who hosted it."""
    state: str | None = None
    """Whether it still runs."""
    compute_seconds: float | None = None
    """How long it ran."""
    cpu_cores: float | None = None
    """Its cores."""
    memory_gb: float | None = None
    """Its memory."""
    disk_gb: float | None = None
    """Its disk."""
    gpu_count: float | None = None
    """Its GPUs."""
    started_at: datetime.datetime | None = None
    """When it began."""
    billed_through_at: datetime.datetime | None = None
    """How far it is billed."""
    ended_at: datetime.datetime | None = None
    """When it ended."""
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
        if self.state is not None:
            d["state"] = self.state
        if self.compute_seconds is not None:
            d["compute_seconds"] = self.compute_seconds
        if self.cpu_cores is not None:
            d["cpu_cores"] = self.cpu_cores
        if self.memory_gb is not None:
            d["memory_gb"] = self.memory_gb
        if self.disk_gb is not None:
            d["disk_gb"] = self.disk_gb
        if self.gpu_count is not None:
            d["gpu_count"] = self.gpu_count
        if self.started_at is not None:
            d["started_at"] = types.write_time(self.started_at)
        if self.billed_through_at is not None:
            d["billed_through_at"] = types.write_time(self.billed_through_at)
        if self.ended_at is not None:
            d["ended_at"] = types.write_time(self.ended_at)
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
            raise types.MissingFieldError("ComputeCharge", missing.args[0]) from None
        self.provider = d.pop("provider", None)
        self.state = d.pop("state", None)
        self.compute_seconds = d.pop("compute_seconds", None)
        self.cpu_cores = d.pop("cpu_cores", None)
        self.memory_gb = d.pop("memory_gb", None)
        self.disk_gb = d.pop("disk_gb", None)
        self.gpu_count = d.pop("gpu_count", None)
        value = d.pop("started_at", None)
        self.started_at = None if value is None else types.read_time(value)
        value = d.pop("billed_through_at", None)
        self.billed_through_at = None if value is None else types.read_time(value)
        value = d.pop("ended_at", None)
        self.ended_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
