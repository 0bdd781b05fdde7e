# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class TextMatch(_Serializable):
    """A line that matches a search."""

    path: str
    """The path relative to the workspace."""
    lines: str
    """The line's text."""
    line_number: int
    """The line, from 1."""
    absolute_offset: int | None = None
    """The byte offset of the line in the file."""
    submatches: list[MatchRange] | None = None
    """The matches within the line."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["path"] = self.path
        d["lines"] = self.lines
        d["line_number"] = self.line_number
        if self.absolute_offset is not None:
            d["absolute_offset"] = self.absolute_offset
        if self.submatches is not None:
            d["submatches"] = [item.to_dict() for item in self.submatches]
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.path = d.pop("path")
            self.lines = d.pop("lines")
            self.line_number = d.pop("line_number")
        except KeyError as missing:
            raise types.MissingFieldError("TextMatch", missing.args[0]) from None
        self.absolute_offset = d.pop("absolute_offset", None)
        value = d.pop("submatches", None)
        self.submatches = None if value is None else [MatchRange.from_dict(item) for item in value]
        self.additional_properties = d
        return self


from ..models.match_range import MatchRange  # noqa: E402

types.share_names(TextMatch, globals())
