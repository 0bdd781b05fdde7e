# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AgentErrorData(_Serializable):
    """The details. Each kind of error sends some of them."""

    message: str | None = None
    """The cause, in prose."""
    status_code: int | None = None
    """The provider's HTTP status."""
    is_retryable: bool | None = None
    """Whether a retry could help."""
    provider_id: str | None = None
    """The provider."""
    response_body: str | None = None
    """What the provider answered."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {
        "status_code": "statusCode",
        "is_retryable": "isRetryable",
        "provider_id": "providerID",
        "response_body": "responseBody",
    }

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.message is not None:
            d["message"] = self.message
        if self.status_code is not None:
            d["statusCode"] = self.status_code
        if self.is_retryable is not None:
            d["isRetryable"] = self.is_retryable
        if self.provider_id is not None:
            d["providerID"] = self.provider_id
        if self.response_body is not None:
            d["responseBody"] = self.response_body
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.message = d.pop("message", None)
        self.status_code = d.pop("statusCode", None)
        self.is_retryable = d.pop("isRetryable", None)
        self.provider_id = d.pop("providerID", None)
        self.response_body = d.pop("responseBody", None)
        self.additional_properties = d
        return self
