# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SecretAccess(_Serializable):
    """Who may use a secret."""

    mode: Literal["members", "project"]
    """Everyone in the project, or only `user_ids`."""
    user_ids: list[str]
    """At most 200."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["mode"] = self.mode
        d["user_ids"] = self.user_ids
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.mode = d.pop("mode")
            self.user_ids = d.pop("user_ids")
        except KeyError as missing:
            raise types.MissingFieldError("SecretAccess", missing.args[0]) from None
        return self
