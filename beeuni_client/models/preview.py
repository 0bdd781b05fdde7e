# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Preview(_Serializable):
    """A port that may serve a preview."""

    id: str
    """Its id."""
    port: int
    """The port."""
    label: str | None = None
    """Its display name."""
    path: str | None = None
    """The page to open."""
    source: str | None = None
    """How the server knows of it."""
    status: Literal["offline", "online", "unknown"] | None = None
    """Whether something listens."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["port"] = self.port
        if self.label is not None:
            d["label"] = self.label
        if self.path is not None:
            d["path"] = self.path
        if self.source is not None:
            d["source"] = self.source
        if self.status is not None:
            d["status"] = self.status
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.port = d.pop("port")
        except KeyError as missing:
            raise types.MissingFieldError("Preview", missing.args[0]) from None
        self.label = d.pop("label", None)
        self.path = d.pop("path", None)
        self.source = d.pop("source", None)
        self.status = d.pop("status", None)
        self.additional_properties = d
        return self
