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
class ServedModel(_Serializable):
    """The model that answered one request."""

    served_model: str
    """The model."""
    fallback_from: str | None = None
    """The model that was asked for, if another answered."""
    at: datetime.datetime | None = None
    """When."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["served_model"] = self.served_model
        if self.fallback_from is not None:
            d["fallback_from"] = self.fallback_from
        if self.at is not None:
            d["at"] = types.write_time(self.at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.served_model = d.pop("served_model")
        except KeyError as missing:
            raise types.MissingFieldError("ServedModel", missing.args[0]) from None
        self.fallback_from = d.pop("fallback_from", None)
        value = d.pop("at", None)
        self.at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
