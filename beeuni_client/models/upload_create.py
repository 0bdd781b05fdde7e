# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class UploadCreate(_Serializable):
    """A file of 1 byte to 50 MiB that is to be uploaded."""

    filename: str
    """Its name. The server makes it safe and may shorten it."""
    mime: str
    """Its media type."""
    size: int
    """Its size in bytes."""
    attachment_id: str | None = None
    """An unfinished upload, to get a new URL for it."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["filename"] = self.filename
        d["mime"] = self.mime
        d["size"] = self.size
        if self.attachment_id is not None:
            d["attachment_id"] = self.attachment_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.filename = d.pop("filename")
            self.mime = d.pop("mime")
            self.size = d.pop("size")
        except KeyError as missing:
            raise types.MissingFieldError("UploadCreate", missing.args[0]) from None
        self.attachment_id = d.pop("attachment_id", None)
        return self
