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
class WorkspaceSetup(_Serializable):
    """The clones and commands that prepare an empty workspace, in the background."""

    state: Literal["done", "failed", "running"]
    """How far it is."""
    steps: list[SetupStep] | None = None
    """In order. A failure skips the rest."""
    log: str | None = None
    """What the steps wrote."""
    reused: bool | None = None
    """Whether an earlier boot had done the work."""
    started_at: datetime.datetime | None = None
    """When it began."""
    ended_at: datetime.datetime | None = None
    """When it ended."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["state"] = self.state
        if self.steps is not None:
            d["steps"] = [item.to_dict() for item in self.steps]
        if self.log is not None:
            d["log"] = self.log
        if self.reused is not None:
            d["reused"] = self.reused
        if self.started_at is not None:
            d["started_at"] = types.write_time(self.started_at)
        if self.ended_at is not None:
            d["ended_at"] = types.write_time(self.ended_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.state = d.pop("state")
        except KeyError as missing:
            raise types.MissingFieldError("WorkspaceSetup", missing.args[0]) from None
        value = d.pop("steps", None)
        self.steps = None if value is None else [SetupStep.from_dict(item) for item in value]
        self.log = d.pop("log", None)
        self.reused = d.pop("reused", None)
        value = d.pop("started_at", None)
        self.started_at = None if value is None else types.read_time(value)
        value = d.pop("ended_at", None)
        self.ended_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self


from ..models.setup_step import SetupStep  # noqa: E402

types.share_names(WorkspaceSetup, globals())
