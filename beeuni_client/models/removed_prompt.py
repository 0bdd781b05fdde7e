# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class RemovedPrompt(_Serializable):
    """The withdrawn prompt, whole, so that it can be sent again."""

    prompt_id: str
    """The row's id."""
    client_message_id: str | None = None
    """The key that is now free."""
    message_id: str | None = None
    """Its last message id."""
    removed_message_ids: list[str] | None = None
    """Messages taken back from the runtime."""
    parts: list[dict[str, Any]] | None = None
    """Its content."""
    overrides: dict[str, Any] | None = None
    """Its choices."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["prompt_id"] = self.prompt_id
        if self.client_message_id is not None:
            d["client_message_id"] = self.client_message_id
        if self.message_id is not None:
            d["message_id"] = self.message_id
        if self.removed_message_ids is not None:
            d["removed_message_ids"] = self.removed_message_ids
        if self.parts is not None:
            d["parts"] = self.parts
        if self.overrides is not None:
            d["overrides"] = self.overrides
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.prompt_id = d.pop("prompt_id")
        except KeyError as missing:
            raise types.MissingFieldError("RemovedPrompt", missing.args[0]) from None
        self.client_message_id = d.pop("client_message_id", None)
        self.message_id = d.pop("message_id", None)
        self.removed_message_ids = d.pop("removed_message_ids", None)
        self.parts = d.pop("parts", None)
        self.overrides = d.pop("overrides", None)
        self.additional_properties = d
        return self
