# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionUsage(_Serializable):
    """What a session and its descendants have used."""

    total: UsageTotals
    """All of them together."""
    sessions: list[UsageRow] | None = None
    """The session itself, then its descendants."""
    session_id: str | None = None
    """The session."""
    currency: str | None = None
    """`USD`."""
    hidden_sessions: int | None = None
    """Descendants that the caller may not see."""
    truncated: bool | None = None
    """Whether there were too many to list."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["total"] = self.total.to_dict()
        if self.sessions is not None:
            d["sessions"] = [item.to_dict() for item in self.sessions]
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.currency is not None:
            d["currency"] = self.currency
        if self.hidden_sessions is not None:
            d["hidden_sessions"] = self.hidden_sessions
        if self.truncated is not None:
            d["truncated"] = self.truncated
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.total = UsageTotals.from_dict(d.pop("total"))
        except KeyError as missing:
            raise types.MissingFieldError("SessionUsage", missing.args[0]) from None
        value = d.pop("sessions", None)
        self.sessions = None if value is None else [UsageRow.from_dict(item) for item in value]
        self.session_id = d.pop("session_id", None)
        self.currency = d.pop("currency", None)
        self.hidden_sessions = d.pop("hidden_sessions", None)
        self.truncated = d.pop("truncated", None)
        self.additional_properties = d
        return self


from ..models.usage_row import UsageRow  # noqa: E402
from ..models.usage_totals import UsageTotals  # noqa: E402

types.share_names(SessionUsage, globals())
