# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PresenceReport(_Serializable):
    """Whether a person has a session open in one tab."""

    tab_id: str
    """A UUID for the tab."""
    active: bool
    """False when they leave."""
    alerts: bool | None = None
    """Whether the tab shows alerts itself, which holds back those to their phone."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["tab_id"] = self.tab_id
        d["active"] = self.active
        if self.alerts is not None:
            d["alerts"] = self.alerts
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.tab_id = d.pop("tab_id")
            self.active = d.pop("active")
        except KeyError as missing:
            raise types.MissingFieldError("PresenceReport", missing.args[0]) from None
        self.alerts = d.pop("alerts", None)
        return self
