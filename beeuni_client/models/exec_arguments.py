# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ExecArguments(_Serializable):
    """The command and its surroundings."""

    command: str
    """A line for bash."""
    cwd: str | None = None
    """Where it runs. Default is `/workspace`."""
    env: dict[str, Any] | None = None
    """Variables to add."""
    timeout: int | None = None
    """Milliseconds until the shell alone is killed: 120,000 by default, at most 600,000."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["command"] = self.command
        if self.cwd is not None:
            d["cwd"] = self.cwd
        if self.env is not None:
            d["env"] = self.env
        if self.timeout is not None:
            d["timeout"] = self.timeout
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.command = d.pop("command")
        except KeyError as missing:
            raise types.MissingFieldError("ExecArguments", missing.args[0]) from None
        self.cwd = d.pop("cwd", None)
        self.env = d.pop("env", None)
        self.timeout = d.pop("timeout", None)
        return self
