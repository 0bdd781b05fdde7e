# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class WarmRequest(_Serializable):
    """A request for a warm session."""

    exclude_session_id: str | None = None
    """A session that is not to be reused."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.exclude_session_id is not None:
            d["exclude_session_id"] = self.exclude_session_id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.exclude_session_id = d.pop("exclude_session_id", None)
        return self
