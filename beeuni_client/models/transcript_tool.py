# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TranscriptTool(_Serializable):
    """A tool call in brief."""

    tool: str
    """The tool's name."""
    status: str | None = None
    """How far it got."""
    input: str | None = None
    """Its arguments, with `detail=full`."""
    output: str | None = None
    """Its result, with `detail=full`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["tool"] = self.tool
        if self.status is not None:
            d["status"] = self.status
        if self.input is not None:
            d["input"] = self.input
        if self.output is not None:
            d["output"] = self.output
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.tool = d.pop("tool")
        except KeyError as missing:
            raise types.MissingFieldError("TranscriptTool", missing.args[0]) from None
        self.status = d.pop("status", None)
        self.input = d.pop("input", None)
        self.output = d.pop("output", None)
        self.additional_properties = d
        return self
