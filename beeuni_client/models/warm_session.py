# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class WarmSession(_Serializable):
    """A session that has booted and has had no prompt."""

    session: SessionInfo
    """Its record. `metadata.warm` hides it from lists until its first prompt."""
    reused: bool | None = None
    """Whether it existed already."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["session"] = self.session.to_dict()
        if self.reused is not None:
            d["reused"] = self.reused
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.session = SessionInfo.from_dict(d.pop("session"))
        except KeyError as missing:
            raise types.MissingFieldError("WarmSession", missing.args[0]) from None
        self.reused = d.pop("reused", None)
        self.additional_properties = d
        return self


from ..models.session_info import SessionInfo  # noqa: E402

types.share_names(WarmSession, globals())
