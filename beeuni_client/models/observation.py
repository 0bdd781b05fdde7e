# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Observation(_Serializable):
    """What the server checked in this call."""

    provider: ProviderObservation | None = None
    """The provider's view of the sandbox."""
    runtime: RuntimeObservation | None = None
    """The runtime's own answer."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.provider is not None:
            d["provider"] = self.provider.to_dict()
        if self.runtime is not None:
            d["runtime"] = self.runtime.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        value = d.pop("provider", None)
        self.provider = None if value is None else ProviderObservation.from_dict(value)
        value = d.pop("runtime", None)
        self.runtime = None if value is None else RuntimeObservation.from_dict(value)
        self.additional_properties = d
        return self


from ..models.provider_observation import ProviderObservation  # noqa: E402
from ..models.runtime_observation import RuntimeObservation  # noqa: E402

types.share_names(Observation, globals())
