# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ChangeRequestDiff(_Serializable):
    """What a change request would change."""

    files: list[ChangedFile]
    """The files."""
    patch: str | None = None
    """The whole patch."""
    patch_truncated: bool | None = None
    """True if the patch was too large to send."""
    files_changed: int | None = None
    """How many files."""
    additions: int | None = None
    """Lines added in all."""
    deletions: int | None = None
    """Lines removed in all."""
    base_sha: str | None = None
    """The commit of the base branch."""
    head_sha: str | None = None
    """The commit of the branch with the change."""
    merge_base: str | None = None
    """The newest commit that both have."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["files"] = [item.to_dict() for item in self.files]
        if self.patch is not None:
            d["patch"] = self.patch
        if self.patch_truncated is not None:
            d["patch_truncated"] = self.patch_truncated
        if self.files_changed is not None:
            d["files_changed"] = self.files_changed
        if self.additions is not None:
            d["additions"] = self.additions
        if self.deletions is not None:
            d["deletions"] = self.deletions
        if self.base_sha is not None:
            d["base_sha"] = self.base_sha
        if self.head_sha is not None:
            d["head_sha"] = self.head_sha
        if self.merge_base is not None:
            d["merge_base"] = self.merge_base
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.files = [ChangedFile.from_dict(item) for item in d.pop("files")]
        except KeyError as missing:
            raise types.MissingFieldError("ChangeRequestDiff", missing.args[0]) from None
        self.patch = d.pop("patch", None)
        self.patch_truncated = d.pop("patch_truncated", None)
        self.files_changed = d.pop("files_changed", None)
        self.additions = d.pop("additions", None)
        self.deletions = d.pop("deletions", None)
        self.base_sha = d.pop("base_sha", None)
        self.head_sha = d.pop("head_sha", None)
        self.merge_base = d.pop("merge_base", None)
        self.additional_properties = d
        return self


from ..models.changed_file import ChangedFile  # noqa: E402

types.share_names(ChangeRequestDiff, globals())
