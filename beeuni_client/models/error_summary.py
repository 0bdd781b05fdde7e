# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ErrorSummary(_Serializable):
    """The name and message of an agent's error."""

    name: str | None = None
    """The kind of error."""
    message: str | None = None
    """The cause, in prose."""
    data: Any = None
    """From some servers: an object that holds the `message`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.name is not None:
            d["name"] = self.name
        if self.message is not None:
            d["message"] = self.message
        if self.data is not None:
            d["data"] = self.data
        return d

    @classmethod
    def _from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.name = d.pop("name", None)
        self.message = d.pop("message", None)
        self.data = d.pop("data", None)
        self.additional_properties = d
        return self

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Some servers send the message inside `data`."""
        self = cls._from_dict(src_dict)
        if self.message is None and isinstance(self.data, dict):
            self.message = self.data.get("message")
        return self
