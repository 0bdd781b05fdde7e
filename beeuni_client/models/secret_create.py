# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SecretCreate(_Serializable):
    """A provider's key to store."""

    label: str
    """A display name, of up to 100 characters."""
    provider_id: str
    """The provider."""
    name: str
    """The provider's own variable, such as `ANTHROPIC_API_KEY`."""
    value: str = _attrs_field(repr=False)
    """The key, of up to 65,536 characters."""
    consumer: Literal["llm_gateway"] = "llm_gateway"
    """What uses it."""
    strategy: Literal["broker"] = "broker"
    """How it is delivered."""
    project_id: str | None = None
    """The project that it is for. Default is the whole account."""
    access_mode: Literal["members", "project"] | None = None
    """Who may use it. Only with `project_id`; `project` by default."""
    user_ids: list[str] | None = None
    """With `members`: who they are."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["label"] = self.label
        d["provider_id"] = self.provider_id
        d["name"] = self.name
        d["value"] = self.value
        d["consumer"] = self.consumer
        d["strategy"] = self.strategy
        if self.project_id is not None:
            d["project_id"] = self.project_id
        if self.access_mode is not None:
            d["access_mode"] = self.access_mode
        if self.user_ids is not None:
            d["user_ids"] = self.user_ids
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.label = d.pop("label")
            self.provider_id = d.pop("provider_id")
            self.name = d.pop("name")
            self.value = d.pop("value")
            self.consumer = d.pop("consumer")
            self.strategy = d.pop("strategy")
        except KeyError as missing:
            raise types.MissingFieldError("SecretCreate", missing.args[0]) from None
        self.project_id = d.pop("project_id", None)
        self.access_mode = d.pop("access_mode", None)
        self.user_ids = d.pop("user_ids", None)
        return self
