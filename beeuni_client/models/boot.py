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
class Boot(_Serializable):
    """The progress of the boot."""

    phase: Literal["booting", "failed", "parked", "provisioning", "ready", "resuming"] | None = None
    """The phase."""
    since: datetime.datetime | None = None
    """When the phase began."""
    actively_starting: bool | None = None
    """Whether the provider is at work, as against a cooldown."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.phase is not None:
            d["phase"] = self.phase
        if self.since is not None:
            d["since"] = types.write_time(self.since)
        if self.actively_starting is not None:
            d["actively_starting"] = self.actively_starting
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.phase = d.pop("phase", None)
        value = d.pop("since", None)
        self.since = None if value is None else types.read_time(value)
        self.actively_starting = d.pop("actively_starting", None)
        self.additional_properties = d
        return self
