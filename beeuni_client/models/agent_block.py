# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AgentBlock(_Serializable):
    """What a manifest declares for one agent."""

    behavior: AgentBehavior | None = None
    """Its behaviour."""
    opencode: AgentBehavior | None = None
    """The older name of `behavior`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.behavior is not None:
            d["behavior"] = self.behavior.to_dict()
        if self.opencode is not None:
            d["opencode"] = self.opencode.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        value = d.pop("behavior", None)
        self.behavior = None if value is None else AgentBehavior.from_dict(value)
        value = d.pop("opencode", None)
        self.opencode = None if value is None else AgentBehavior.from_dict(value)
        self.additional_properties = d
        return self


from ..models.agent_behavior import AgentBehavior  # noqa: E402

types.share_names(AgentBlock, globals())
