# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from ..serializable import Serializable as _Serializable
from ..types import UNSET, Unset


@_attrs_define(kw_only=True)
class SessionUpdate(_Serializable):
    """Changes to a session. Whatever is left out stays."""

    name: str | None | Unset = UNSET
    """A display name. Null clears it."""
    labels: list[str] | None = None
    """Replaces the whole list."""
    metadata: dict[str, Any] | None = None
    """Merged by top-level key. A null removes its key."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if not isinstance(self.name, Unset):
            d["name"] = self.name
        if self.labels is not None:
            d["labels"] = self.labels
        if self.metadata is not None:
            d["metadata"] = self.metadata
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.name = d.pop("name", UNSET)
        self.labels = d.pop("labels", None)
        self.metadata = d.pop("metadata", None)
        return self
