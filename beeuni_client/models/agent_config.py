# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AgentConfig(_Serializable):
    """An agent's settings in the project's manifest."""

    agent: str | None = None
    """Its name."""
    schema_version: int | None = None
    """The manifest's version."""
    default_agent: str | None = None
    """The agent of a session that names none."""
    block: AgentBlock | None = None
    """Null for a built-in agent or a manifest of version 1."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.agent is not None:
            d["agent"] = self.agent
        if self.schema_version is not None:
            d["schema_version"] = self.schema_version
        if self.default_agent is not None:
            d["default_agent"] = self.default_agent
        if self.block is not None:
            d["block"] = self.block.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.agent = d.pop("agent", None)
        self.schema_version = d.pop("schema_version", None)
        self.default_agent = d.pop("default_agent", None)
        value = d.pop("block", None)
        self.block = None if value is None else AgentBlock.from_dict(value)
        self.additional_properties = d
        return self


from ..models.agent_block import AgentBlock  # noqa: E402

types.share_names(AgentConfig, globals())
