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
class Reminder(_Serializable):
    """A scheduled prompt."""

    id: str
    """Its id."""
    prompt: str
    """What it sends."""
    state: Literal["active", "done", "paused"]
    """Whether it will fire."""
    session_id: str | None = None
    """Its session."""
    name: str | None = None
    """Its display name."""
    every: str | None = None
    """Its period, such as `30m`."""
    every_seconds: int | None = None
    """Its period in seconds."""
    cron: str | None = None
    """Its cron expression."""
    timezone: str | None = None
    """The zone of `cron`."""
    at: datetime.datetime | None = None
    """When it first fires."""
    next_fire_at: datetime.datetime | None = None
    """When it next fires."""
    last_fired_at: datetime.datetime | None = None
    """When it last fired."""
    last_status: str | None = None
    """How that went."""
    last_error: str | None = None
    """Why that failed."""
    created_by: str | None = None
    """Who made it."""
    created_at: datetime.datetime | None = None
    """When it was made."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["prompt"] = self.prompt
        d["state"] = self.state
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.name is not None:
            d["name"] = self.name
        if self.every is not None:
            d["every"] = self.every
        if self.every_seconds is not None:
            d["every_seconds"] = self.every_seconds
        if self.cron is not None:
            d["cron"] = self.cron
        if self.timezone is not None:
            d["timezone"] = self.timezone
        if self.at is not None:
            d["at"] = types.write_time(self.at)
        if self.next_fire_at is not None:
            d["next_fire_at"] = types.write_time(self.next_fire_at)
        if self.last_fired_at is not None:
            d["last_fired_at"] = types.write_time(self.last_fired_at)
        if self.last_status is not None:
            d["last_status"] = self.last_status
        if self.last_error is not None:
            d["last_error"] = self.last_error
        if self.created_by is not None:
            d["created_by"] = self.created_by
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.prompt = d.pop("prompt")
            self.state = d.pop("state")
        except KeyError as missing:
            raise types.MissingFieldError("Reminder", missing.args[0]) from None
        self.session_id = d.pop("session_id", None)
        self.name = d.pop("name", None)
        self.every = d.pop("every", None)
        self.every_seconds = d.pop("every_seconds", None)
        self.cron = d.pop("cron", None)
        self.timezone = d.pop("timezone", None)
        value = d.pop("at", None)
        self.at = None if value is None else types.read_time(value)
        value = d.pop("next_fire_at", None)
        self.next_fire_at = None if value is None else types.read_time(value)
        value = d.pop("last_fired_at", None)
        self.last_fired_at = None if value is None else types.read_time(value)
        self.last_status = d.pop("last_status", None)
        self.last_error = d.pop("last_error", None)
        self.created_by = d.pop("created_by", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
