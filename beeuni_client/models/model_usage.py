# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ModelUsage(_Serializable):
    """Which models answered in a session."""

    billed_cost: float
    """In US dollars."""
    turns: dict[str, TurnUsage]
    """By the id of each prompt's message."""
    latest: ServedModel | None = None
    """The newest request. Null before any answer."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["billed_cost"] = self.billed_cost
        d["turns"] = {key: item.to_dict() for key, item in self.turns.items()}
        if self.latest is not None:
            d["latest"] = self.latest.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.billed_cost = d.pop("billed_cost")
            self.turns = {key: TurnUsage.from_dict(item) for key, item in d.pop("turns").items()}
        except KeyError as missing:
            raise types.MissingFieldError("ModelUsage", missing.args[0]) from None
        value = d.pop("latest", None)
        self.latest = None if value is None else ServedModel.from_dict(value)
        self.additional_properties = d
        return self


from ..models.served_model import ServedModel  # noqa: E402
from ..models.turn_usage import TurnUsage  # noqa: E402

types.share_names(ModelUsage, globals())
