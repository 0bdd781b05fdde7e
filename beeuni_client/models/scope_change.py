# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable
from ..types import UNSET, Unset


@_attrs_define(kw_only=True)
class ScopeChange(_Serializable):
    """A new scope. A field that is left out stays, null inherits, and an empty value allows nothing."""

    secrets: list[str] | None | Unset = UNSET
    """At most 128 names of project secrets."""
    connector_bindings: dict[str, ConnectorBinding] | None | Unset = UNSET
    """An alias that is not named is denied."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if not isinstance(self.secrets, Unset):
            d["secrets"] = self.secrets
        if not isinstance(self.connector_bindings, Unset):
            d["connector_bindings"] = (
                None
                if self.connector_bindings is None
                else {key: item.to_dict() for key, item in self.connector_bindings.items()}
            )
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.secrets = d.pop("secrets", UNSET)
        value = d.pop("connector_bindings", UNSET)
        self.connector_bindings = (
            UNSET
            if value is UNSET
            else None
            if value is None
            else {key: ConnectorBinding.from_dict(item) for key, item in value.items()}
        )
        return self


from ..models.connector_binding import ConnectorBinding  # noqa: E402

types.share_names(ScopeChange, globals())
