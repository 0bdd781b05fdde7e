# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Rewind(_Serializable):
    """Where to rewind to."""

    message_id: str
    """The first prompt to be dropped."""
    _json_names = {"message_id": "messageID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["messageID"] = self.message_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.message_id = d.pop("messageID")
        except KeyError as missing:
            raise types.MissingFieldError("Rewind", missing.args[0]) from None
        return self
