# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, TypeAlias

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionCost(_Serializable):
    """What a session has cost, in US dollars."""

    session_id: str
    """The session."""
    total_cost: float
    """Models and compute together."""
    llm_cost: float
    """Settled use of models."""
    compute_cost: float
    """Billed time of the sandbox."""
    llm_beeuni_cost: float | None = None
    """Equals `llm_cost`."""
    llm_provider_cost: float | None = None
    """Spent on your own keys, and outside the total."""
    compute_seconds: float | None = None
    """How long the sandbox ran."""
    project_id: str | None = None
    """Its project."""
    project_name: str | None = None
    """That project's name."""
    status: Literal["branching", "completed", "failed", "provisioning", "queued", "running", "stopped"] | None = None
    """The session's status."""
    owner_id: str | None = None
    """Its owner."""
    owner_name: str | None = None
    """The owner's name."""
    request_count: int | None = None
    """Requests to models."""
    error_count: int | None = None
    """Those that failed."""
    model_count: int | None = None
    """Models used."""
    input_tokens: int | None = None
    """Tokens read."""
    output_tokens: int | None = None
    """Tokens written."""
    cached_tokens: int | None = None
    """Tokens read from the cache."""
    cache_write_tokens: int | None = None
    """Tokens written to the cache."""
    model_usage: list[ModelCost] | None = None
    """By model."""
    ledger_entries: list[LlmCharge | ComputeCharge | UnknownCharge] | None = None
    """Each charge."""
    created_at: datetime.datetime | None = None
    """When it was created."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    last_activity_at: datetime.datetime | None = None
    """When it was last used."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["session_id"] = self.session_id
        d["total_cost"] = self.total_cost
        d["llm_cost"] = self.llm_cost
        d["compute_cost"] = self.compute_cost
        if self.llm_beeuni_cost is not None:
            d["llm_beeuni_cost"] = self.llm_beeuni_cost
        if self.llm_provider_cost is not None:
            d["llm_provider_cost"] = self.llm_provider_cost
        if self.compute_seconds is not None:
            d["compute_seconds"] = self.compute_seconds
        if self.project_id is not None:
            d["project_id"] = self.project_id
        if self.project_name is not None:
            d["project_name"] = self.project_name
        if self.status is not None:
            d["status"] = self.status
        if self.owner_id is not None:
            d["owner_id"] = self.owner_id
        if self.owner_name is not None:
            d["owner_name"] = self.owner_name
        if self.request_count is not None:
            d["request_count"] = self.request_count
        if self.error_count is not None:
            d["error_count"] = self.error_count
        if self.model_count is not None:
            d["model_count"] = self.model_count
        if self.input_tokens is not None:
            d["input_tokens"] = self.input_tokens
        if self.output_tokens is not None:
            d["output_tokens"] = self.output_tokens
        if self.cached_tokens is not None:
            d["cached_tokens"] = self.cached_tokens
        if self.cache_write_tokens is not None:
            d["cache_write_tokens"] = self.cache_write_tokens
        if self.model_usage is not None:
            d["model_usage"] = [item.to_dict() for item in self.model_usage]
        if self.ledger_entries is not None:
            d["ledger_entries"] = [item.to_dict() for item in self.ledger_entries]
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        if self.updated_at is not None:
            d["updated_at"] = types.write_time(self.updated_at)
        if self.last_activity_at is not None:
            d["last_activity_at"] = types.write_time(self.last_activity_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.session_id = d.pop("session_id")
            self.total_cost = d.pop("total_cost")
            self.llm_cost = d.pop("llm_cost")
            self.compute_cost = d.pop("compute_cost")
        except KeyError as missing:
            raise types.MissingFieldError("SessionCost", missing.args[0]) from None
        self.llm_beeuni_cost = d.pop("llm_beeuni_cost", None)
        self.llm_provider_cost = d.pop("llm_provider_cost", None)
        self.compute_seconds = d.pop("compute_seconds", None)
        self.project_id = d.pop("project_id", None)
        self.project_name = d.pop("project_name", None)
        self.status = d.pop("status", None)
        self.owner_id = d.pop("owner_id", None)
        self.owner_name = d.pop("owner_name", None)
        self.request_count = d.pop("request_count", None)
        self.error_count = d.pop("error_count", None)
        self.model_count = d.pop("model_count", None)
        self.input_tokens = d.pop("input_tokens", None)
        self.output_tokens = d.pop("output_tokens", None)
        self.cached_tokens = d.pop("cached_tokens", None)
        self.cache_write_tokens = d.pop("cache_write_tokens", None)
        value = d.pop("model_usage", None)
        self.model_usage = None if value is None else [ModelCost.from_dict(item) for item in value]
        value = d.pop("ledger_entries", None)
        self.ledger_entries = None if value is None else [read_ledger_entries(item) for item in value]
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        value = d.pop("last_activity_at", None)
        self.last_activity_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self


from ..models.compute_charge import ComputeCharge  # noqa: E402
from ..models.llm_charge import LlmCharge  # noqa: E402
from ..models.model_cost import ModelCost  # noqa: E402
from ..models.unknown_charge import UnknownCharge  # noqa: E402

SessionCostLedgerEntries: TypeAlias = LlmCharge | ComputeCharge | UnknownCharge
_READ_LEDGER_ENTRIES: dict[Any, Callable[[Any], SessionCostLedgerEntries]] = {
    "llm": LlmCharge.from_dict,
    "compute": ComputeCharge.from_dict,
}


def read_ledger_entries(data: Any) -> SessionCostLedgerEntries:
    """Build the member of the union that the JSON stands for."""
    read = _READ_LEDGER_ENTRIES.get(data.get("kind"))
    return read(data) if read else UnknownCharge.from_dict(data)


types.share_names(SessionCost, globals())
