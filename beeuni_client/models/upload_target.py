# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class UploadTarget(_Serializable):
    """Where the bytes of an upload go."""

    kind: Literal["chunked", "direct"]
    """One PUT to storage, or chunks through the API."""
    url: str | None = _attrs_field(repr=False, default=None)
    """For `direct`: a signed URL, good for an hour. Send it no token."""
    method: str | None = None
    """For `direct`: `PUT`."""
    headers: dict[str, str] | None = _attrs_field(repr=False, default=None)
    """For `direct`: the headers to send."""
    expires_at: datetime.datetime | None = None
    """For `direct`: when the URL expires."""
    chunk_size: int | None = None
    """For `chunked`: the bytes in each chunk."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["kind"] = self.kind
        if self.url is not None:
            d["url"] = self.url
        if self.method is not None:
            d["method"] = self.method
        if self.headers is not None:
            d["headers"] = self.headers
        if self.expires_at is not None:
            d["expires_at"] = types.write_time(self.expires_at)
        if self.chunk_size is not None:
            d["chunk_size"] = self.chunk_size
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.kind = d.pop("kind")
        except KeyError as missing:
            raise types.MissingFieldError("UploadTarget", missing.args[0]) from None
        self.url = d.pop("url", None)
        self.method = d.pop("method", None)
        self.headers = d.pop("headers", None)
        value = d.pop("expires_at", None)
        self.expires_at = None if value is None else types.read_time(value)
        self.chunk_size = d.pop("chunk_size", None)
        self.additional_properties = d
        return self
