# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class FileRename(_Serializable):
    """A move within the sandbox."""

    from_: str
    """The present path."""
    to: str
    """The new path. Its parents are created."""
    overwrite: bool | None = None
    """Whether to replace a file. The server's default is true."""
    _json_names = {"from_": "from"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["from"] = self.from_
        d["to"] = self.to
        if self.overwrite is not None:
            d["overwrite"] = self.overwrite
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.from_ = d.pop("from")
            self.to = d.pop("to")
        except KeyError as missing:
            raise types.MissingFieldError("FileRename", missing.args[0]) from None
        self.overwrite = d.pop("overwrite", None)
        return self
