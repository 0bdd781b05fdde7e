# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Participant(_Serializable):
    """A person with access to a session."""

    user_id: str
    """The user."""
    name: str | None = None
    """Their name."""
    email: str | None = None
    """Their address."""
    avatar_url: str | None = None
    """Their picture."""
    is_viewer: bool | None = None
    """Whether this is the caller."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["user_id"] = self.user_id
        if self.name is not None:
            d["name"] = self.name
        if self.email is not None:
            d["email"] = self.email
        if self.avatar_url is not None:
            d["avatar_url"] = self.avatar_url
        if self.is_viewer is not None:
            d["is_viewer"] = self.is_viewer
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.user_id = d.pop("user_id")
        except KeyError as missing:
            raise types.MissingFieldError("Participant", missing.args[0]) from None
        self.name = d.pop("name", None)
        self.email = d.pop("email", None)
        self.avatar_url = d.pop("avatar_url", None)
        self.is_viewer = d.pop("is_viewer", None)
        self.additional_properties = d
        return self
