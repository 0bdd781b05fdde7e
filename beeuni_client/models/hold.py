# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Hold(_Serializable):
    """Whether the queue is to be held."""

    held: bool
    """True to hold, false to release."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["held"] = self.held
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.held = d.pop("held")
        except KeyError as missing:
            raise types.MissingFieldError("Hold", missing.args[0]) from None
        return self
