# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LogPage(_Serializable):
    """A page of one conversation in a session's log."""

    messages: list[LogMessage]
    """Oldest first."""
    has_more: bool
    """Whether older messages exist. Pass the first `seq` as `before_seq` for them."""
    thread_id: str | None = None
    """The conversation."""
    threads: list[LogThread] | None = None
    """All of the session's conversations."""
    source: Literal["box", "store"] | None = None
    """The stored log, or the running sandbox."""
    generation: int | None = None
    """The version of the log."""
    session: dict[str, Any] | None = None
    """The log's own record of the session."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["messages"] = [item.to_dict() for item in self.messages]
        d["has_more"] = self.has_more
        if self.thread_id is not None:
            d["thread_id"] = self.thread_id
        if self.threads is not None:
            d["threads"] = [item.to_dict() for item in self.threads]
        if self.source is not None:
            d["source"] = self.source
        if self.generation is not None:
            d["generation"] = self.generation
        if self.session is not None:
            d["session"] = self.session
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.messages = [LogMessage.from_dict(item) for item in d.pop("messages")]
            self.has_more = d.pop("has_more")
        except KeyError as missing:
            raise types.MissingFieldError("LogPage", missing.args[0]) from None
        self.thread_id = d.pop("thread_id", None)
        value = d.pop("threads", None)
        self.threads = None if value is None else [LogThread.from_dict(item) for item in value]
        self.source = d.pop("source", None)
        self.generation = d.pop("generation", None)
        self.session = d.pop("session", None)
        self.additional_properties = d
        return self


from ..models.log_message import LogMessage  # noqa: E402
from ..models.log_thread import LogThread  # noqa: E402

types.share_names(LogPage, globals())
