# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AgentError(_Serializable):
    """An error of the model's provider or of the runtime."""

    name: str
    """Such as `APIError`, `ProviderAuthError`, `MessageAbortedError` or `UnknownError`."""
    code: str | None = None
    """Such as `auth`, `rate_limit`, `credits` or `context_length`."""
    data: AgentErrorData | None = None
    """The details. Each kind of error sends some of them."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["name"] = self.name
        if self.code is not None:
            d["code"] = self.code
        if self.data is not None:
            d["data"] = self.data.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.name = d.pop("name")
        except KeyError as missing:
            raise types.MissingFieldError("AgentError", missing.args[0]) from None
        self.code = d.pop("code", None)
        value = d.pop("data", None)
        self.data = None if value is None else AgentErrorData.from_dict(value)
        self.additional_properties = d
        return self


from ..models.agent_error_data import AgentErrorData  # noqa: E402

types.share_names(AgentError, globals())
