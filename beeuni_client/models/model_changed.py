# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ModelChanged(_Serializable):
    """A model that was stored."""

    applied_live: bool
    """False if it applies from the next start."""
    model: str | None = None
    """The stored model."""
    opencode_model: str | None = None
    """The older name of `model`."""
    push_failed: bool | None = None
    """True if the live runtime still uses the old model."""
    detail: str | None = None
    """What happened, in prose."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["applied_live"] = self.applied_live
        if self.model is not None:
            d["model"] = self.model
        if self.opencode_model is not None:
            d["opencode_model"] = self.opencode_model
        if self.push_failed is not None:
            d["push_failed"] = self.push_failed
        if self.detail is not None:
            d["detail"] = self.detail
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.applied_live = d.pop("applied_live")
        except KeyError as missing:
            raise types.MissingFieldError("ModelChanged", missing.args[0]) from None
        self.model = d.pop("model", None)
        self.opencode_model = d.pop("opencode_model", None)
        self.push_failed = d.pop("push_failed", None)
        self.detail = d.pop("detail", None)
        self.additional_properties = d
        return self
