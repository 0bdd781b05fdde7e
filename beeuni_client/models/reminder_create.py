# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ReminderCreate(_Serializable):
    """A prompt to schedule: once, with `at` or `in`; or repeatedly, with `every` or `cron`."""

    prompt: str
    """Up to 10,000 characters."""
    name: str | None = None
    """Up to 120 characters."""
    at: datetime.datetime | None = None
    """When it first fires."""
    in_: int | None = None
    """Seconds until it first fires, 366 days at most."""
    every: int | None = None
    """Seconds between firings, from 5 minutes to 366 days."""
    cron: str | None = None
    """A cron expression."""
    timezone: str | None = None
    """The zone of `cron`. UTC by default."""
    _json_names = {"in_": "in"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["prompt"] = self.prompt
        if self.name is not None:
            d["name"] = self.name
        if self.at is not None:
            d["at"] = types.write_time(self.at)
        if self.in_ is not None:
            d["in"] = self.in_
        if self.every is not None:
            d["every"] = self.every
        if self.cron is not None:
            d["cron"] = self.cron
        if self.timezone is not None:
            d["timezone"] = self.timezone
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.prompt = d.pop("prompt")
        except KeyError as missing:
            raise types.MissingFieldError("ReminderCreate", missing.args[0]) from None
        self.name = d.pop("name", None)
        value = d.pop("at", None)
        self.at = None if value is None else types.read_time(value)
        self.in_ = d.pop("in", None)
        self.every = d.pop("every", None)
        self.cron = d.pop("cron", None)
        self.timezone = d.pop("timezone", None)
        return self
