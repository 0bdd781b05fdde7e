# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TextInput(_Serializable):
    """Text in a prompt."""

    type: Literal["text"] = "text"
    """The tag."""
    text: str
    """The text."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["type"] = self.type
        d["text"] = self.text
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("TextInput", missing.args[0]) from None
        return self
