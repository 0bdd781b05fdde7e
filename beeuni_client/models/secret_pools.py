# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SecretPools(_Serializable):
    """A session's pools of keys."""

    pools: list[SecretPool]
    """The configured pools."""
    can_edit: bool
    """Whether the caller may change them."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["pools"] = [item.to_dict() for item in self.pools]
        d["can_edit"] = self.can_edit
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.pools = [SecretPool.from_dict(item) for item in d.pop("pools")]
            self.can_edit = d.pop("can_edit")
        except KeyError as missing:
            raise types.MissingFieldError("SecretPools", missing.args[0]) from None
        self.additional_properties = d
        return self


from ..models.secret_pool import SecretPool  # noqa: E402

types.share_names(SecretPools, globals())
