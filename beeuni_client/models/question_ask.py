# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class QuestionAsk(_Serializable):
    """The agent asks one or more questions."""

    id: str
    """The id to answer."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    questions: list[QuestionItem]
    """The questions."""
    tool: ToolRef | None = None
    """The tool call that an ask comes from."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["questions"] = [item.to_dict() for item in self.questions]
        if self.tool is not None:
            d["tool"] = self.tool.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.session_id = d.pop("sessionID")
            self.questions = [QuestionItem.from_dict(item) for item in d.pop("questions")]
        except KeyError as missing:
            raise types.MissingFieldError("QuestionAsk", missing.args[0]) from None
        value = d.pop("tool", None)
        self.tool = None if value is None else ToolRef.from_dict(value)
        self.additional_properties = d
        return self


from ..models.question_item import QuestionItem  # noqa: E402
from ..models.tool_ref import ToolRef  # noqa: E402

types.share_names(QuestionAsk, globals())
