# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ModelChange(_Serializable):
    """A model to store."""

    model: str
    """As `provider/model`."""
    opencode_model: str
    """The same again, for older servers."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["model"] = self.model
        d["opencode_model"] = self.opencode_model
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.model = d.pop("model")
            self.opencode_model = d.pop("opencode_model")
        except KeyError as missing:
            raise types.MissingFieldError("ModelChange", missing.args[0]) from None
        return self
