# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileContent(_Serializable):
    """The content of a file in the sandbox."""

    type: Literal["binary", "text"]
    """Binary has a known extension, or a NUL in its first 8,000 bytes."""
    content: str
    """The text, or the bytes as base64."""
    encoding: str | None = None
    """`base64` for binary content."""
    mime_type: str | None = None
    """Its media type."""
    size: int | None = None
    """Its size in bytes."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"mime_type": "mimeType"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        d["content"] = self.content
        if self.encoding is not None:
            d["encoding"] = self.encoding
        if self.mime_type is not None:
            d["mimeType"] = self.mime_type
        if self.size is not None:
            d["size"] = self.size
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
            self.content = d.pop("content")
        except KeyError as missing:
            raise types.MissingFieldError("FileContent", missing.args[0]) from None
        self.encoding = d.pop("encoding", None)
        self.mime_type = d.pop("mimeType", None)
        self.size = d.pop("size", None)
        self.additional_properties = d
        return self
