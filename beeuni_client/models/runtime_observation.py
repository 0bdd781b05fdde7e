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
class RuntimeObservation(_Serializable):
    """The runtime's own answer."""

    known: bool | None = None
    """False if this call did not check."""
    state: str | None = None
    """`ready`, `booting` or `unreachable`."""
    boot_phase: str | None = None
    """The runtime's word for its phase."""
    checked_at: datetime.datetime | None = None
    """When it was checked."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.known is not None:
            d["known"] = self.known
        if self.state is not None:
            d["state"] = self.state
        if self.boot_phase is not None:
            d["boot_phase"] = self.boot_phase
        if self.checked_at is not None:
            d["checked_at"] = types.write_time(self.checked_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.known = d.pop("known", None)
        self.state = d.pop("state", None)
        self.boot_phase = d.pop("boot_phase", None)
        value = d.pop("checked_at", None)
        self.checked_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
