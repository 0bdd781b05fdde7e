# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class AskAnswer(_Serializable):
    """The answer to a stored ask. Give one field."""

    reply: Literal["always", "once", "reject"] | None = None
    """The decision on a permission."""
    answers: list[list[str]] | None = None
    """One list of labels or free text for each question."""
    dismiss: bool | None = None
    """True to close a question without an answer."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.reply is not None:
            d["reply"] = self.reply
        if self.answers is not None:
            d["answers"] = self.answers
        if self.dismiss is not None:
            d["dismiss"] = self.dismiss
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.reply = d.pop("reply", None)
        self.answers = d.pop("answers", None)
        self.dismiss = d.pop("dismiss", None)
        return self
