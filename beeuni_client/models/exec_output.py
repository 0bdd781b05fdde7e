# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ExecOutput(_Serializable):
    """What it wrote. Each stream is read as UTF-8, and cut after 2 MiB with a line that says so."""

    stdout: str
    """Its output."""
    stderr: str
    """Its error output."""
    exit_code: int
    """124 after a timeout or any signal, and 127 if it could not start."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"exit_code": "exitCode"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["stdout"] = self.stdout
        d["stderr"] = self.stderr
        d["exitCode"] = self.exit_code
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.stdout = d.pop("stdout")
            self.stderr = d.pop("stderr")
            self.exit_code = d.pop("exitCode")
        except KeyError as missing:
            raise types.MissingFieldError("ExecOutput", missing.args[0]) from None
        self.additional_properties = d
        return self
