# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ToolState(_Serializable):
    """How far a tool call is."""

    status: Literal["completed", "error", "pending", "running"]
    """The stage."""
    input: dict[str, Any] | None = None
    """The arguments. Empty while `pending`."""
    title: str | None = None
    """A short description."""
    output: str | None = None
    """The result."""
    output_truncated: bool | None = None
    """Whether `output` was cut."""
    error: str | None = None
    """Why it failed."""
    metadata: dict[str, Any] | None = None
    """The tool's own details. For `task`, `sessionId` is the subagent."""
    time: Span | None = None
    """When something ran, in epoch ms."""
    attachments: list[dict[str, Any]] | None = None
    """Files that it returned."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["status"] = self.status
        if self.input is not None:
            d["input"] = self.input
        if self.title is not None:
            d["title"] = self.title
        if self.output is not None:
            d["output"] = self.output
        if self.output_truncated is not None:
            d["output_truncated"] = self.output_truncated
        if self.error is not None:
            d["error"] = self.error
        if self.metadata is not None:
            d["metadata"] = self.metadata
        if self.time is not None:
            d["time"] = self.time.to_dict()
        if self.attachments is not None:
            d["attachments"] = self.attachments
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.status = d.pop("status")
        except KeyError as missing:
            raise types.MissingFieldError("ToolState", missing.args[0]) from None
        self.input = d.pop("input", None)
        self.title = d.pop("title", None)
        self.output = d.pop("output", None)
        self.output_truncated = d.pop("output_truncated", None)
        self.error = d.pop("error", None)
        self.metadata = d.pop("metadata", None)
        value = d.pop("time", None)
        self.time = None if value is None else Span.from_dict(value)
        self.attachments = d.pop("attachments", None)
        self.additional_properties = d
        return self


from ..models.span import Span  # noqa: E402

types.share_names(ToolState, globals())
