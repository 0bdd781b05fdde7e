# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ReloadRequest(_Serializable):
    """How to reload."""

    refresh_repo: bool | None = None
    """Whether to fast-forward the workspace. True by default."""
    force: bool | None = None
    """Whether to end a running turn. False by default."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.refresh_repo is not None:
            d["refresh_repo"] = self.refresh_repo
        if self.force is not None:
            d["force"] = self.force
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.refresh_repo = d.pop("refresh_repo", None)
        self.force = d.pop("force", None)
        return self
