# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SecretPool(_Serializable):
    """The keys that a session uses for one provider. After a 429 the next is tried."""

    provider_id: str
    """The provider."""
    secret_ids: list[str]
    """The keys."""
    configured: bool
    """False if the project's default applies."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["provider_id"] = self.provider_id
        d["secret_ids"] = self.secret_ids
        d["configured"] = self.configured
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.provider_id = d.pop("provider_id")
            self.secret_ids = d.pop("secret_ids")
            self.configured = d.pop("configured")
        except KeyError as missing:
            raise types.MissingFieldError("SecretPool", missing.args[0]) from None
        self.additional_properties = d
        return self
