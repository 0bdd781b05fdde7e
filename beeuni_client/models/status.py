# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Status(_Serializable):
    """What a conversation is doing."""

    type: Literal["busy", "idle", "retry"]
    """`retry` waits to call the model again; the turn goes on."""
    attempt: int | None = None
    """The number of the retry."""
    message: str | None = None
    """Why it retries."""
    next: float | None = None
    """When it retries, in epoch ms."""
    action: dict[str, Any] | None = None
    """What a person could do about it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        if self.attempt is not None:
            d["attempt"] = self.attempt
        if self.message is not None:
            d["message"] = self.message
        if self.next is not None:
            d["next"] = self.next
        if self.action is not None:
            d["action"] = self.action
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("Status", missing.args[0]) from None
        self.attempt = d.pop("attempt", None)
        self.message = d.pop("message", None)
        self.next = d.pop("next", None)
        self.action = d.pop("action", None)
        self.additional_properties = d
        return self
