# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PermissionReply(_Serializable):
    """The answer to a permission ask."""

    reply: Literal["always", "once", "reject"]
    """The decision."""
    message: str | None = None
    """A reason to reject. With one the model goes on; without, the turn ends."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["reply"] = self.reply
        if self.message is not None:
            d["message"] = self.message
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.reply = d.pop("reply")
        except KeyError as missing:
            raise types.MissingFieldError("PermissionReply", missing.args[0]) from None
        self.message = d.pop("message", None)
        return self
