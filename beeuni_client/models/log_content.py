# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LogContent(_Serializable):
    """Text or a file that a tool returned."""

    type: Literal["attachment", "text"]
    """Which of the two."""
    text: str | None = None
    """The text, cut as a block's is."""
    ref: str | None = None
    """Where it is whole."""
    bytes_: int | None = None
    """The whole size."""
    mime: str | None = None
    """The file's media type."""
    name: str | None = None
    """The file's name."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"bytes_": "bytes"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        if self.text is not None:
            d["text"] = self.text
        if self.ref is not None:
            d["ref"] = self.ref
        if self.bytes_ is not None:
            d["bytes"] = self.bytes_
        if self.mime is not None:
            d["mime"] = self.mime
        if self.name is not None:
            d["name"] = self.name
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("LogContent", missing.args[0]) from None
        self.text = d.pop("text", None)
        self.ref = d.pop("ref", None)
        self.bytes_ = d.pop("bytes", None)
        self.mime = d.pop("mime", None)
        self.name = d.pop("name", None)
        self.additional_properties = d
        return self
