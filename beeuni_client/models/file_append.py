# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from io import BytesIO
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileAppend(_Serializable):
    """A chunk of a large file for the sandbox."""

    path: str
    """The folder."""
    filename: str
    """The name."""
    first: Literal["false", "true"]
    """Whether to empty the file first."""
    offset: int
    """The size of the file before this chunk."""
    file: types.File
    """The bytes."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["path"] = self.path
        d["filename"] = self.filename
        d["first"] = self.first
        d["offset"] = self.offset
        d["file"] = self.file
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.path = d.pop("path")
            self.filename = d.pop("filename")
            self.first = d.pop("first")
            self.offset = d.pop("offset")
            self.file = types.File(BytesIO(d.pop("file")))
        except KeyError as missing:
            raise types.MissingFieldError("FileAppend", missing.args[0]) from None
        return self
