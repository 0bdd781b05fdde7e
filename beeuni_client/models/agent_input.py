# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AgentInput(_Serializable):
    """A mention of an agent in a prompt."""

    type: Literal["agent"] = "agent"
    """The tag."""
    name: str
    """The agent."""
    source: dict[str, Any] | None = None
    """Where the text mentions it."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["type"] = self.type
        d["name"] = self.name
        if self.source is not None:
            d["source"] = self.source
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
            self.name = d.pop("name")
        except KeyError as missing:
            raise types.MissingFieldError("AgentInput", missing.args[0]) from None
        self.source = d.pop("source", None)
        return self
