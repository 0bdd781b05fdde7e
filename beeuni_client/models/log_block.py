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
class LogBlock(_Serializable):
    """A part of a message in the log. Each type has some of the fields."""

    id: str
    """The part's id."""
    type: Literal["attachment", "compaction", "harness", "reasoning", "step", "subtask", "text", "tool_call"]
    """What it is."""
    text: str | None = None
    """The text or the reasoning. Of more than 256 kB, only the first 16 kB."""
    synthetic: bool | None = None
    """Whether the server wrote the text."""
    ref: str | None = None
    """Where cut text or a file is whole. Its last segment is the id of a session's attachment."""
    bytes_: int | None = None
    """The whole size."""
    call_id: str | None = None
    """The tool call's id."""
    name: str | None = None
    """The name of the tool or the file."""
    kind: str | None = None
    """The kind of tool."""
    input: Any = None
    """The tool's arguments."""
    status: Literal["complete", "error", "pending", "running"] | None = None
    """How far the call is."""
    title: str | None = None
    """A short description of the call."""
    started_at: datetime.datetime | None = None
    """When the call began."""
    ended_at: datetime.datetime | None = None
    """When it ended."""
    result: LogToolResult | None = None
    """What it returned."""
    mime: str | None = None
    """The file's media type."""
    summary: str | None = None
    """What a compaction wrote."""
    first_kept_message_id: str | None = None
    """The first message that a compaction keeps whole."""
    ext: dict[str, Any] | None = None
    """The harness's own data. `pi.data.details` is a tool part's `metadata`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"bytes_": "bytes"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["type"] = self.type
        if self.text is not None:
            d["text"] = self.text
        if self.synthetic is not None:
            d["synthetic"] = self.synthetic
        if self.ref is not None:
            d["ref"] = self.ref
        if self.bytes_ is not None:
            d["bytes"] = self.bytes_
        if self.call_id is not None:
            d["call_id"] = self.call_id
        if self.name is not None:
            d["name"] = self.name
        if self.kind is not None:
            d["kind"] = self.kind
        if self.input is not None:
            d["input"] = self.input
        if self.status is not None:
            d["status"] = self.status
        if self.title is not None:
            d["title"] = self.title
        if self.started_at is not None:
            d["started_at"] = types.write_time(self.started_at)
        if self.ended_at is not None:
            d["ended_at"] = types.write_time(self.ended_at)
        if self.result is not None:
            d["result"] = self.result.to_dict()
        if self.mime is not None:
            d["mime"] = self.mime
        if self.summary is not None:
            d["summary"] = self.summary
        if self.first_kept_message_id is not None:
            d["first_kept_message_id"] = self.first_kept_message_id
        if self.ext is not None:
            d["ext"] = self.ext
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("LogBlock", missing.args[0]) from None
        self.text = d.pop("text", None)
        self.synthetic = d.pop("synthetic", None)
        self.ref = d.pop("ref", None)
        self.bytes_ = d.pop("bytes", None)
        self.call_id = d.pop("call_id", None)
        self.name = d.pop("name", None)
        self.kind = d.pop("kind", None)
        self.input = d.pop("input", None)
        self.status = d.pop("status", None)
        self.title = d.pop("title", None)
        value = d.pop("started_at", None)
        self.started_at = None if value is None else types.read_time(value)
        value = d.pop("ended_at", None)
        self.ended_at = None if value is None else types.read_time(value)
        value = d.pop("result", None)
        self.result = None if value is None else LogToolResult.from_dict(value)
        self.mime = d.pop("mime", None)
        self.summary = d.pop("summary", None)
        self.first_kept_message_id = d.pop("first_kept_message_id", None)
        self.ext = d.pop("ext", None)
        self.additional_properties = d
        return self


from ..models.log_tool_result import LogToolResult  # noqa: E402

types.share_names(LogBlock, globals())
