# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class StartFailure(_Serializable):
    """Why a start failed."""

    category: str | None = None
    """Such as `sandbox-provider`, `provider-capacity` or `git-auth`."""
    message: str | None = None
    """The cause, in prose."""
    retryable: bool | None = None
    """Whether a person may try again."""
    evidence: FailureEvidence | None = None
    """The check that failed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.category is not None:
            d["category"] = self.category
        if self.message is not None:
            d["message"] = self.message
        if self.retryable is not None:
            d["retryable"] = self.retryable
        if self.evidence is not None:
            d["evidence"] = self.evidence.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.category = d.pop("category", None)
        self.message = d.pop("message", None)
        self.retryable = d.pop("retryable", None)
        value = d.pop("evidence", None)
        self.evidence = None if value is None else FailureEvidence.from_dict(value)
        self.additional_properties = d
        return self


from ..models.failure_evidence import FailureEvidence  # noqa: E402

types.share_names(StartFailure, globals())
