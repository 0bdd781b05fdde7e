# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SecretPoolChange(_Serializable):
    """The keys for one provider."""

    secret_ids: list[str] | None
    """At most 10. Null restores the project's default."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["secret_ids"] = self.secret_ids
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.secret_ids = d.pop("secret_ids")
        except KeyError as missing:
            raise types.MissingFieldError("SecretPoolChange", missing.args[0]) from None
        return self
