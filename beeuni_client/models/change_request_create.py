# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ChangeRequestCreate(_Serializable):
    """A new change request."""

    title: str
    """A line that names the change."""
    head_ref: str
    """The pushed branch with the change."""
    description: str | None = None
    """More about it."""
    base_ref: str | None = None
    """The branch to merge into. Default is the session's base, or else the project's."""
    session_id: str | None = None
    """The session that opens it."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["title"] = self.title
        d["head_ref"] = self.head_ref
        if self.description is not None:
            d["description"] = self.description
        if self.base_ref is not None:
            d["base_ref"] = self.base_ref
        if self.session_id is not None:
            d["session_id"] = self.session_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.title = d.pop("title")
            self.head_ref = d.pop("head_ref")
        except KeyError as missing:
            raise types.MissingFieldError("ChangeRequestCreate", missing.args[0]) from None
        self.description = d.pop("description", None)
        self.base_ref = d.pop("base_ref", None)
        self.session_id = d.pop("session_id", None)
        return self
