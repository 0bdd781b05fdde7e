# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ReloadEvent(_Serializable):
    """A frame of a streamed reload."""

    type: Literal["done", "error", "phase"]
    """Its kind."""
    phase: (
        Literal["applying-config", "checking-session", "compiling-config", "confirming-config", "refreshing-workspace"]
        | None
    ) = None
    """The phase that begins."""
    result: ReloadResult | None = None
    """With `done`."""
    error: str | None = None
    """With `error`: the cause, in prose."""
    code: str | None = None
    """With `error`: a code for programs."""
    status: int | None = None
    """With `error`: the HTTP status that it stands for."""
    reason: str | None = None
    """With `error`: a finer cause."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["type"] = self.type
        if self.phase is not None:
            d["phase"] = self.phase
        if self.result is not None:
            d["result"] = self.result.to_dict()
        if self.error is not None:
            d["error"] = self.error
        if self.code is not None:
            d["code"] = self.code
        if self.status is not None:
            d["status"] = self.status
        if self.reason is not None:
            d["reason"] = self.reason
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("ReloadEvent", missing.args[0]) from None
        self.phase = d.pop("phase", None)
        value = d.pop("result", None)
        self.result = None if value is None else ReloadResult.from_dict(value)
        self.error = d.pop("error", None)
        self.code = d.pop("code", None)
        self.status = d.pop("status", None)
        self.reason = d.pop("reason", None)
        self.additional_properties = d
        return self


from ..models.reload_result import ReloadResult  # noqa: E402

types.share_names(ReloadEvent, globals())
