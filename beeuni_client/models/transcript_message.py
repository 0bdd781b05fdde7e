# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TranscriptMessage(_Serializable):
    """A message in brief."""

    role: str
    """`user` or `assistant`."""
    text: str
    """Its text, cut short, with each run of whitespace as one space."""
    id: str | None = None
    """Its id. A public share leaves it out."""
    parent_id: str | None = None
    """The prompt that it answers."""
    created: datetime.datetime | None = None
    """When it began."""
    completed: datetime.datetime | None = None
    """When it ended."""
    tools: list[TranscriptTool] | None = None
    """Its tool calls."""
    files: list[FileSummary] | None = None
    """Its files."""
    reasoning_omitted: bool | None = None
    """Whether it had reasoning."""
    error: ErrorSummary | None = None
    """Why it failed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["role"] = self.role
        d["text"] = self.text
        if self.id is not None:
            d["id"] = self.id
        if self.parent_id is not None:
            d["parent_id"] = self.parent_id
        if self.created is not None:
            d["created"] = types.write_time(self.created)
        if self.completed is not None:
            d["completed"] = types.write_time(self.completed)
        if self.tools is not None:
            d["tools"] = [item.to_dict() for item in self.tools]
        if self.files is not None:
            d["files"] = [item.to_dict() for item in self.files]
        if self.reasoning_omitted is not None:
            d["reasoning_omitted"] = self.reasoning_omitted
        if self.error is not None:
            d["error"] = self.error.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.role = d.pop("role")
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("TranscriptMessage", missing.args[0]) from None
        self.id = d.pop("id", None)
        self.parent_id = d.pop("parent_id", None)
        value = d.pop("created", None)
        self.created = None if value is None else types.read_time(value)
        value = d.pop("completed", None)
        self.completed = None if value is None else types.read_time(value)
        value = d.pop("tools", None)
        self.tools = None if value is None else [TranscriptTool.from_dict(item) for item in value]
        value = d.pop("files", None)
        self.files = None if value is None else [FileSummary.from_dict(item) for item in value]
        self.reasoning_omitted = d.pop("reasoning_omitted", None)
        value = d.pop("error", None)
        self.error = None if value is None else ErrorSummary.from_dict(value)
        self.additional_properties = d
        return self


from ..models.error_summary import ErrorSummary  # noqa: E402
from ..models.file_summary import FileSummary  # noqa: E402
from ..models.transcript_tool import TranscriptTool  # noqa: E402

types.share_names(TranscriptMessage, globals())
