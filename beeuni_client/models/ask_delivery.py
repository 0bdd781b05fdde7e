# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AskDelivery(_Serializable):
    """What became of an answer."""

    delivery: Literal["delivered", "dismissed", "failed", "no-session", "queued"]
    """With `queued`, it reaches the agent as a new message."""
    ok: bool | None = None
    """Whether the answer was taken."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["delivery"] = self.delivery
        if self.ok is not None:
            d["ok"] = self.ok
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.delivery = d.pop("delivery")
        except KeyError as missing:
            raise types.MissingFieldError("AskDelivery", missing.args[0]) from None
        self.ok = d.pop("ok", None)
        self.additional_properties = d
        return self
