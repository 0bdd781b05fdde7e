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
class LogMessage(_Serializable):
    """A message in the log. Its ids are the runtime's, but for messages that only the log has, which start
    `pi:`."""

    message_id: str
    """Its id."""
    thread_id: str
    """Its conversation."""
    seq: int
    """Its place. There are gaps."""
    role: Literal["assistant", "system", "user"]
    """Who wrote it."""
    blocks: list[LogBlock]
    """Its content."""
    kind: Literal["compaction", "context", "turn"] | None = None
    """What it is for. One user message stands for a whole compaction."""
    status: Literal["aborted", "complete", "error", "interrupted", "streaming"] | None = None
    """How far it got. An output limit is `complete`, with an `error`."""
    in_context: bool | None = None
    """Whether the model still sees it."""
    hidden_reason: str | None = None
    """Why not: `failed_attempt` (a retry if a step follows, else the final failure), `aborted`,
    `retracted`, `reverted` or `superseded`."""
    reply_to: str | None = None
    """The prompt that it answers."""
    agent: str | None = None
    """The agent."""
    origin: Any = None
    """What sent it."""
    finish: str | None = None
    """Why the step ended: `stop`, `tool_calls`, `length`, `error` or `aborted`."""
    model: LogModel | None = None
    """The model."""
    error: LogError | None = None
    """Why it failed."""
    usage: LogUsage | None = None
    """What it used."""
    created_at: datetime.datetime | None = None
    """When it began."""
    completed_at: datetime.datetime | None = None
    """When it ended."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["message_id"] = self.message_id
        d["thread_id"] = self.thread_id
        d["seq"] = self.seq
        d["role"] = self.role
        d["blocks"] = [item.to_dict() for item in self.blocks]
        if self.kind is not None:
            d["kind"] = self.kind
        if self.status is not None:
            d["status"] = self.status
        if self.in_context is not None:
            d["in_context"] = self.in_context
        if self.hidden_reason is not None:
            d["hidden_reason"] = self.hidden_reason
        if self.reply_to is not None:
            d["reply_to"] = self.reply_to
        if self.agent is not None:
            d["agent"] = self.agent
        if self.origin is not None:
            d["origin"] = self.origin
        if self.finish is not None:
            d["finish"] = self.finish
        if self.model is not None:
            d["model"] = self.model.to_dict()
        if self.error is not None:
            d["error"] = self.error.to_dict()
        if self.usage is not None:
            d["usage"] = self.usage.to_dict()
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        if self.completed_at is not None:
            d["completed_at"] = types.write_time(self.completed_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.message_id = d.pop("message_id")
            self.thread_id = d.pop("thread_id")
            self.seq = d.pop("seq")
            self.role = d.pop("role")
            self.blocks = [LogBlock.from_dict(item) for item in d.pop("blocks")]
        except KeyError as missing:
            raise types.MissingFieldError("LogMessage", missing.args[0]) from None
        self.kind = d.pop("kind", None)
        self.status = d.pop("status", None)
        self.in_context = d.pop("in_context", None)
        self.hidden_reason = d.pop("hidden_reason", None)
        self.reply_to = d.pop("reply_to", None)
        self.agent = d.pop("agent", None)
        self.origin = d.pop("origin", None)
        self.finish = d.pop("finish", None)
        value = d.pop("model", None)
        self.model = None if value is None else LogModel.from_dict(value)
        value = d.pop("error", None)
        self.error = None if value is None else LogError.from_dict(value)
        value = d.pop("usage", None)
        self.usage = None if value is None else LogUsage.from_dict(value)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("completed_at", None)
        self.completed_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self


from ..models.log_block import LogBlock  # noqa: E402
from ..models.log_error import LogError  # noqa: E402
from ..models.log_model import LogModel  # noqa: E402
from ..models.log_usage import LogUsage  # noqa: E402

types.share_names(LogMessage, globals())
