# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PermissionParkedEvent(_Serializable):
    """An unanswered permission ask left the runtime for the project's list of asks. The call did not run,
    and the turn goes on without it."""

    type: Literal["permission.parked"] = "permission.parked"
    """The tag."""
    properties: AskOutcome
    """How an ask was settled."""
    id: str | None = None
    """The event's id."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        d["properties"] = self.properties.to_dict()
        if self.id is not None:
            d["id"] = self.id
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
            self.properties = AskOutcome.from_dict(d.pop("properties"))
        except KeyError as missing:
            raise types.MissingFieldError("PermissionParkedEvent", missing.args[0]) from None
        self.id = d.pop("id", None)
        self.additional_properties = d
        return self


from ..models.ask_outcome import AskOutcome  # noqa: E402

types.share_names(PermissionParkedEvent, globals())
