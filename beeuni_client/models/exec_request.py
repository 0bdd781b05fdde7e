# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ExecRequest(_Serializable):
    """A command to run."""

    op: Literal["exec"] = "exec"
    """The operation."""
    args: ExecArguments
    """The command and its surroundings."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["op"] = self.op
        d["args"] = self.args.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.op = d.pop("op")
            self.args = ExecArguments.from_dict(d.pop("args"))
        except KeyError as missing:
            raise types.MissingFieldError("ExecRequest", missing.args[0]) from None
        return self


from ..models.exec_arguments import ExecArguments  # noqa: E402

types.share_names(ExecRequest, globals())
