# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SharedPreview(_Serializable):
    """A port to share."""

    port: int
    """The port. 22, 8000 and some others are refused."""
    path: str | None = None
    """The page to open."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["port"] = self.port
        if self.path is not None:
            d["path"] = self.path
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.port = d.pop("port")
        except KeyError as missing:
            raise types.MissingFieldError("SharedPreview", missing.args[0]) from None
        self.path = d.pop("path", None)
        return self
