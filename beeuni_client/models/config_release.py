# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ConfigRelease(_Serializable):
    """The release of the configuration that a session runs."""

    mode: str | None = None
    """`follow-base`."""
    source: Literal["image-default", "release"] | None = None
    """Where it came from."""
    proven: bool | None = None
    """Whether it has passed validation."""
    running_release_id: str | None = None
    """The release that runs."""
    desired_release_id: str | None = None
    """The release that should."""
    failed_release_id: str | None = None
    """The release that failed."""
    fallback_reason: str | None = None
    """Set if the desired release failed, so that another runs."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.mode is not None:
            d["mode"] = self.mode
        if self.source is not None:
            d["source"] = self.source
        if self.proven is not None:
            d["proven"] = self.proven
        if self.running_release_id is not None:
            d["running_release_id"] = self.running_release_id
        if self.desired_release_id is not None:
            d["desired_release_id"] = self.desired_release_id
        if self.failed_release_id is not None:
            d["failed_release_id"] = self.failed_release_id
        if self.fallback_reason is not None:
            d["fallback_reason"] = self.fallback_reason
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.mode = d.pop("mode", None)
        self.source = d.pop("source", None)
        self.proven = d.pop("proven", None)
        self.running_release_id = d.pop("running_release_id", None)
        self.desired_release_id = d.pop("desired_release_id", None)
        self.failed_release_id = d.pop("failed_release_id", None)
        self.fallback_reason = d.pop("fallback_reason", None)
        self.additional_properties = d
        return self
