# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class CommitResult(_Serializable):
    """What a commit did."""

    committed: bool
    """Whether a commit was made."""
    pushed: bool
    """Whether the branch was pushed."""
    nothing_to_do: bool | None = None
    """Whether all was pushed already."""
    branch: str | None = None
    """The branch."""
    head_sha: str | None = None
    """Its newest commit."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["committed"] = self.committed
        d["pushed"] = self.pushed
        if self.nothing_to_do is not None:
            d["nothing_to_do"] = self.nothing_to_do
        if self.branch is not None:
            d["branch"] = self.branch
        if self.head_sha is not None:
            d["head_sha"] = self.head_sha
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.committed = d.pop("committed")
            self.pushed = d.pop("pushed")
        except KeyError as missing:
            raise types.MissingFieldError("CommitResult", missing.args[0]) from None
        self.nothing_to_do = d.pop("nothing_to_do", None)
        self.branch = d.pop("branch", None)
        self.head_sha = d.pop("head_sha", None)
        self.additional_properties = d
        return self
