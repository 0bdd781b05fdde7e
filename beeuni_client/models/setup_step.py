# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SetupStep(_Serializable):
    """One step of a workspace's set-up."""

    kind: Literal["clone", "run"]
    """What it does."""
    label: str
    """The path of a clone, or the name of a command."""
    state: Literal["done", "failed", "pending", "running", "skipped"]
    """How far it is."""
    exit_code: int | None = None
    """How it ended."""
    error: str | None = None
    """Why it failed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["kind"] = self.kind
        d["label"] = self.label
        d["state"] = self.state
        if self.exit_code is not None:
            d["exit_code"] = self.exit_code
        if self.error is not None:
            d["error"] = self.error
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.kind = d.pop("kind")
            self.label = d.pop("label")
            self.state = d.pop("state")
        except KeyError as missing:
            raise types.MissingFieldError("SetupStep", missing.args[0]) from None
        self.exit_code = d.pop("exit_code", None)
        self.error = d.pop("error", None)
        self.additional_properties = d
        return self
