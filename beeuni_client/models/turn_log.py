# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TurnLog(_Serializable):
    """What the server knows of a session's turns."""

    turns: list[RunningTurn]
    """Turns known to run."""
    last_ended: EndedTurn | None = None
    """The last turn that ended."""
    recent_failures: list[EndedTurn] | None = None
    """Failed turns. User stops are left out."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["turns"] = [item.to_dict() for item in self.turns]
        if self.last_ended is not None:
            d["last_ended"] = self.last_ended.to_dict()
        if self.recent_failures is not None:
            d["recent_failures"] = [item.to_dict() for item in self.recent_failures]
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.turns = [RunningTurn.from_dict(item) for item in d.pop("turns")]
        except KeyError as missing:
            raise types.MissingFieldError("TurnLog", missing.args[0]) from None
        value = d.pop("last_ended", None)
        self.last_ended = None if value is None else EndedTurn.from_dict(value)
        value = d.pop("recent_failures", None)
        self.recent_failures = None if value is None else [EndedTurn.from_dict(item) for item in value]
        self.additional_properties = d
        return self


from ..models.ended_turn import EndedTurn  # noqa: E402
from ..models.running_turn import RunningTurn  # noqa: E402

types.share_names(TurnLog, globals())
