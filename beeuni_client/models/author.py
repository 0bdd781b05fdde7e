# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Author(_Serializable):
    """The person or session that sent a prompt."""

    kind: Literal["member", "session"]
    """Which of the two."""
    name: str | None = None
    """The person's name, or the session's title."""
    user_id: str | None = None
    """For a member: the user."""
    email: str | None = None
    """For a member: their address."""
    avatar_url: str | None = None
    """For a member: their picture."""
    session_id: str | None = None
    """For a session: its id."""
    agent: str | None = None
    """For a session: its agent, if it names one."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["kind"] = self.kind
        if self.name is not None:
            d["name"] = self.name
        if self.user_id is not None:
            d["user_id"] = self.user_id
        if self.email is not None:
            d["email"] = self.email
        if self.avatar_url is not None:
            d["avatar_url"] = self.avatar_url
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.agent is not None:
            d["agent"] = self.agent
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.kind = d.pop("kind")
        except KeyError as missing:
            raise types.MissingFieldError("Author", missing.args[0]) from None
        self.name = d.pop("name", None)
        self.user_id = d.pop("user_id", None)
        self.email = d.pop("email", None)
        self.avatar_url = d.pop("avatar_url", None)
        self.session_id = d.pop("session_id", None)
        self.agent = d.pop("agent", None)
        self.additional_properties = d
        return self
