# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionWork(_Serializable):
    """Whether a turn runs or a prompt waits for one. Older servers do not say."""

    state: Literal["idle", "working"]
    """Which of the two."""
    since: datetime.datetime | None = None
    """When that began."""
    turn_token: str | None = None
    """The running turn."""
    pending_delivery: bool | None = None
    """Whether a prompt waits in the inbox."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["state"] = self.state
        if self.since is not None:
            d["since"] = types.write_time(self.since)
        if self.turn_token is not None:
            d["turn_token"] = self.turn_token
        if self.pending_delivery is not None:
            d["pending_delivery"] = self.pending_delivery
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.state = d.pop("state")
        except KeyError as missing:
            raise types.MissingFieldError("SessionWork", missing.args[0]) from None
        value = d.pop("since", None)
        self.since = None if value is None else types.read_time(value)
        self.turn_token = d.pop("turn_token", None)
        self.pending_delivery = d.pop("pending_delivery", None)
        self.additional_properties = d
        return self
