# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class CommitRequest(_Serializable):
    """A commit to make."""

    message: str | None = None
    """Its message. Default is the server's."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.message is not None:
            d["message"] = self.message
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.message = d.pop("message", None)
        return self
