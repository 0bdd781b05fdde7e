# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StoredAskList(_Serializable):
    """A project's unanswered asks."""

    asks: list[StoredAsk]
    """Newest first."""
    total: int | None = None
    """How many there are in all."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["asks"] = [item.to_dict() for item in self.asks]
        if self.total is not None:
            d["total"] = self.total
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.asks = [StoredAsk.from_dict(item) for item in d.pop("asks")]
        except KeyError as missing:
            raise types.MissingFieldError("StoredAskList", missing.args[0]) from None
        self.total = d.pop("total", None)
        self.additional_properties = d
        return self


from ..models.stored_ask import StoredAsk  # noqa: E402

types.share_names(StoredAskList, globals())
