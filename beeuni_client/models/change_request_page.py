# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ChangeRequestPage(_Serializable):
    """A page of change requests."""

    change_requests: list[ChangeRequest]
    """Newest first."""
    next_cursor: str | None = None
    """Asks for the next page."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["change_requests"] = [item.to_dict() for item in self.change_requests]
        if self.next_cursor is not None:
            d["next_cursor"] = self.next_cursor
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.change_requests = [ChangeRequest.from_dict(item) for item in d.pop("change_requests")]
        except KeyError as missing:
            raise types.MissingFieldError("ChangeRequestPage", missing.args[0]) from None
        self.next_cursor = d.pop("next_cursor", None)
        self.additional_properties = d
        return self


from ..models.change_request import ChangeRequest  # noqa: E402

types.share_names(ChangeRequestPage, globals())
