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
class Presence(_Serializable):
    """The reply to a report of presence."""

    ok: bool
    """Whether it was taken."""
    awake_until: datetime.datetime | None = None
    """How long the sandbox stays awake for it."""
    awake_cap_at: datetime.datetime | None = None
    """The latest that presence can keep it awake."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["ok"] = self.ok
        if self.awake_until is not None:
            d["awake_until"] = types.write_time(self.awake_until)
        if self.awake_cap_at is not None:
            d["awake_cap_at"] = types.write_time(self.awake_cap_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.ok = d.pop("ok")
        except KeyError as missing:
            raise types.MissingFieldError("Presence", missing.args[0]) from None
        value = d.pop("awake_until", None)
        self.awake_until = None if value is None else types.read_time(value)
        value = d.pop("awake_cap_at", None)
        self.awake_cap_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
