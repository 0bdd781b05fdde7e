# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ConfigState(_Serializable):
    """Whether a session runs the latest configuration."""

    stale: bool | None = None
    """Null if the server could not tell, which is not the same as false."""
    base_ref: str | None = None
    """The branch that the configuration comes from."""
    running_etag: str | None = None
    """The version that runs."""
    latest_etag: str | None = None
    """The newest version."""
    commit_sha: str | None = None
    """The newest version's commit."""
    sandbox_reachable: bool | None = None
    """Whether the sandbox answered."""
    release: ConfigRelease | None = None
    """The release. Older servers omit it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.stale is not None:
            d["stale"] = self.stale
        if self.base_ref is not None:
            d["base_ref"] = self.base_ref
        if self.running_etag is not None:
            d["running_etag"] = self.running_etag
        if self.latest_etag is not None:
            d["latest_etag"] = self.latest_etag
        if self.commit_sha is not None:
            d["commit_sha"] = self.commit_sha
        if self.sandbox_reachable is not None:
            d["sandbox_reachable"] = self.sandbox_reachable
        if self.release is not None:
            d["release"] = self.release.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.stale = d.pop("stale", None)
        self.base_ref = d.pop("base_ref", None)
        self.running_etag = d.pop("running_etag", None)
        self.latest_etag = d.pop("latest_etag", None)
        self.commit_sha = d.pop("commit_sha", None)
        self.sandbox_reachable = d.pop("sandbox_reachable", None)
        value = d.pop("release", None)
        self.release = None if value is None else ConfigRelease.from_dict(value)
        self.additional_properties = d
        return self


from ..models.config_release import ConfigRelease  # noqa: E402

types.share_names(ConfigState, globals())
