# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, TypeAlias

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PromptCreate(_Serializable):
    """A prompt for the inbox. At most 12 MiB as JSON."""

    client_message_id: str
    """The key that makes a repeat safe."""
    message_id: str
    """The proposed id of the user message. The server replaces it if the prompt has to wait."""
    parts: list[TextInput | FileInput | AgentInput]
    """Its content."""
    overrides: PromptOverrides | None = None
    """Choices for one prompt."""
    remint_on_delivery: bool | None = None
    """Let the server choose the message id. Such a prompt fails while a rewind is staged."""
    client_sent_at_ms: int | None = None
    """The queue's sort key, in epoch ms. Default is the order of arrival."""
    delivery: Literal["interrupt", "queue", "steer"] | None = None
    """During a turn: wait for its end, join it, or end it. Older servers always wait."""
    placement: Literal["composer", "transcript"] | None = None
    """`composer` sorts last; `transcript` may interrupt the running turn."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        d["client_message_id"] = self.client_message_id
        d["message_id"] = self.message_id
        d["parts"] = [item.to_dict() for item in self.parts]
        if self.overrides is not None:
            d["overrides"] = self.overrides.to_dict()
        if self.remint_on_delivery is not None:
            d["remint_on_delivery"] = self.remint_on_delivery
        if self.client_sent_at_ms is not None:
            d["client_sent_at_ms"] = self.client_sent_at_ms
        if self.delivery is not None:
            d["delivery"] = self.delivery
        if self.placement is not None:
            d["placement"] = self.placement
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.client_message_id = d.pop("client_message_id")
            self.message_id = d.pop("message_id")
            self.parts = [read_parts(item) for item in d.pop("parts")]
        except KeyError as missing:
            raise types.MissingFieldError("PromptCreate", missing.args[0]) from None
        value = d.pop("overrides", None)
        self.overrides = None if value is None else PromptOverrides.from_dict(value)
        self.remint_on_delivery = d.pop("remint_on_delivery", None)
        self.client_sent_at_ms = d.pop("client_sent_at_ms", None)
        self.delivery = d.pop("delivery", None)
        self.placement = d.pop("placement", None)
        return self


from ..models.agent_input import AgentInput  # noqa: E402
from ..models.file_input import FileInput  # noqa: E402
from ..models.prompt_overrides import PromptOverrides  # noqa: E402
from ..models.text_input import TextInput  # noqa: E402

PromptCreateParts: TypeAlias = TextInput | FileInput | AgentInput
_READ_PARTS: dict[Any, Callable[[Any], PromptCreateParts]] = {
    "text": TextInput.from_dict,
    "file": FileInput.from_dict,
    "agent": AgentInput.from_dict,
}


def read_parts(data: Any) -> PromptCreateParts:
    """Build the member of the union that the JSON stands for."""
    read = _READ_PARTS.get(data.get("type"))
    return read(data) if read else types.unknown_tag("PromptCreateParts", "type", data)


types.share_names(PromptCreate, globals())
