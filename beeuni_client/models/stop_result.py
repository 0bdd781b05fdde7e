# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StopResult(_Serializable):
    """A stop that has ended or begun."""

    ok: bool | None = None
    """Always true."""
    session_id: str | None = None
    """The session."""
    status: str | None = None
    """`stopped`, or `stopping` until the session's `runtime_status` changes."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.ok is not None:
            d["ok"] = self.ok
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.status is not None:
            d["status"] = self.status
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.ok = d.pop("ok", None)
        self.session_id = d.pop("session_id", None)
        self.status = d.pop("status", None)
        self.additional_properties = d
        return self
