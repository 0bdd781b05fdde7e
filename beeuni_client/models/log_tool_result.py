# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class LogToolResult(_Serializable):
    """What a tool call returned."""

    content: list[LogContent]
    """Its text and files."""
    is_error: bool | None = None
    """Whether it failed."""
    error: LogError | None = None
    """Why."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["content"] = [item.to_dict() for item in self.content]
        if self.is_error is not None:
            d["is_error"] = self.is_error
        if self.error is not None:
            d["error"] = self.error.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.content = [LogContent.from_dict(item) for item in d.pop("content")]
        except KeyError as missing:
            raise types.MissingFieldError("LogToolResult", missing.args[0]) from None
        self.is_error = d.pop("is_error", None)
        value = d.pop("error", None)
        self.error = None if value is None else LogError.from_dict(value)
        self.additional_properties = d
        return self


from ..models.log_content import LogContent  # noqa: E402
from ..models.log_error import LogError  # noqa: E402

types.share_names(LogToolResult, globals())
