# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from io import BytesIO
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileUpload(_Serializable):
    """A new file for the sandbox."""

    filename: str
    """The name."""
    file: types.File
    """The bytes."""
    path: str | None = None
    """The folder. Default is `/workspace`."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["filename"] = self.filename
        d["file"] = self.file
        if self.path is not None:
            d["path"] = self.path
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.filename = d.pop("filename")
            self.file = types.File(BytesIO(d.pop("file")))
        except KeyError as missing:
            raise types.MissingFieldError("FileUpload", missing.args[0]) from None
        self.path = d.pop("path", None)
        return self
