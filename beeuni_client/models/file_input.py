# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileInput(_Serializable):
    """A file in a prompt, named by `attachment_id` or by `url`."""

    type: Literal["file"] = "file"
    """The tag."""
    mime: str
    """Its media type."""
    filename: str | None = None
    """Its name."""
    attachment_id: str | None = None
    """A finished upload of the project."""
    url: str | None = None
    """A `data:` or `beeuni-attachment:` URL."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["type"] = self.type
        d["mime"] = self.mime
        if self.filename is not None:
            d["filename"] = self.filename
        if self.attachment_id is not None:
            d["attachment_id"] = self.attachment_id
        if self.url is not None:
            d["url"] = self.url
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
            self.mime = d.pop("mime")
        except KeyError as missing:
            raise types.MissingFieldError("FileInput", missing.args[0]) from None
        self.filename = d.pop("filename", None)
        self.attachment_id = d.pop("attachment_id", None)
        self.url = d.pop("url", None)
        return self
