# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ErrorBody(_Serializable):
    """The body of a failure. Routes differ in which fields they send."""

    error: Any = None
    """True, prose or a slug."""
    message: str | None = None
    """What went wrong, in prose."""
    code: str | None = None
    """A code for programs."""
    error_code: str | None = None
    """The documented name of `code`."""
    detail: Any = None
    """Prose, or an object with `message` and `error_code`."""
    reason: str | None = None
    """A finer cause."""
    status: Any = None
    """The HTTP status, or the status of the sandbox."""
    data: Any = None
    """From the runtime: an object with `message`."""
    retry_after_seconds: float | None = None
    """How long a rate limit lasts."""
    issues: Any = None
    """With a 400: a list of the fields at fault, each with `code`, `path` and `message`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.error is not None:
            d["error"] = self.error
        if self.message is not None:
            d["message"] = self.message
        if self.code is not None:
            d["code"] = self.code
        if self.error_code is not None:
            d["error_code"] = self.error_code
        if self.detail is not None:
            d["detail"] = self.detail
        if self.reason is not None:
            d["reason"] = self.reason
        if self.status is not None:
            d["status"] = self.status
        if self.data is not None:
            d["data"] = self.data
        if self.retry_after_seconds is not None:
            d["retry_after_seconds"] = self.retry_after_seconds
        if self.issues is not None:
            d["issues"] = self.issues
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.error = d.pop("error", None)
        self.message = d.pop("message", None)
        self.code = d.pop("code", None)
        self.error_code = d.pop("error_code", None)
        self.detail = d.pop("detail", None)
        self.reason = d.pop("reason", None)
        self.status = d.pop("status", None)
        self.data = d.pop("data", None)
        self.retry_after_seconds = d.pop("retry_after_seconds", None)
        self.issues = d.pop("issues", None)
        self.additional_properties = d
        return self
