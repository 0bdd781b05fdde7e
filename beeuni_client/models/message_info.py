# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class MessageInfo(_Serializable):
    """A message without its content."""

    id: str
    """Its id, `msg_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    role: Literal["assistant", "user"]
    """Who wrote it."""
    time: MessageTime
    """When it was written, in epoch ms."""
    agent: str | None = None
    """The agent."""
    model: ModelRef | None = None
    """The model that a prompt asked for."""
    parent_id: str | None = None
    """The user message that was newest when this step began."""
    provider_id: str | None = None
    """The provider that the step asked for."""
    model_id: str | None = None
    """The model that the step asked for, even if a fallback answered."""
    finish: str | None = None
    """Why the step ended, such as `stop`, `tool-calls` or `length`."""
    error: AgentError | None = None
    """An error of the model's provider or of the runtime."""
    summary: Any = None
    """True on the summary that compaction writes. On a prompt, an object with the turn's diffs."""
    cost: float | None = None
    """The runtime's own estimate, not the billed amount."""
    tokens: Tokens | None = None
    """Token counts."""
    structured: Any = None
    """Structured output, if the prompt asked for it."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {
        "session_id": "sessionID",
        "parent_id": "parentID",
        "provider_id": "providerID",
        "model_id": "modelID",
    }

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["role"] = self.role
        d["time"] = self.time.to_dict()
        if self.agent is not None:
            d["agent"] = self.agent
        if self.model is not None:
            d["model"] = self.model.to_dict()
        if self.parent_id is not None:
            d["parentID"] = self.parent_id
        if self.provider_id is not None:
            d["providerID"] = self.provider_id
        if self.model_id is not None:
            d["modelID"] = self.model_id
        if self.finish is not None:
            d["finish"] = self.finish
        if self.error is not None:
            d["error"] = self.error.to_dict()
        if self.summary is not None:
            d["summary"] = self.summary
        if self.cost is not None:
            d["cost"] = self.cost
        if self.tokens is not None:
            d["tokens"] = self.tokens.to_dict()
        if self.structured is not None:
            d["structured"] = self.structured
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.session_id = d.pop("sessionID")
            self.role = d.pop("role")
        except KeyError as missing:
            raise types.MissingFieldError("MessageInfo", missing.args[0]) from None
        value = d.pop("time", None)
        self.time = MessageTime.from_dict({} if value is None else value)
        self.agent = d.pop("agent", None)
        value = d.pop("model", None)
        self.model = None if value is None else ModelRef.from_dict(value)
        self.parent_id = d.pop("parentID", None)
        self.provider_id = d.pop("providerID", None)
        self.model_id = d.pop("modelID", None)
        self.finish = d.pop("finish", None)
        value = d.pop("error", None)
        self.error = None if value is None else AgentError.from_dict(value)
        self.summary = d.pop("summary", None)
        self.cost = d.pop("cost", None)
        value = d.pop("tokens", None)
        self.tokens = None if value is None else Tokens.from_dict(value)
        self.structured = d.pop("structured", None)
        self.additional_properties = d
        return self


from ..models.agent_error import AgentError  # noqa: E402
from ..models.message_time import MessageTime  # noqa: E402
from ..models.model_ref import ModelRef  # noqa: E402
from ..models.tokens import Tokens  # noqa: E402

types.share_names(MessageInfo, globals())
