# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LogThread(_Serializable):
    """A conversation in the log."""

    thread_id: str
    """The conversation's id."""
    parent_thread_id: str | None = None
    """For a subagent, the conversation that started it."""
    spawned_by: dict[str, Any] | None = None
    """For a subagent, the `message_id` and `call_id` of that call."""
    agent: str | None = None
    """Its agent."""
    title: str | None = None
    """Its title."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["thread_id"] = self.thread_id
        if self.parent_thread_id is not None:
            d["parent_thread_id"] = self.parent_thread_id
        if self.spawned_by is not None:
            d["spawned_by"] = self.spawned_by
        if self.agent is not None:
            d["agent"] = self.agent
        if self.title is not None:
            d["title"] = self.title
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.thread_id = d.pop("thread_id")
        except KeyError as missing:
            raise types.MissingFieldError("LogThread", missing.args[0]) from None
        self.parent_thread_id = d.pop("parent_thread_id", None)
        self.spawned_by = d.pop("spawned_by", None)
        self.agent = d.pop("agent", None)
        self.title = d.pop("title", None)
        self.additional_properties = d
        return self
