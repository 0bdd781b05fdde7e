# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PromptEdit(_Serializable):
    """New text for a waiting prompt."""

    text: str
    """The text. Its files stay."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["text"] = self.text
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("PromptEdit", missing.args[0]) from None
        return self
