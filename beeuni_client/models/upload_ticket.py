# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class UploadTicket(_Serializable):
    """An upload that has begun."""

    attachment_id: str
    """Its id, a UUID."""
    filename: str
    """Its stored name."""
    mime: str
    """Its stored media type."""
    size: int
    """Its size in bytes."""
    expires_at: datetime.datetime
    """When it is deleted if no prompt uses it."""
    upload: UploadTarget
    """Where the bytes of an upload go."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["attachment_id"] = self.attachment_id
        d["filename"] = self.filename
        d["mime"] = self.mime
        d["size"] = self.size
        d["expires_at"] = types.write_time(self.expires_at)
        d["upload"] = self.upload.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.attachment_id = d.pop("attachment_id")
            self.filename = d.pop("filename")
            self.mime = d.pop("mime")
            self.size = d.pop("size")
            self.expires_at = types.read_time(d.pop("expires_at"))
            self.upload = UploadTarget.from_dict(d.pop("upload"))
        except KeyError as missing:
            raise types.MissingFieldError("UploadTicket", missing.args[0]) from None
        self.additional_properties = d
        return self


from ..models.upload_target import UploadTarget  # noqa: E402

types.share_names(UploadTicket, globals())
