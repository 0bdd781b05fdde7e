# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from io import BytesIO
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionAttachmentCreate(_Serializable):
    """A file to store with a session."""

    attachment_id: str
    """A UUID v4 of the client's choice."""
    file: types.File
    """The bytes, with a name and a type."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["attachment_id"] = self.attachment_id
        d["file"] = self.file
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.attachment_id = d.pop("attachment_id")
            self.file = types.File(BytesIO(d.pop("file")))
        except KeyError as missing:
            raise types.MissingFieldError("SessionAttachmentCreate", missing.args[0]) from None
        return self
