# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ReloadResult(_Serializable):
    """What a reload did."""

    applied: bool
    """Whether the runtime took the configuration."""
    detail: str | None = None
    """What happened to the configuration and the workspace, in prose."""
    workspace_checkout: Literal["already-current", "not-requested", "refused", "updated"] | None = None
    """What happened to the workspace."""
    repo_refreshed: bool | None = None
    """Whether the workspace moved."""
    previous_etag: str | None = None
    """The version before."""
    etag: str | None = None
    """The version now."""
    commit_sha: str | None = None
    """Its commit."""
    reason: str | None = None
    """Why it was not applied."""
    turn_ended: bool | None = None
    """Whether a turn was cut off."""
    release: ConfigRelease | None = None
    """The release. Older servers omit it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["applied"] = self.applied
        if self.detail is not None:
            d["detail"] = self.detail
        if self.workspace_checkout is not None:
            d["workspace_checkout"] = self.workspace_checkout
        if self.repo_refreshed is not None:
            d["repo_refreshed"] = self.repo_refreshed
        if self.previous_etag is not None:
            d["previous_etag"] = self.previous_etag
        if self.etag is not None:
            d["etag"] = self.etag
        if self.commit_sha is not None:
            d["commit_sha"] = self.commit_sha
        if self.reason is not None:
            d["reason"] = self.reason
        if self.turn_ended is not None:
            d["turn_ended"] = self.turn_ended
        if self.release is not None:
            d["release"] = self.release.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.applied = d.pop("applied")
        except KeyError as missing:
            raise types.MissingFieldError("ReloadResult", missing.args[0]) from None
        self.detail = d.pop("detail", None)
        self.workspace_checkout = d.pop("workspace_checkout", None)
        self.repo_refreshed = d.pop("repo_refreshed", None)
        self.previous_etag = d.pop("previous_etag", None)
        self.etag = d.pop("etag", None)
        self.commit_sha = d.pop("commit_sha", None)
        self.reason = d.pop("reason", None)
        self.turn_ended = d.pop("turn_ended", None)
        value = d.pop("release", None)
        self.release = None if value is None else ConfigRelease.from_dict(value)
        self.additional_properties = d
        return self


from ..models.config_release import ConfigRelease  # noqa: E402

types.share_names(ReloadResult, globals())
