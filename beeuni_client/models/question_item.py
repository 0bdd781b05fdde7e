# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class QuestionItem(_Serializable):
    """One question."""

    question: str
    """The whole question."""
    options: list[QuestionOption]
    """The offered answers."""
    header: str | None = None
    """A short title."""
    multiple: bool | None = None
    """Whether several answers may be chosen."""
    custom: bool | None = None
    """Whether free text is welcome."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["question"] = self.question
        d["options"] = [item.to_dict() for item in self.options]
        if self.header is not None:
            d["header"] = self.header
        if self.multiple is not None:
            d["multiple"] = self.multiple
        if self.custom is not None:
            d["custom"] = self.custom
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.question = d.pop("question")
            self.options = [QuestionOption.from_dict(item) for item in d.pop("options")]
        except KeyError as missing:
            raise types.MissingFieldError("QuestionItem", missing.args[0]) from None
        self.header = d.pop("header", None)
        self.multiple = d.pop("multiple", None)
        self.custom = d.pop("custom", None)
        self.additional_properties = d
        return self


from ..models.question_option import QuestionOption  # noqa: E402

types.share_names(QuestionItem, globals())
