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
class FailureEvidence(_Serializable):
    """The check that failed."""

    check: str | None = None
    """Its name, such as `provider_not_running`."""
    observed_at: datetime.datetime | None = None
    """When it ran."""
    error: str | None = None
    """What it reported."""
    attempts: int | None = None
    """Failures in a row."""
    next_retry_at: datetime.datetime | None = None
    """When the cooldown ends."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.check is not None:
            d["check"] = self.check
        if self.observed_at is not None:
            d["observed_at"] = types.write_time(self.observed_at)
        if self.error is not None:
            d["error"] = self.error
        if self.attempts is not None:
            d["attempts"] = self.attempts
        if self.next_retry_at is not None:
            d["next_retry_at"] = types.write_time(self.next_retry_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.check = d.pop("check", None)
        value = d.pop("observed_at", None)
        self.observed_at = None if value is None else types.read_time(value)
        self.error = d.pop("error", None)
        self.attempts = d.pop("attempts", None)
        value = d.pop("next_retry_at", None)
        self.next_retry_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
