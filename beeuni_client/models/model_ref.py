# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ModelRef(_Serializable):
    """A model and its provider."""

    provider_id: str
    """The provider."""
    model_id: str
    """The model."""
    variant: str | None = None
    """A preset of the model, such as a reasoning effort."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"provider_id": "providerID", "model_id": "modelID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["providerID"] = self.provider_id
        d["modelID"] = self.model_id
        if self.variant is not None:
            d["variant"] = self.variant
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.provider_id = d.pop("providerID")
            self.model_id = d.pop("modelID")
        except KeyError as missing:
            raise types.MissingFieldError("ModelRef", missing.args[0]) from None
        self.variant = d.pop("variant", None)
        self.additional_properties = d
        return self
