# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ExecReply(_Serializable):
    """How a command ended, or why it was not run."""

    ok: bool
    """Whether there is a `value`."""
    value: ExecOutput | None = None
    """What it wrote. Each stream is read as UTF-8, and cut after 2 MiB with a line that says so."""
    error: ExecFailure | None = None
    """Why it was not run."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["ok"] = self.ok
        if self.value is not None:
            d["value"] = self.value.to_dict()
        if self.error is not None:
            d["error"] = self.error.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.ok = d.pop("ok")
        except KeyError as missing:
            raise types.MissingFieldError("ExecReply", missing.args[0]) from None
        value = d.pop("value", None)
        self.value = None if value is None else ExecOutput.from_dict(value)
        value = d.pop("error", None)
        self.error = None if value is None else ExecFailure.from_dict(value)
        self.additional_properties = d
        return self


from ..models.exec_failure import ExecFailure  # noqa: E402
from ..models.exec_output import ExecOutput  # noqa: E402

types.share_names(ExecReply, globals())
