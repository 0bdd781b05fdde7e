# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PendingPrompt(_Serializable):
    """A first prompt with parts. It becomes the inbox row with the key `pending:<session_id>`."""

    text: str
    """The text. It may be blank only if there are `attachment_names`."""
    parts: list[TextInput | FileInput | AgentInput] | None = None
    """Sent in place of `text`."""
    attachment_names: list[str] | None = None
    """The names of its files."""
    variant: str | None = None
    """A preset of the model, such as a reasoning effort."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["text"] = self.text
        if self.parts is not None:
            d["parts"] = [item.to_dict() for item in self.parts]
        if self.attachment_names is not None:
            d["attachment_names"] = self.attachment_names
        if self.variant is not None:
            d["variant"] = self.variant
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.text = d.pop("text")
        except KeyError as missing:
            raise types.MissingFieldError("PendingPrompt", missing.args[0]) from None
        value = d.pop("parts", None)
        self.parts = None if value is None else [read_parts(item) for item in value]
        self.attachment_names = d.pop("attachment_names", None)
        self.variant = d.pop("variant", None)
        return self


from ..models.agent_input import AgentInput  # noqa: E402
from ..models.file_input import FileInput  # noqa: E402
from ..models.text_input import TextInput  # noqa: E402

PendingPromptParts: TypeAlias = TextInput | FileInput | AgentInput
_READ_PARTS: dict[Any, Callable[[Any], PendingPromptParts]] = {
    "text": TextInput.from_dict,
    "file": FileInput.from_dict,
    "agent": AgentInput.from_dict,
}


def read_parts(data: Any) -> PendingPromptParts:
    """Build the member of the union that the JSON stands for."""
    read = _READ_PARTS.get(data.get("type"))
    return read(data) if read else types.unknown_tag("PendingPromptParts", "type", data)


types.share_names(PendingPrompt, globals())
